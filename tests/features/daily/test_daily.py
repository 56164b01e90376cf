import time
from datetime import date, datetime, timedelta

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.features.daily import daily_deal
from ono99_tui.features.daily.model import days_in_a_row, first_tries
from ono99_tui.features.daily.result import DailyResult
from ono99_tui.host.local_games import new_record
from tests.hosting import ANY_CARDS, as_history, finished_records, person, saved_records
from tests.positions import NOON, fresh
from tests.tui.driving import click, press, record_of, running, text, until
from tests.tui.situations import (
    a_daily_deal,
    a_month_of_daily_deals,
    calendar,
    ladder_game,
    one_card_from_beating,
)


def test_a_date_always_gives_the_same_table():
    """Friends with different releases must agree, so this may never change."""
    ann, ben = (new_record(daily_deal(person(name), date(2026, 5, 17))) for name in ("Ann", "Ben"))
    assert (ann.seed, [seat.bot for seat in ann.seats]) == (
        137153629923104,
        [None, "cast:pixel", "cast:sultan"],
    )
    assert (
        ann.game().hands
        == ben.game().hands
        != new_record(daily_deal(person("Ann"), date(2026, 5, 18))).game().hands
    )


def test_a_streak_is_days_in_a_row_played_on_the_day():
    def daily(day, played_on):
        game = as_history(
            ladder_game(CAST[0], won=False, kind="daily", mode_data={"day": str(date(2026, 5, day))})
        )[0]
        return game._replace(started=datetime(2026, 5, played_on, 9).timestamp())

    games = [daily(10, 10), daily(11, 12), daily(12, 12), daily(13, 13), daily(13, 14)]
    assert [days_in_a_row(person("").id, games, date(2026, 5, day)) for day in (13, 14, 15)] == [2, 2, 0]
    assert days_in_a_row(person("Ann").id, games, date(2026, 5, 13)) == 0
    assert first_tries(person("").id, games)["2026-05-13"] == games[3]


@pytest.fixture
def in_new_york():
    if not hasattr(time, "tzset"):
        pytest.skip("needs to set the time zone")
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("TZ", "EDT4")
        time.tzset()
        yield
    time.tzset()


def day_dealt(record):
    return date.fromisoformat(record.mode_data["day"])


def dailies(*starts, with_offsets):
    """For 10 May and the days after it."""
    [game] = as_history(ladder_game(CAST[0], won=False, kind="daily"))
    return [
        game._replace(
            mode_data={"day": f"2026-05-{day}"},
            started=start.timestamp(),
            utc_offset=start.utcoffset() // timedelta(minutes=1) if with_offsets else None,
        )
        for day, start in enumerate((datetime.fromisoformat(f"2026-05-{each}") for each in starts), 10)
    ]


@pytest.mark.parametrize("with_offsets", [True, False])
def test_a_streak_survives_a_flight(in_new_york, with_offsets):
    games = dailies("10T21:30-07", "11T23:59-07", "12T22:00-07", "13T20:00-04", with_offsets=with_offsets)
    assert days_in_a_row(person("").id, games, date(2026, 5, 13)) == 4
    from_tokyo = dailies("10T08:00+09", "11T08:00+09", with_offsets=with_offsets)
    assert days_in_a_row(person("").id, from_tokyo, date(2026, 5, 10)) == 2
    caught_up = dailies("11T08:00-04", "11T08:10-04", with_offsets=with_offsets)
    assert days_in_a_row(person("").id, caught_up, date(2026, 5, 11)) == 1


def test_a_new_game_has_the_offset_of_this_clock(in_new_york):
    assert new_record(daily_deal(person(""), NOON.date())).utc_offset == -240


def test_the_daily_deal_is_continued_and_then_only_shown(command):
    command("daily", "--name", "Ann", typed="1\n1\nquit\n")
    [begun] = saved_records()
    first = command("daily", "--name", "ANN", typed=ANY_CARDS).out
    again = command("daily", "--name", "Ann", typed="no\n").out
    [record] = finished_records()
    assert (record.started, day_dealt(record), saved_records()) == (begun.started, date.today(), [])
    [line] = [line for line in again.splitlines() if line.startswith(f"O'NO 99 {date.today()}")]
    assert line in first and "Your turn" not in again
    assert "the expert came" in again and "Your streak: 1 day." in again


def test_an_earlier_day_can_be_played_and_a_later_one_cannot(command):
    a_daily_deal()
    assert "O'NO 99 2026-05-17: " in command("daily", "--date", "2026-05-17").out
    for bad in (date.today() + timedelta(days=1), "soon"):
        ran = command("daily", "--date", bad)
        assert (ran.status, "YYYY-MM-DD" in ran.err) == (2, True)


async def test_the_result_says_each_fact_once_and_copies_only_when_asked(clipboard):
    async with running(
        one_card_from_beating(CAST[0], kind="daily", mode_data={"day": str(date.today())})
    ) as pilot:
        await press(pilot, "1")
        assert (clipboard, text(pilot.app).count("mistake")) == ([], 1)
        assert "new deal tomorrow" in text(pilot.app) and "is waiting: the same" not in text(pilot.app)
        await click(pilot, "Copy")
        await until(lambda: "Copied!" in text(pilot.app))
        assert clipboard[0].startswith(f"O'NO 99 {date.today()}: 1st of 2 ●, ")
        assert clipboard[0] in text(pilot.app)
        await click(pilot, "Calendar")
        assert "Today: won" in text(pilot.app)


async def test_an_earlier_days_result_leads_to_todays_deal():
    async with running(
        one_card_from_beating(CAST[0], kind="daily", mode_data={"day": str(NOON.date())})
    ) as pilot:
        await press(pilot, "1")
        assert "Today's deal is waiting" in text(pilot.app) and "tomorrow" not in text(pilot.app)
        await press(pilot, "enter")
        assert day_dealt(record_of(pilot.app)) == date.today()


async def test_the_calendar_shows_results_and_plays_earlier_days():
    a_month_of_daily_deals()
    async with running(start=calendar) as pilot:
        assert all(day in text(pilot.app) for day in ("12 ○ 2nd", "13 ● 1st", "17 begun"))
        await press(pilot, "right", "down", "pagedown")
        assert "Today: begun" in text(pilot.app)
        await click(pilot, "13 ●")
        await press(pilot, "enter")
        assert "O'NO 99 2026-05-13: " in text(pilot.app)
        await press(pilot, "escape", "up")
        await click(pilot, "‹")
        assert "Mon 6 April: not played" in text(pilot.app)
        await press(pilot, "enter")
        assert day_dealt(record_of(pilot.app)) == date(2026, 4, 6)


def test_in_lines_a_day_is_chosen_by_number_or_by_date(command, clipboard):
    a_daily_deal()
    out = command(
        "daily", "--date", "2026-05-17", typed="calendar\n2999-01-01\n2026-05-17\ncopy\ngo\ncalendar\n2\n"
    ).out
    assert "1. Today: not played." in out and "1. Today: begun." in out and out.count("Which day?") == 3
    assert [line[:18] for line in clipboard] == ["O'NO 99 2026-05-17"] and "Copied!" in out
    assert {day_dealt(record) for record in saved_records()} == {
        date.today(),
        date.today() - timedelta(days=1),
    }


async def test_the_menu_starts_todays_deal():
    async with running(names=("Ann",), offer_tutorial=False) as pilot:
        await click(pilot, "Today")
        await press(pilot, "enter")
        record = record_of(pilot.app)
        assert (day_dealt(record), record.seats[0].name) == (date.today(), "Ann")


@pytest.mark.parametrize(
    ("place", "experts_place", "ending"),
    [(1, 2, "You did better!"), (2, 2, "came 2nd."), (3, 2, "more luck with its draws.")],
)
def test_the_result_is_set_beside_the_experts(place, experts_place, ending):
    assert DailyResult(fresh(3), place, [True], 0, experts_place, 1).facts[0].endswith(ending)
