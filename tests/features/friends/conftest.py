import pytest


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.client._PAUSES", (0, *[0.01] * 3000))
    monkeypatch.setattr("ono99_tui.table.host.PATIENCE", 0.01)
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.SECOND", 0.01)
    monkeypatch.setattr("ono99_tui.features.friends.screens.navigation.RESULT_SECONDS", 0)
