import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.storage.files import MAX_BYTES, Unreadable
from ono99_tui.storage.record_file import from_json, read_record, to_json
from ono99_tui.table.table import Table
from tests.positions import cards, fresh, played

SAMPLE = Path(__file__).parent / "samples" / "record-v1.json"


def edited(**changes):
    return json.dumps(json.loads(SAMPLE.read_text()) | changes)


def test_version_1_opens_as_it_was_saved():
    record = read_record(SAMPLE)
    game = record.game()
    assert record.seats == (("Zoë", None), ("Mia", "hard"), ("Otto", "hard"))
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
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
        (edited(version=2, plays="anything"), "version 2, so it needs a newer"),
        (edited(seed=True), '"seed" must be a whole number'),
        (edited(started="0001-01-02T00:00:00Z"), "starting time is out of range"),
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
    with pytest.raises(Unreadable, match=why):
        from_json(text)


def test_a_huge_file_is_refused(tmp_path):
    (path := tmp_path / "huge.json").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(Unreadable, match="larger than 4 MiB"):
        read_record(path)


values = st.recursive(st.none() | st.integers() | st.text() | st.floats(), st.lists, max_leaves=4)


@pytest.mark.parametrize("key", json.loads(SAMPLE.read_text()))
@given(value=values)
def test_any_value_in_any_field_loads_or_is_refused(key, value):
    try:
        record = from_json(edited(**{key: value}))
    except Unreadable as why:
        assert str(why)
    else:
        assert from_json(to_json(record)) == record


def test_opening_a_record_never_runs_a_file_that_it_names(tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    seats = [
        {"name": name, "bot": spec} for name, spec in [("A", f"{bot}:Bot"), ("B", "os:abort"), ("C", "gone")]
    ]
    table = Table(from_json(edited(seats=seats)))
    table.play(*table.ask_bot())
    assert [seat.bot for seat in table.seats] == ["normal"] * 3
    assert [stand_in.seat for stand_in in table.stand_ins] == [0, 1, 2]
    assert not (tmp_path / "ran").exists()
