from dataclasses import replace
from datetime import timedelta

import pytest

from ono99_tui.app.features import Mode, ordinary_game
from ono99_tui.app.scores import series_score
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import ORDINARY
from ono99_tui.main import FEATURES
from tests.hosting import as_history, new_session, store, with_people
from tests.positions import NOON, fresh
from tests.tui.driving import click, press, record_of, running
from tests.tui.situations import ladder_game, one_card_from_beating


def ordinary(won, bot="cast:kiki", **details):
    return with_people(ladder_game(bot, won=won, kind=ORDINARY, **details))


def test_a_rematch_keeps_the_score():
    games = as_history(ordinary(True), ordinary(False, series=NOON), ordinary(True))
    last = ordinary(True, series=NOON, started=NOON + timedelta(hours=1))
    assert series_score(last, games) == "This series: You (2), Kiki (1)"
    assert series_score(ordinary(True), games) == ""


async def test_two_wins_lead_to_the_next_level():
    store(ladder_game(CAST[3], won=True, kind=ORDINARY, started=NOON.replace(hour=1)))
    async with running(one_card_from_beating(CAST[3], kind=ORDINARY)) as pilot:
        await press(pilot, "1")
        await click(pilot, "Play hard")
        assert (record_of(pilot.app).seats[1].bot, pilot.app.session.settings.level) == (
            CAST[6],
            "hard",
        )


@pytest.mark.parametrize(
    ("results", "label"),
    [
        ([True], "Ladder"),
        ([False], "Review"),
        ([False, True], "Ladder"),
        ([True] * 2, "Play hard"),
        ([False] * 2, "Review"),
        ([True, *[False] * 4], "Review"),
        ([False] * 5, "Play easy"),
    ],
)
def test_one_good_next_thing(results, label):
    records = [ordinary(won) for won in results]
    last = replace(records[-1], started=NOON + timedelta(days=1))
    assert new_session().suggest(last, as_history(*records[:-1])).label == label


def test_someone_who_has_climbed_is_invited_to_the_daily_deal():
    games = as_history(ladder_game(CAST[0], won=True))
    assert new_session().suggest(ordinary(True), games).label == "Daily deal"


def test_a_rematch_stays_in_its_mode_but_one_of_a_chosen_or_a_daily_deal_is_ordinary():
    def rematch(mode, kind):
        return mode.rematch(replace(fresh(2, 1), kind=kind)).kind

    assert rematch(Mode("duel", ordinary_game), "duel") == "duel"
    assert {rematch(FEATURES.mode_of(kind), kind) for kind in ("practice", "daily")} == {ORDINARY}
