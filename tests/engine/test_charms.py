"""What each charm does, alone and in pairs, and that everyone who reads a game agrees on it."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99_tui.engine import Card, View
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.events import Charmed, Drew, Played
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS, STANDARD, TWISTS, Kit, RulesError
from ono99_tui.host.scene import Scene
from ono99_tui.storage.record_file import from_json, to_json
from tests.positions import fresh, played, stacked


def holding(yours, theirs="", rules=STANDARD):
    return rules.with_kits(
        [Kit(0, (), tuple(CHARMS[name] for name in each.split())) for each in (yours, theirs)]
    )


@pytest.mark.parametrize(
    ("charms", "total", "last", "card", "after", "fetches"),
    [
        ("hop", 40, "6", "7", 47, True),
        ("hop", 40, "6", "5", 45, True),
        ("hop", 40, "6", "8", 48, False),
        ("snooze", 99, "reverse", "9", 99, False),
        ("snooze", 99, "double", "9", 108, False),
        ("twins", 40, "6", "4", 44, True),
        ("twins", 44, "6", "hold", 44, False),
        ("cushion", 98, "6", "10", 99, False),
        ("cushion", 95, "6", "9", 104, False),
        ("cushion", 99, "6", "10", 109, False),
        ("trapdoor", 99, "6", "5", 94, False),
        ("ice", 99, "6", "-10", 98, False),
        ("fetch", 84, "2", "6", 90, True),
        ("fetch", 94, "2", "6", 100, False),
        ("shadow", 99, "6", "7", 99, False),
        ("pounce", 61, "2", "9", 70, True),
        ("pounce", 60, "2", "9", 69, False),
        ("echo", 99, "8", "8", 99, False),
        ("echo trapdoor", 99, "5", "5", 94, False),
        ("twins cushion", 94, "6", "10", 99, True),
        ("twins shadow", 99, "6", "7", 99, True),
    ],
)
def test_what_a_card_does(charms, total, last, card, after, fetches):
    effect = holding(charms).effect(0, total, Card(last), Card(card))
    assert (effect.total, effect.fetches) == (after, fetches)
    assert not holding("", charms).effect(0, total, Card(last), Card(card)).fired


def test_of_two_charms_that_change_a_card_only_the_kinder_one_fires():
    assert holding("echo trapdoor").effect(0, 50, Card.FIVE, Card.FIVE).fired == (CHARMS["trapdoor"],)


@pytest.mark.parametrize(
    ("yours", "theirs", "card", "owed"),
    [("firecracker", "", "99", 2), ("", "umbrella", "double", 1), ("umbrella", "", "double", 2)],
)
def test_how_many_plays_the_other_owes(yours, theirs, card, owed):
    view = View.of("99 double 2 3", total=50, rules=holding(yours, theirs))
    assert view.turn_after(Card(card)).plays_owed == owed


def test_a_fetch_takes_the_first_special_card_and_leaves_the_others_in_order():
    game = stacked(["10 3 3 3", "4 4 4 5"], "6 7 hold 8 99", holding("fetch")).game()
    assert game.play(0, Card.TEN)[1:3] == [Charmed(0, CHARMS["fetch"]), Drew(0, 0, Card.HOLD)]
    assert game.draw_pile[::-1][:4] == ["6", "7", "8", "99"]


def test_a_fetch_passes_over_a_99_that_could_only_bust():
    game = stacked(["10 3 3 3", "4 4 4 5"], "6 99 hold", holding("fetch", rules=TWISTS["trap"])).game()
    assert Drew(0, 0, Card.HOLD) in game.play(0, Card.TEN)


def test_an_edition_without_busts_takes_no_charms():
    with pytest.raises(RulesError):
        holding("snooze", rules=EDITIONS["2022"])


NAMES = st.lists(st.sampled_from(sorted(CHARMS)), max_size=3, unique=True).map(" ".join)


@given(NAMES, NAMES, st.sampled_from(sorted(TWISTS)), st.integers(0, 999))
def test_a_view_foretells_each_play_and_the_record_reads_back(yours, theirs, twist, seed):
    rules, rng = holding(yours, theirs, TWISTS[twist]), Random(seed)
    game = Game(rules, 2, Shuffler(seed))
    scene = Scene.empty(rules, 2).after_all(game.opening)
    while game.winner is None:
        view = game.view(game.turn.seat)
        assert scene.view(view.seat) == view
        card = rng.choice(view.safe or view.legal)
        events = game.play(view.move, card)
        scene = scene.after_all(events)
        assert isinstance(events[0], Played) and events[0].total == view.total_after(card)
        assert game.turn == view.turn_after(card) if view.safe else game.winner is not None
    record = played(fresh(2, seed, rules))
    assert from_json(to_json(record)).rules == rules
