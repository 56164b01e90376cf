"""Renaming and merging, by the command and in lines."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ono99_tui.features.coach.scores import note_score, scores_of
from ono99_tui.settings.file import save_settings
from ono99_tui.storage.people import NO_NAME
from ono99_tui.table.local_games import LocalGames
from ono99_tui.text import _
from ono99_tui.text.language import languages, speaking
from tests.fixtures import stored_settings
from tests.hosting import follow, store
from tests.positions import QUICK, fresh, played
from tests.ui.situations import climbed

SAMPLE = Path(__file__).parents[2] / "storage/samples/renames-v1.json"


def games_of(*tables):
    for seed, names in enumerate(tables):
        store(played(fresh(3, seed, QUICK, names=names)))


def people(command):
    return {each["name"]: each["games"] for each in json.loads(command("stats", "--json").out)["people"]}


def records(home):
    return {path.name: path.read_bytes() for path in home.glob("history/*.json")}


def test_a_merge_rewrites_no_record_and_can_be_undone(command, home):
    games_of(["Anm"], ["anm"], ["Ann"])
    note_score("Anm", "mixed", 9)
    note_score("Ann", "mixed", 4)
    save_settings({"names": ("Anm",), "faces": ("cap: Anm", "bow: Ann"), "sums_for": ("Anm",)})
    before = records(home)
    assert command("rename", "ANM", "ann").out == "Anm is now Ann, with 2 games.\n"
    settings = stored_settings()[0]
    assert (people(command), scores_of("Ann"), records(home)) == ({"Ann": 3}, {"mixed": 9}, before)
    assert (settings.names, settings.known_people, settings.face_of("Ann")) == (("Ann",), ["Ann"], "bow")

    assert command("rename", "--undo").status == 0
    settings = stored_settings()[0]
    assert (sorted(people(command).values()), scores_of("Ann"), scores_of("Anm")) == (
        [1, 2],
        {"mixed": 4},
        {"mixed": 9},
    )
    assert (settings.face_of("Anm"), settings.for_person("Anm").sums) == ("cap", True)
    assert command("rename", "--undo")[::2] == (1, "ono99-tui: There is no rename to undo.\n")


def test_renames_follow_each_other_and_the_old_name_is_free_again(command):
    games_of(["Ann"], ["Ben"], ["Ben"])
    for old, new in (("Ann", "Cas"), ("Ben", "Ann"), ("Cas", "Ben")):
        command("rename", old, new)
    store(
        replace(played(fresh(2, 9, QUICK, names=["Cas"])), started=datetime.now(UTC) + timedelta(seconds=1))
    )
    assert people(command) == {"Ann": 2, "Ben": 1, "Cas": 1}


def test_two_who_played_each_other_stay_two_in_that_game(command):
    games_of([""], ["", "Mia"])
    assert command("rename", "You", "Mia").out.startswith("1 game has become Mia's. Games that they played")
    assert sorted(game.names for game in LocalGames().finished()) == [("", "Mia"), ("Mia",)]


def test_there_is_only_one_you(command):
    games_of([""], ["You"], [" jij "])
    assert people(command) == {"": 3}
    assert "You has" not in command("stats", "--name", "You").out
    for language in languages():
        with speaking(language):
            assert _("You").casefold() in NO_NAME


async def test_a_saved_game_goes_on_under_the_new_name(home):
    store(fresh(2, 1, QUICK, names=["Anm"]))
    (home / "renames.json").write_bytes(SAMPLE.read_bytes())
    games = LocalGames()
    (saved,) = games.unfinished()
    link = games.resume(saved)
    record = (await follow(link))[-1].record
    assert (saved.names, link.welcome.seats[0].name, games.renamed(record).own_name) == (
        ("Ann",),
        "Ann",
        "Ann",
    )
    assert (record.own_name, games.finished()[0].names) == ("Anm", ("Ann",))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["Bob", "Ben"], 1, "Nobody called Bob plays here. These do: Ann"),
        (["You", "Ben"], 1, "Nobody called You"),
        (["ann", "Ann"], 1, "their name already"),
        (["Ann", " "], 1, "cannot be empty"),
        (["Ann", "you"], 1, "cannot be empty"),
        (["Ann"], 2, "the old name and the new one"),
        (["Ann", "Ben", "--undo"], 2, "only --undo"),
    ],
)
def test_a_bad_rename_gets_one_line(command, arguments, status, words):
    games_of(["Ann"])
    got, out, err = command("rename", *arguments)
    assert (got, out, err.count("\n"), words in err, people(command)) == (status, "", 1, True, {"Ann": 1})


def test_a_damaged_file_is_named_and_kept(command, home):
    games_of(["Ann"])
    (home / "renames.json").write_text('{"version": 1, "renames": [3]}')
    status, _out, err = command("rename", "Ann", "Ben")
    assert (status, "renames.json" in err, people(command)) == (1, True, {"Ann": 1})
    assert (home / "renames.json").read_text().endswith("[3]}")


def test_all_of_it_works_in_lines(command):
    climbed(2)
    typed = "mine\nset name Mia\nmine\nhome\nface cap\nrename Mia, Mia B\n"
    typed += "people Mia B, Ben\npeople\nalone\nundo\n"
    out = command("play", typed=typed).out
    for words in (
        "First give your name",
        "Were the games so far yours? Then type mine.",
        "games have become Mia's.",
        "Ladder: Rung 3: Momo",
        "Playing: Mia B, Ben.",
        "Ben, plays, new.",
        "Undone",
    ):
        assert words in out
    settings = stored_settings()[0]
    assert (settings.seated, settings.face_of("Mia"), len(settings.seats)) == (("Mia",), "cap", 4)


def test_a_known_name_may_hold_a_comma_in_lines(command):
    games_of(["Smith, Jo"])
    command("play", typed="people Smith, Jo, Ben\nrename Smith, Jo, Jo\n")
    assert stored_settings()[0].seated == ("Jo", "Ben")
