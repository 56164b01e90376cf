"""Naming and seating the characters, and an outside bot's introduction."""

import asyncio
import json
from importlib.metadata import EntryPoint

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.host import bots
from ono99_tui.host.bot_seats import BotSeats
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import Introduced
from ono99_tui.host.outside.process import introduce
from ono99_tui.host.seating import take_seats
from ono99_tui.settings.declarations import Settings
from ono99_tui.text.names import describe_line_up
from tests.hosting import follow
from tests.positions import QUICK, fresh


def test_a_short_name_may_be_typed_in_any_case():
    assert {bots.find(typed) for typed in ("kiki", "KIKI", "Cast:Kiki")} == {"cast:kiki"}
    assert [bots.find(typed) for typed in ("cast:nobody", "cast.py:Kiki")] == [None, None]


def test_a_plug_in_keeps_its_name(monkeypatch):
    found = bots.installed() | {"kiki": EntryPoint("kiki", "mine:Kiki", "ono99.bots")}
    monkeypatch.setattr(bots, "installed", lambda: found)
    assert [bots.find(typed) for typed in ("kiki", "Kiki", "cast:kiki")] == ["kiki", "kiki", "cast:kiki"]
    assert [bots.short_name(bot) for bot in ("kiki", *CAST[3:5])] == ["kiki", "cast:kiki", "bruno"]


def test_a_record_that_names_kiki_does_not_mean_the_character():
    assert list(BotSeats(fresh(2, bot="kiki")).stand_ins) == [1]
    assert not BotSeats(fresh(2, bot="cast:kiki")).stand_ins


def test_bots_lists_rungs_and_levels(command):
    listed = json.loads(command("bots", "--json").out)
    assert [bot["rung"] for bot in listed] == [*[None] * 6, *range(1, 13)]
    assert listed[3:5] == [
        {"name": "expert", "level": "expert", "rung": None},
        {"name": "greedy", "level": None, "rung": None},
    ]
    assert listed[9] == {"name": "kiki", "level": "normal", "rung": 4}


def test_the_arena_takes_either_name(command):
    def wins(name):
        said = command("arena", name, "greedy", "--games", 6, "--seed", 1, "--jobs", 1, "--json").out
        return {bot["name"]: bot["wins"] for bot in json.loads(said)["bots"]}[name]

    assert wins("Kiki") == wins("cast:kiki")


def test_a_difficulty_seats_its_characters_and_then_plain_bots():
    assert (Settings().seats, Settings().level) == ((PERSON, *CAST[3:6]), "normal")
    seats = Settings(seats=Settings().seats_for(6)).seats_at("hard")
    assert (seats, Settings(seats=seats).level) == ((PERSON, *CAST[6:9], "hard", "hard"), "hard")
    assert Settings(seats=(PERSON, "cast:kiki", "hard")).level is None


@pytest.mark.parametrize(
    ("last", "added"),
    [("cast:bruno", ("cast:kiki", "cast:pixel", "normal")), ("greedy", ("greedy",) * 3)],
)
def test_a_growing_table_seats_no_character_twice(last, added):
    assert Settings(seats=(PERSON, last)).seats_for(5) == (PERSON, last, *added)


def test_only_a_character_has_its_name():
    line_up = [PERSON, "cast:kiki", "cast:momo", "kiki", "hard", "hard", "a/b.py:Bold"]
    names = [seat.name for seat in take_seats(line_up, [Seat("momo")])]
    assert names == ["momo", "Kiki", "Momo 2", "Kiki 1", "Hard 1", "Hard 2", "Bold 1"]


def test_a_line_up_in_words():
    assert describe_line_up(Settings().seats_for(6), [Seat("")]) == "You, Kiki, Bruno, Pixel, 2 × normal"


@pytest.fixture
def bot_with(tmp_path):
    def write(line):
        (file := tmp_path / "bot.py").write_text(
            f"class Bot:\n {line}\n def __init__(self, rng): pass\n"
            " def choose(self, view): return view.legal[0]"
        )
        return f"{file}:Bot"

    return write


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("face, description = '(^_^)', 'Bold.'", ("(^_^)", "Bold.")),
        ("pass", ("", "")),
        ("face, description = 7, None", ("", "")),
        (r"face, description = '\x1b' + 'o' * 99, 'a\nb\x07\ud800'", ("ooooo", "a b")),
        ("face = 1 / 0", ("", "")),
    ],
)
def test_an_introduction_is_optional_and_made_safe(bot_with, line, said):
    assert introduce(bot_with(line)) == said


async def test_a_face_comes_with_the_first_play_and_after_that_at_once(bot_with):
    spec = bot_with("face = '(^_^)'")
    record = fresh(2, rules=QUICK, bot=spec)
    host = Host(record, bots=BotSeats(record, [spec]))
    updates, _record = await asyncio.gather(follow(host.link([0])), host.run())
    assert [update.face for update in updates if isinstance(update, Introduced)] == ["(^_^)"]
    assert await Host(record, bots=BotSeats(record, [spec])).link().receive() == Introduced(1, "(^_^)")
