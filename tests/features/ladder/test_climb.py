"""The ladder, below the front ends and in lines."""

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import ORDINARY, PRACTICE
from ono99_tui.features.ladder.model import climb_of, summit
from tests.hosting import ANY_CARDS, as_history, finished_records, local_games, new_session, person, store
from tests.tui.situations import climbed, ladder_game


@pytest.mark.parametrize(
    ("details", "beaten"),
    [
        ({}, 1),
        ({"name": "ANN "}, 1),
        ({"name": "Ben"}, 0),
        ({"won": False}, 0),
        ({"helped": frozenset([0])}, 0),
        ({"kind": PRACTICE}, 0),
        ({"kind": ORDINARY}, 0),
    ],
)
def test_only_your_own_unaided_win_on_the_ladder_climbs(details, beaten):
    game = ladder_game(CAST[0], **{"won": True, "name": "Ann"} | details)
    assert climb_of(person("ann").id, as_history(game)).beaten == beaten


def test_the_score_against_each_and_the_top():
    climbed(12)
    climb = climb_of(person("").id, local_games().finished())
    assert (climb.at_the_top, climb.open_rungs) == (True, CAST)
    assert (climb.wins[CAST[2]], climb.losses[CAST[2]]) == (1, 2)


def test_the_ladder_in_lines(command):
    store(ladder_game(CAST[0], won=True, name="Ann"))
    out = command("ladder", "--name", "ann", typed="\n" + ANY_CARDS).out
    assert "Pompom, easy. You lead Pompom 1-0." in out and "Next: Rung 2 of 12: Quack" in out
    last = finished_records()[-1]
    assert (last.kind, [seat.bot for seat in last.seats]) == ("ladder", [None, CAST[1]])


def test_beating_a_lower_rung_again_takes_nobody_down():
    games = as_history(*(ladder_game(CAST[rung], won=True) for rung in (0, 1, 2, 0)))
    assert climb_of(person("").id, games).beaten == 3


def test_the_champions_count_has_only_the_ladders_games_on_the_way_up():
    way_up = [ladder_game(bot, won=True) for bot in CAST]
    off_it, later = ladder_game(CAST[0], won=False, kind=ORDINARY), ladder_game(CAST[0], won=False)
    climb = climb_of(person("").id, as_history(off_it, *way_up, later))
    assert summit(climb) == ["You beat all twelve, in 12 games.", "They all take a bow."]


@pytest.mark.parametrize(
    ("beaten", "rung", "won", "words"),
    [
        (2, 2, False, "Beat Momo to climb."),
        (2, 0, False, "Today's deal is waiting: the same cards for everyone."),
        (12, 0, False, "Today's deal is waiting: the same cards for everyone."),
        (12, 0, True, "Today's deal is waiting: the same cards for everyone."),
    ],
)
def test_only_a_rung_that_is_still_to_beat_is_said_to_be_in_the_way(beaten, rung, won, words):
    climbed(beaten)
    session = new_session()
    record = session.games.register_people(ladder_game(CAST[rung], won=won))
    assert session.suggest(record, session.games.finished()).words == words
