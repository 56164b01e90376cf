"""Twists, pockets and charms: values of `Rules`, which the one engine plays."""

import json
from collections import Counter
from pathlib import Path
from zlib import crc32

import pytest

from ono99_tui.engine import Card
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.game import Shuffler
from ono99_tui.engine.rules import STANDARD, TWISTS, Kit, RulesError
from ono99_tui.engine.turn import Turn
from ono99_tui.host.scene import Scene
from ono99_tui.storage.record_file import from_json, to_json
from ono99_tui.text.guide import card_effects, goal
from ono99_tui.text.twists import TWIST_WORDS
from tests.hosting import ANY_CARDS, local_games
from tests.positions import cards, fresh, played, position

POCKETED = STANDARD.with_kits(
    [Kit(4, cards("99 double")), Kit(0), Kit(1, cards("double"), (CHARMS["mirror"],))]
)


def test_no_twist_ever_changes():
    values = [(name, each.limit, each.deck, sorted(each.passes_double)) for name, each in TWISTS.items()]
    assert crc32(json.dumps(values).encode()) == 1546567505


@pytest.mark.parametrize("twist", TWISTS)
def test_a_full_table_plays_it_and_its_record_and_its_help_follow(twist):
    rules = TWISTS[twist].with_house_rules(tokens=0)
    record = played(fresh(rules.max_players, rules=rules))
    assert from_json(to_json(record)) == record and record.decided
    assert sum(kind.copies for kind in card_effects(rules, 2)) == len(rules.deck)
    assert TWIST_WORDS[twist].line in goal(rules)[0] and str(rules.limit) in goal(rules)[2]
    gone = {card: there_are for card, _gone, there_are in Scene.empty(rules, 2).specials_gone}
    assert gone == Counter(card for card in rules.deck if not card.isdecimal() or card == "99")


def test_every_round_deals_the_pockets_of_whoever_is_still_in():
    record = played(fresh(3, rules=POCKETED))
    hands = [(game.out, list(game.hands)) for game, _events in record.replay() if not game.plays]
    assert len(hands) > 2 and any(out for out, _hands in hands)
    for out, dealt in hands:
        for seat in {0, 2} - out:
            assert dealt[seat][: len(POCKETED.kits[seat].pockets)] == POCKETED.kits[seat].pockets
    assert next(record.replay())[0].tokens == (4, 0, 1) and from_json(to_json(record)) == record


def test_a_pocket_takes_a_random_copy_of_its_card_from_the_deck():
    rules = STANDARD.with_kits([Kit(None, cards("double")), Kit()])
    places = [
        Shuffler(seed).deal(rules.deck, [cards("double"), ()]).index("double", 1) for seed in range(400)
    ]
    assert sum(places) / len(places) == pytest.approx(27, abs=2.5)


def test_a_pocket_is_known_until_a_card_like_it_is_played():
    assert POCKETED.pockets_held(0, [(2, Card.DOUBLE), (0, Card.NINETY_NINE)]) == cards("double")


@pytest.mark.parametrize(("seat", "then"), [(2, Turn(0, plays_owed=2)), (1, Turn(1))])
def test_only_the_seat_with_the_mirror_passes_a_double_play_on(seat, then):
    game = position(POCKETED, 3, 50, {seat: "hold 2 3 4"}, turn=Turn(seat, plays_owed=2))
    assert game.view(seat).turn_after(Card.HOLD) == then
    game.play(0, Card.HOLD)
    assert game.turn == then


@pytest.mark.parametrize(
    "kit", [Kit(6), Kit(None, cards("double double double")), Kit(None, cards("2 2 3 3 4"))]
)
def test_a_kit_that_cannot_be_dealt_is_refused(kit):
    with pytest.raises(RulesError):
        STANDARD.with_kits([kit, Kit()])


def test_the_command_lists_them(command):
    listed = {each.pop("name"): each for each in json.loads(command("twists", "--json").out)}
    assert list(listed) == list(TWISTS) == list(TWIST_WORDS)
    assert listed["overtime"] == {"limit": 109, "deck": list(STANDARD.deck)}
    assert "calm        No 99s in the deck." in command("twists").out


def test_a_game_of_your_own_can_have_one(command):
    status, out, _err = command("play", "--twist", "Overtime", "--players", 2, "--tokens", 0, typed=ANY_CARDS)
    assert status == 0 and "Keep the total at 109 or under" in out and "Rules: Overtime" in out
    assert [(game.twist, game.even) for game in local_games().finished()] == [("overtime", True)]


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--twist calm --rules 2022", "leave out --twist or --rules"),
        ("--twist small-deck --players 5", "seat 2 to 4 players"),
        ("--twist jokers", "choose from bounce"),
    ],
)
def test_a_twist_that_cannot_be_played_gets_one_line(command, flags, why):
    status, out, err = command("play", *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and why in err


def test_the_arena_plays_one_and_saves_it(command, tmp_path):
    flags = ("--games", 2, "--seed", 1, "--jobs", 1, "--twist", "calm", "--explain", "--save", tmp_path)
    result = json.loads(command("arena", "hard", "greedy", *flags, "--json").out)
    assert (result["rules"], result["twist"]) == ("standard", "calm")
    assert from_json(Path(result["saved"][0]["file"]).read_text()).rules == TWISTS["calm"]
    assert command("arena", "hard", "hard", "--twist", "calm", "--rules", "1980").status == 2
