import pytest


@pytest.fixture(autouse=True)
def no_glimpse(monkeypatch):
    """Even at instant speed, a player gets a glimpse of the hands when a round ends. A test needs none."""
    monkeypatch.setattr("ono99_tui.ui.screens.live_table.SHOWDOWN_SECONDS", 0)
