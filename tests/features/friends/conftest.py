import warnings

import pytest
import pytest_asyncio

from ono99_tui.host.local_games import new_record, with_set_cards
from tests.features.friends.phones import CHROMIUM, NEEDS_BROWSER, chromium


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr("ono99_tui.features.friends.net.client._PAUSES", (0, 0.01))
    monkeypatch.setattr("ono99_tui.host.game_loop.PATIENCE", 0.01)
    monkeypatch.setattr("ono99_tui.features.friends.net.turn_watch.SECOND", 0.01)
    monkeypatch.setattr("ono99_tui.features.friends.screens.navigation.RESULT_SECONDS", 0)
    monkeypatch.setattr("ono99_tui.features.friends.screens.requests.GLANCE_SECONDS", 0)
    monkeypatch.setattr("ono99_tui.app.presenter.LATE_KEY_SECONDS", 0)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not CHROMIUM:
        assert not NEEDS_BROWSER, "ONO99_NEEDS_BROWSER is set, but there is no chromium on PATH"
        reason = "The tests of the phone's page are skipped: there is no chromium on PATH."
        warnings.warn(reason, stacklevel=1)  # the summary shows a warning, but not why a test was skipped
        pytest.skip(reason)
    async with chromium() as browser:
        yield browser


@pytest.fixture
def deal(monkeypatch):
    """Sets the cards of the next hosted game, which seat 0 opens."""

    def set_cards(codes):
        monkeypatch.setattr(
            "ono99_tui.features.friends.net.room.new_record",
            lambda setup: with_set_cards(new_record(setup), codes),
        )

    return set_cards
