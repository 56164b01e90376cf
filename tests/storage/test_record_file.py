import json
import math
from dataclasses import replace
from datetime import timedelta
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99_tui.engine.record import Seat
from ono99_tui.engine.rules import EDITIONS, STANDARD, Kit
from ono99_tui.host.game_loop import Host
from ono99_tui.storage.files import MAX_BYTES
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import MAX_PLAYS, from_json, read_record, to_json
from ono99_tui.storage.summary import summarise
from ono99_tui.text.problems import reason
from tests.positions import NOON, cards, fresh, played

SAMPLE = Path(__file__).parent / "samples" / "record-v1.json"


SAMPLE_2 = SAMPLE.with_name("record-v2.json")
SAMPLE_3 = SAMPLE.with_name("record-v3.json")


def edited(sample=SAMPLE, **changes):
    return json.dumps(json.loads(sample.read_text()) | changes)


def first_seat(**changes):
    first, *others = json.loads(SAMPLE_3.read_text())["seats"]
    return edited(SAMPLE_3, seats=[first | changes, *others])


def with_rules(**changes):
    return edited(SAMPLE_3, rules=json.loads(SAMPLE_3.read_text())["rules"] | changes)


def test_version_3_opens_as_it_was_saved():
    record = read_record(SAMPLE_3)
    assert (record.utc_offset, record.rules.kits) == (-420, (Kit(0, cards("99")), Kit()))
    assert record.mode_data == {
        "run": (NOON - timedelta(minutes=10)).isoformat(),
        "seed": 7,
        "stake": 1,
        "table": 3,
    }
    assert to_json(record) == SAMPLE_3.read_text()


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        (with_rules(twist="no-99s"), "twist: no-99s"),
        (with_rules(edition="2040"), "edition: 2040"),
        (with_rules(jokers=True), "rules: jokers"),
        (first_seat(perks=["peek"]), "perks: peek"),
    ],
    ids=lambda value: value[:20],
)
def test_what_only_a_later_release_can_play_is_not_called_damaged(text, detail):
    with pytest.raises(Unreadable) as refusal:
        from_json(text)
    assert reason(refusal.value.at(SAMPLE)).endswith(
        f"newer ono99-tui, and this one cannot play it ({detail})"
    )


@pytest.mark.parametrize("edition", EDITIONS)
def test_each_seat_has_a_place_of_its_own(edition):
    record = played(fresh(5, rules=EDITIONS[edition].with_house_rules(0)))
    assert sorted(map(record.place_of, range(5))) == [1, 2, 3, 4, 5]
    assert (record.place_of(record.progress.winner), fresh().place_of(0)) == (1, None)


def test_version_2_opens_as_it_was_saved():
    record = read_record(SAMPLE_2)
    assert (record.kind, record.mode_data["day"], record.helped, record.remote) == (
        "daily",
        "2026-05-17",
        {0},
        {1},
    )
    assert (str(record.ended), str(record.series)) == (
        "2026-05-17 12:04:05.250000+00:00",
        "2026-05-17 11:50:00+00:00",
    )
    assert (record.stand_in_moves, record.own_seats, record.decided) == ({3}, (0,), True)
    assert from_json(to_json(record)) == record


@pytest.mark.parametrize("helped", [True, False])
def test_a_finished_game_of_version_1_keeps_its_result_and_every_field(helped):
    finished = json.loads(to_json(played(read_record(SAMPLE))))
    old = json.loads(edited(helped=helped, shuffles=finished["shuffles"], plays=finished["plays"]))
    record = from_json(json.dumps(old))
    game = summarise("a.json", record)
    assert (game.won, game.helped, game.practice) == (record.game().winner == 0, helped, False)
    new = json.loads(to_json(record))
    new["seats"] = [{"name": seat["name"], "bot": seat["bot"]} for seat in new["seats"]]
    assert {key: new[key] for key in old} == old | {"version": 3}


def test_version_1_opens_as_it_was_saved():
    record = read_record(SAMPLE)
    game = record.game()
    assert record.seats == (Seat("Zoë"), Seat("Mia", "hard"), Seat("Otto", "hard"))
    assert record.rules == STANDARD.with_house_rules(2, stop_at_zero=True)
    assert (game.round, game.total, game.tokens, game.turn.plays_owed) == (5, 97, (2, 0, 1), 2)
    assert game.hands[0] == cards("10 10 -10 7")


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_continued_game_goes_as_if_never_saved(edition):
    start = fresh(6, rules=EDITIONS[edition].with_house_rules(pass_double=True))
    halfway = played(start, lambda view: view.move == 25)
    assert from_json(to_json(halfway)) == halfway
    assert played(from_json(to_json(halfway))) == played(start)


def test_the_shuffles_decide_and_not_the_seed():
    record = read_record(SAMPLE)
    assert replace(record, seed=12345).game().draw_pile == record.game().draw_pile


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_an_editor_saved_again_loads_as_before(tmp_path, encoding):
    text = json.dumps(json.loads(SAMPLE.read_text()), indent="\t", sort_keys=True, ensure_ascii=False)
    (path := tmp_path / "edited.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_record(path) == read_record(SAMPLE)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "cut short"),
        (SAMPLE.read_text()[:300], "cut short"),
        ("[1, 2]", "not the record of a game"),
        ("[" * 100_000, "nested more than 20"),
        ('"\\' * 500_000, "cut short"),
        (edited(version=4, plays="anything"), "version 4, so it needs a newer"),
        (edited(seed=True), "Expected `int`, got `bool` - at `$.seed`"),
        (edited(started="0001-01-01T00:00:00+01:00"), "out of range"),
        (edited(plays=[0] * (MAX_PLAYS + 1)), "more than 30000 plays"),
        (edited(SAMPLE_3, utc_offset=1440), "<= 1439 - at `$.utc_offset`"),
        (edited(SAMPLE_3, tour={"seed": 1}), "missing required field `run`"),
        (first_seat(pockets=["99", "99"]), "does not deal a seat its pockets"),
        (first_seat(tokens=6), "0 to 5 tokens"),
        (first_seat(tokens=-1), "0 to 5 tokens, not -1"),
        (with_rules(twist=7), "at `$.rules.twist`"),
        (edited(seed=2**64), '"seed" is out of range'),
        (edited(dealer=3), "dealer has no seat"),
        (edited(started="yesterday"), "yesterday"),
        (edited(seats=[{"name": "A", "bot": None}], dealer=0), "not 1"),
        (edited(shuffles=["2 3 4"]), "shuffle 1 does not hold the right cards"),
        (edited(shuffles=[]), "shuffles"),
        (edited(plays=[[0, "joker", 0]]), "joker"),
        (edited(plays=[[7, "5", 0]]), "play 1: it is the turn of seat"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_opened_says_why(text, why):
    with pytest.raises(Unreadable) as refusal:
        from_json(text)
    assert why in reason(refusal.value.at(SAMPLE))


def test_a_huge_file_is_refused(tmp_path):
    (path := tmp_path / "huge.json").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(Unreadable) as refusal:
        read_record(path)
    assert reason(refusal.value.at(path)) == "it is larger than 4 MiB"


FIELDS = [(sample, key) for sample in (SAMPLE, SAMPLE_2, SAMPLE_3) for key in json.loads(sample.read_text())]
AWKWARD = (None, True, 0, 1, -1, 2**64, 0.5, math.nan, math.inf, "", "\ud800", "0001-01-01", {})


def loads_or_is_refused(sample, key, value):
    try:
        record = from_json(edited(sample, **{key: value}))
    except Unreadable as why:
        assert reason(why.at(sample))
    else:
        assert from_json(to_json(record)) == record


def test_every_awkward_value_in_every_field_loads_or_is_refused():
    for field, value in product(FIELDS, AWKWARD):
        for wrapped in (value, [value], [[value] * 3]):
            loads_or_is_refused(*field, wrapped)


@given(
    field=st.sampled_from(FIELDS),
    value=st.recursive(st.none() | st.integers() | st.text() | st.floats(), st.lists, max_leaves=4),
)
def test_any_value_in_any_field_loads_or_is_refused(field, value):
    loads_or_is_refused(*field, value)


async def test_opening_a_record_never_runs_a_file_that_it_names(tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    seats = [
        {"name": name, "bot": spec} for name, spec in [("A", f"{bot}:Bot"), ("B", "os:abort"), ("C", "gone")]
    ]
    start = from_json(edited(seats=seats))
    record = await Host(start).run()
    assert record.stand_in_moves == set(range(len(start.plays), len(record.plays)))
    assert not (tmp_path / "ran").exists()
