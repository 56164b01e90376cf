"""The ladder, the daily deal and what is suggested after a game, below the front ends and in lines."""

from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from ono99_tui.engine.record import Kind
from ono99_tui.engine.seats import LADDER
from ono99_tui.front.outlook import series_score, suggest
from ono99_tui.storage import history
from ono99_tui.storage.daily import days_in_a_row, first_tries
from ono99_tui.storage.ladder import climb_of
from ono99_tui.storage.summary import summarise
from ono99_tui.table.set_games import daily_deal
from tests.hosting import finished_records, saved_records, store
from tests.positions import NOON
from tests.ui.situations import a_daily_deal, climbed, ladder_game

ANY_CARDS = "1\n2\n3\n4\n4\n" * 400


def summaries(*records):
    return [
        summarise("", replace(record, started=NOON + timedelta(minutes=number)))
        for number, record in enumerate(records)
    ]


@pytest.mark.parametrize(
    ("details", "beaten"),
    [
        ({}, 1),
        ({"name": "ANN "}, 1),
        ({"name": "Ben"}, 0),
        ({"won": False}, 0),
        ({"helped": frozenset([0])}, 0),
        ({"kind": Kind.PRACTICE}, 0),
        ({"kind": Kind.ORDINARY}, 0),
    ],
)
def test_only_your_own_unaided_win_on_the_ladder_climbs(details, beaten):
    game = ladder_game(LADDER[0], **{"won": True, "name": "Ann"} | details)
    assert climb_of("ann", summaries(game)).beaten == beaten


def test_the_score_against_each_and_the_top():
    climbed(12)
    climb = climb_of("", history.summaries())
    assert (climb.at_the_top, climb.open_rungs) == (True, LADDER)
    assert (climb.wins[LADDER[2]], climb.losses[LADDER[2]]) == (1, 2)


def test_a_date_always_gives_the_same_table():
    """Friends with different releases must agree, so this may never change."""
    ann, ben = (daily_deal(name, date(2026, 5, 17)) for name in ("Ann", "Ben"))
    assert (ann.seed, [seat.bot for seat in ann.seats]) == (
        137153629923104,
        [None, "cast:pixel", "cast:sultan"],
    )
    assert ann.game().hands == ben.game().hands != daily_deal("Ann", date(2026, 5, 18)).game().hands


def test_a_streak_is_days_in_a_row_played_on_the_day():
    def daily(day, played_on):
        game = summaries(ladder_game(LADDER[0], won=False, kind=Kind.DAILY, day=date(2026, 5, day)))[0]
        return game._replace(started=datetime(2026, 5, played_on, 9).timestamp())

    games = [daily(10, 10), daily(11, 12), daily(12, 12), daily(13, 13), daily(13, 14)]
    assert [days_in_a_row("", games, date(2026, 5, day)) for day in (13, 14, 15)] == [2, 2, 0]
    assert days_in_a_row("Ann", games, date(2026, 5, 13)) == 0
    assert first_tries("", games)["2026-05-13"] == games[3]


def ordinary(won, bot="cast:kiki", **details):
    return ladder_game(bot, won=won, kind=Kind.ORDINARY, **details)


@pytest.mark.parametrize(
    ("results", "step", "level"),
    [
        ([True], "ladder", ""),
        ([False], "review", ""),
        ([True] * 2, "level", "hard"),
        ([False] * 5, "level", "easy"),
    ],
)
def test_one_good_next_thing(results, step, level):
    records = [ordinary(won) for won in results]
    last = replace(records[-1], started=NOON + timedelta(days=1))
    suggestion = suggest(last, summaries(*records[:-1]))
    assert (suggestion.step, suggestion.level) == (step, level)


def test_a_rematch_keeps_the_score():
    games = summaries(ordinary(True), ordinary(False, series=NOON), ordinary(True))
    last = ordinary(True, series=NOON, started=NOON + timedelta(hours=1))
    assert series_score(last, games) == "This series: You (2), Kiki (1)"
    assert series_score(ordinary(True), games) == ""


def test_the_ladder_in_lines(command):
    store(ladder_game(LADDER[0], won=True, name="Ann"))
    out = command("ladder", "--name", "ann", typed="\n" + ANY_CARDS).out
    assert "Pompom, easy. You 1, Pompom 0." in out and "Next: Rung 2 of 12: Quack" in out
    last = finished_records()[-1]
    assert (last.kind, [seat.bot for seat in last.seats]) == (Kind.LADDER, [None, LADDER[1]])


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
