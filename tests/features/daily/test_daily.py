from datetime import date, datetime, timedelta

import pytest

from ono99_tui.features.daily.mode import daily_deal
from ono99_tui.features.daily.result import DailyResult
from ono99_tui.features.daily.streak import days_in_a_row, first_tries
from ono99_tui.table.cast import CAST
from ono99_tui.table.dealing import new_record
from tests.hosting import ANY_CARDS, as_history, finished_records, saved_records
from tests.positions import NOON, fresh
from tests.ui.driving import click, press, record_of, running, text
from tests.ui.situations import a_daily_deal, ladder_game, one_card_from_beating


def test_a_date_always_gives_the_same_table():
    """Friends with different releases must agree, so this may never change."""
    ann, ben = (new_record(daily_deal(name, date(2026, 5, 17))) for name in ("Ann", "Ben"))
    assert (ann.seed, [seat.bot for seat in ann.seats]) == (
        137153629923104,
        [None, "cast:pixel", "cast:sultan"],
    )
    assert (
        ann.game().hands == ben.game().hands != new_record(daily_deal("Ann", date(2026, 5, 18))).game().hands
    )


def test_a_streak_is_days_in_a_row_played_on_the_day():
    def daily(day, played_on):
        game = as_history(ladder_game(CAST[0], won=False, kind="daily", day=date(2026, 5, day)))[0]
        return game._replace(started=datetime(2026, 5, played_on, 9).timestamp())

    games = [daily(10, 10), daily(11, 12), daily(12, 12), daily(13, 13), daily(13, 14)]
    assert [days_in_a_row("", games, date(2026, 5, day)) for day in (13, 14, 15)] == [2, 2, 0]
    assert days_in_a_row("Ann", games, date(2026, 5, 13)) == 0
    assert first_tries("", games)["2026-05-13"] == games[3]


def test_the_daily_deal_is_continued_and_then_only_shown(command):
    command("daily", "--name", "Ann", typed="1\n1\nquit\n")
    [begun] = saved_records()
    first = command("daily", "--name", "ANN", typed=ANY_CARDS).out
    again = command("daily", "--name", "Ann", typed="no\n").out
    [record] = finished_records()
    assert (record.started, record.day, saved_records()) == (begun.started, date.today(), [])
    [line] = [line for line in again.splitlines() if line.startswith(f"O'NO 99 {date.today()}")]
    assert line in first and "Your turn" not in again
    assert "the expert came" in again and "Your streak: 1 day." in again


def test_an_earlier_day_can_be_played_and_a_later_one_cannot(command):
    a_daily_deal()
    assert "O'NO 99 2026-05-17: " in command("daily", "--date", "2026-05-17").out
    for bad in (date.today() + timedelta(days=1), "yesterday"):
        ran = command("daily", "--date", bad)
        assert (ran.status, "YYYY-MM-DD" in ran.err) == (2, True)


async def test_the_daily_deal_ends_with_a_line_on_the_clipboard():
    async with running(one_card_from_beating(CAST[0], kind="daily", day=NOON.date())) as pilot:
        await press(pilot, "1")
        assert pilot.app.clipboard.startswith("O'NO 99 2026-05-17: 1st of 2 ●, ")
        assert pilot.app.clipboard in text(pilot.app)


async def test_the_menu_starts_todays_deal():
    async with running(names=("Ann",), offer_tutorial=False) as pilot:
        await click(pilot, "Daily deal")
        record = record_of(pilot.app)
        assert (record.day, record.seats[0].name) == (date.today(), "Ann")


@pytest.mark.parametrize(
    ("place", "experts_place", "ending"),
    [(1, 2, "You did better!"), (2, 2, "came 2nd."), (3, 2, "more luck with its draws.")],
)
def test_the_result_is_set_beside_the_experts(place, experts_place, ending):
    assert DailyResult(fresh(3), place, [True], 0, experts_place, 1).facts[1].endswith(ending)
