import errno
import json
from pathlib import Path

import pytest

from ono99_tui.features.arena import saving as arena_save
from ono99_tui.features.coach.review import review
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.storage.record_file import read_record

SHORT = ("arena", "--tokens", 0, "--seed", 3)


def test_it_judges_a_bounded_number_of_games_whatever_the_jobs(command, monkeypatch):
    for module in ("run", "report"):
        monkeypatch.setattr(f"ono99_tui.features.arena.{module}.GAMES_TO_EXPLAIN", 26)
    typed = (*SHORT, "easy", "greedy", "--games", 60)
    alone, shared = (command(*typed, "--explain", "--jobs", jobs) for jobs in (1, 2))
    assert alone == shared and "the first 26 games" in alone.out
    assert alone.out.startswith(command(*typed, "--jobs", 1).out)


def test_the_costs_add_up_and_the_examples_are_in_the_saved_games(command, tmp_path):
    out = command(
        *SHORT, "easy", "expert", "easy", "--games", 6, "--explain", "--json", "--save", tmp_path
    ).out
    result = json.loads(out)
    records = {each["game"]: read_record(Path(each["file"])) for each in result["saved"]}
    assert (result["judged"], result["tokens"], len(records)) == (6, 0, 6)
    assert {(record.kind, record.rules.tokens) for record in records.values()} == {("arena", 0)}
    losses = [
        mistake.loss
        for record in records.values()
        for seat in range(3)
        if record.seats[seat].bot == "easy"
        for mistake in review(record, seat).mistakes
    ]
    lessons = result["bots"][0]["lessons"]
    assert sum(each["mistakes"] for each in lessons) == len(losses) > 0
    assert sum(each["cost"] for each in lessons) == pytest.approx(100 * sum(losses) / 12, abs=0.05)
    for example in (each["example"] for each in lessons):
        played = next(Timeline(records[example["game"]]).events(example["step"], example["step"], ()))
        assert played.card == example["played"] != example["better"]


def test_it_saves_the_cited_games_and_overwrites_nothing(command, tmp_path, monkeypatch):
    monkeypatch.setattr(arena_save, "GAMES_TO_SAVE", 1)
    folder = tmp_path / "new" / "games"
    typed = (*SHORT, "easy", "greedy", "--games", 8, "--save", folder)
    assert "Saved 1 game " in command(*typed).out
    (first := folder / "seed-3-game-1.json").write_text("mine")
    command(*typed)
    assert first.read_text() == "mine" and read_record(folder / "seed-3-game-1-2.json").decided
    cited = [line for line in command(*typed, "--explain").out.splitlines() if line.startswith("    Game")]
    assert cited and all(Path(line.split(": ")[1]).exists() for line in cited)


def test_a_full_disk_does_not_lose_the_result(command, tmp_path, monkeypatch):
    def full(record):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(arena_save, "to_json", full)
    status, out, err = command(*SHORT, "easy", "hard", "--games", 2, "--save", tmp_path / "games")
    assert (status, err.count("\n"), list((tmp_path / "games").iterdir())) == (1, 1, [])
    assert "95% interval" in out and "no space" in err


@pytest.mark.parametrize(
    ("flags", "said"),
    [("--save file", "not a folder"), ("--save file/games", "cannot save"), ("--rules 2022", "no tokens")],
)
def test_bad_flags_are_refused_before_any_game(command, tmp_path, monkeypatch, flags, said):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    status, out, err = command(*SHORT, "easy", "hard", "--games", 10**9, *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err
