"""Renaming, merging and forgetting, by the command and in lines."""
# ruff: noqa: RUF001

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ono99_tui.features.coach.scores import note_score, scores_of
from ono99_tui.features.people.model import NotChanged, rename
from ono99_tui.i18n import _, languages, speaking
from ono99_tui.i18n.typed import NO_NAME
from ono99_tui.settings.file import save_settings
from tests.fixtures import figures, stored_settings
from tests.hosting import (
    ANY_CARDS,
    database,
    finished_records,
    follow,
    local_games,
    new_session,
    person,
    store,
)
from tests.positions import NOON, QUICK, fresh, played
from tests.tui.situations import climbed


def games_of(*tables):
    for seed, names in enumerate(tables):
        store(played(fresh(3, seed, QUICK, names=names)))


def scores(name):
    return scores_of(database(), person(name).id)


def records(home):
    return {path.name: path.read_bytes() for path in home.glob("history/*.json")}


def test_a_merge_rewrites_no_record_and_can_be_undone(command, home):
    command("stats")  # the first start, which would import the games and spell a name as the latest does
    person("Anm")
    games_of(["Anm"], ["anm"], ["Ann"])
    note_score(database(), person("Anm", face="cap", sums=True).id, "mixed", 9)
    note_score(database(), person("Ann", face="bow").id, "mixed", 4)
    save_settings({"names": ("Anm",)})
    before = records(home)

    assert command("rename", "ANM", "ann").out == "Anm is now Ann, with 2 games.\n"
    assert (figures(command), scores("Ann"), records(home)) == ({"Ann": 3}, {"mixed": 9}, before)
    assert (stored_settings()[0].names, person("Ann").face) == (("Ann",), "bow")

    assert command("rename", "--undo").status == 0
    assert (figures(command), scores("Ann"), scores("Anm")) == (
        {"Ann": 1, "Anm": 2},
        {"mixed": 4},
        {"mixed": 9},
    )
    assert (stored_settings()[0].names, person("Anm").face, person("Anm").sums) == (("Anm",), "cap", True)
    assert command("rename", "--undo")[::2] == (1, "ono99-tui: There is no rename or forget to undo.\n")


def test_renames_follow_each_other_and_the_old_name_is_free_again(command):
    games_of(["Ann"], ["Ben"], ["Ben"])
    for old, new in (("Ann", "Cas"), ("Ben", "Ann"), ("Cas", "Ben")):
        command("rename", old, new)
    store(
        replace(played(fresh(2, 9, QUICK, names=["Cas"])), started=datetime.now(UTC) + timedelta(seconds=1))
    )
    assert figures(command) == {"Ann": 2, "Ben": 1, "Cas": 1}


def test_two_who_played_each_other_stay_two_in_that_game(command):
    games_of([""], ["", "Mia"])
    assert command("rename", "You", "Mia").out.startswith("1 game has become Mia's. Games that they played")
    assert sorted(game.names for game in local_games().finished()) == [("", "Mia"), ("Mia",)]


def test_there_is_only_one_you(command):
    games_of([""], ["You"], [" jij "])
    assert figures(command) == {"": 3}
    assert "You has" not in command("stats", "--name", "You").out
    for language in languages():
        with speaking(language):
            assert _("You").casefold() in NO_NAME


async def test_a_saved_game_goes_on_under_the_new_name(command):
    store(fresh(2, 1, QUICK, names=["Anm"]))
    assert command("rename", "Anm", "Ann").out == "Anm is now Ann.\n"
    games = local_games()
    (saved,) = games.unfinished()
    link = games.resume(saved)
    await follow(link)
    assert (saved.names, link.welcome.seats[0].name, figures(command)) == (("Ann",), "Ann", {"Ann": 1})
    assert finished_records()[0].seats[0].name == "Anm"


def test_a_rename_during_a_first_game_or_a_puzzle_leaves_one_person(command):
    assert "Anm is now Ann." in command("play", "--name", "Anm", typed="rename Anm, Ann\n" + ANY_CARDS).out
    command("puzzles", "--name", "Ann", typed="4\nrename Ann, Bea\n4\n")
    assert (figures(command), figures(command, "puzzles")) == ({"Bea": 1}, {"Bea": 1})


def test_a_rename_does_not_depend_on_the_clock(command, time_machine):
    time_machine.move_to(NOON + timedelta(days=1))
    command("puzzles", "--name", "Ann", typed="4\n4\n")
    time_machine.move_to(NOON)
    command("rename", "Ann", "Bea")
    assert figures(command, "puzzles") == {"Bea": 1}


def test_undoing_a_rename_takes_along_what_was_played_since(command, time_machine):
    for day, name in enumerate(["Anm", "Anm", "Ann"]):
        time_machine.move_to(NOON + timedelta(days=day))
        if name == "Ann":
            command("rename", "Anm", "Ann")
        command("daily", "--name", name, typed=ANY_CARDS)
    command("rename", "--undo")
    assert (figures(command), figures(command, "daily_streak")) == ({"Anm": 3}, {"Anm": 3})


def test_undoing_never_mixes_a_person_with_someone_who_has_taken_their_old_name(command):
    games_of(["Ann"], ["Ann"])
    command("rename", "Ann", "Bea")
    command("play", "--name", "Ann", typed=ANY_CARDS)
    assert "so they are called Ann 2." in command("rename", "--undo").out
    assert figures(command) == {"Ann": 1, "Ann 2": 2}


@pytest.mark.parametrize("change", ["rename Anm, Ann", "forget Anm"])
def test_whoever_loses_a_seat_gets_it_back_by_undoing(command, change):
    command("play", typed=f"people Anm, Ann\n{change}\n")
    assert (stored_settings()[0].names, stored_settings()[0].seats.count("person")) == (("Ann",), 1)
    command("rename", "--undo")
    assert (stored_settings()[0].names, stored_settings()[0].seats.count("person")) == (("Anm", "Ann"), 2)


def test_a_rename_holds_where_the_settings_cannot_be_written(command, home):
    save_settings({"names": ("Anm",)})
    (home / "settings.toml").chmod(0o444)
    command("rename", "Anm", "Ann")
    command("play", typed=ANY_CARDS)
    assert (figures(command), stored_settings()[0].names) == ({"Ann": 1}, ("Anm",))


def test_a_freed_name_that_is_typed_in_the_settings_is_someone_new(command):
    save_settings({"names": ("Ann",)})
    command("play", typed=ANY_CARDS)
    command("rename", "Ann", "Bea")
    save_settings({"names": ("Ann",)})
    command("play", typed=ANY_CARDS)
    assert figures(command) == {"Ann": 1, "Bea": 1}


@pytest.mark.parametrize(
    "spellings",
    [
        ("D'Arcy", "D’Arcy", "d´arcy", "DʼARCY"),
        ("Ann", "A\u200bnn", "Ann\u3164", "Ann\ufe0f", "\u202aann\u00ad", "Ａｎｎ", "Аnn"),
        ("Işık", "IŞIK", "Is\u0327ık"),
        ("İpek", "ipek", "İPEK"),
        ("Anne-Mie Smit", "Anne‑Mie\u00a0Smit", " anne–mie \t smit"),
        ("", "You", " jij ", "\u3164", "\u200d"),
    ],
    ids=lambda spellings: ascii(spellings[0]),
)
def test_names_that_look_the_same_are_one_person(command, spellings):
    games_of(*([name] for name in spellings))
    assert list(figures(command).values()) == [len(spellings)]


def test_names_that_look_different_are_different_people(command):
    names = ["Zoe", "Zoë", "Ian", "Lan", "Анна", "Anna", "Ann Marie", "Annmarie", "half \ud800 a pair"]
    games_of(*([name] for name in names))
    assert len(figures(command)) == len(names)


def test_a_name_is_stored_whole_and_an_endless_one_is_refused(command):
    command("play", "--name", "Grandma Josephine", typed=ANY_CARDS)
    command("play", typed=f"set name Grandma Josephine\nset name {'x' * 101}\nnew\n{ANY_CARDS}")
    assert figures(command) == {"Grandma Josephine": 2}
    assert command("play", "--name", "x" * 101)[::2] == (
        2,
        "ono99-tui: --name: A name can have at most 100 characters.\n",
    )


@pytest.mark.parametrize("typed", ["Ann and Ben", "Ann en Ben", "Ann & Ben", "Ann; Ben", "Ann, and Ben"])
def test_two_people_may_be_typed_as_they_are_spoken(command, typed):
    command("play", "--lang", "nl", typed=f"people {typed}\n")
    assert stored_settings()[0].names == ("Ann", "Ben")


def test_numbers_and_known_names_need_no_commas_and_an_unknown_number_adds_nobody(command):
    out = command("play", typed="people Ann, Ben, Cas\npeople 4 2\npeople 9\npeople Ben Ann\npeople\n").out
    assert (
        "Playing: Cas, Ann." in out
        and "Playing: Ben, Ann." in out
        and "5." not in out.partition("Ben, Ann.")[2]
    )


def test_forget_asks_only_about_someone_with_progress_and_can_be_undone(command, home):
    games_of(["Ann"])
    before = records(home)
    out = command("play", typed="people Ann, Bne\nforget bne\nforget Ann\n\nno\nforget Cas\npeople\n").out
    assert out.count("Forget Ann") == 2 and "Forget Bne" not in out and "Nobody called Cas" in out
    assert "Bne" not in out.partition("Taken off the list: Bne.")[2] and figures(command) == {"Ann": 1}
    command("play", typed="forget Ann\nyes\n")
    assert (figures(command), records(home), stored_settings()[0].names) == ({}, before, ())
    assert (command("rename", "--undo").out, figures(command)) == ("Back on the list: Ann.\n", {"Ann": 1})


def test_a_forgotten_persons_game_is_not_offered(command):
    assert "counts for nobody" in command("play", "--name", "Ann", typed="1\nforget Ann\nyes\n").out
    assert "Continue your game" not in command().out


def test_continue_offers_your_own_game_first_and_says_whose_the_others_are(command):
    for name in ("Sam", "Ann"):
        command("play", "--name", name, typed="1\n")
    save_settings({"names": ("Sam",)})
    own, other = re.findall(r"Continue your game \((.*?)round", command(typed="older\n").out)
    assert (own, other) == ("", "Ann: ")


def test_help_is_set_for_one_person_in_lines(command):
    out = command(
        "play", typed="people Ann, Ben\nset sums on for ben\nset tutor for Ann\nset sums on for Cas\n"
    ).out
    assert (person("Ben").sums, person("Ann").sums, person("Ann").tutor) == (True, None, True)
    assert "Sums mode for Ben: on." in out and "Nobody called Cas" in out and not stored_settings()[0].sums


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
    assert (got, out, err.count("\n"), words in err, figures(command)) == (status, "", 1, True, {"Ann": 1})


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
    assert (settings.names, person("Mia").face, len(settings.seats)) == (("Mia",), "cap", 4)


def test_a_known_name_may_hold_a_comma_in_lines(command):
    games_of(["Smith, Jo"])
    command("play", typed="people Smith, Jo, Ben\nrename Smith, Jo, Jo\n")
    assert stored_settings()[0].names == ("Jo", "Ben")


def test_as_many_people_can_play_as_the_table_has_seats_and_no_more(command):
    names = "Ann, Ben, Cas, Dot, Eve, Fay, Gus, Hal"
    assert f"Playing: {names}." in command("play", typed=f"people {names}\n").out
    assert "At most 8 can play." in command("play", typed=f"people {names}, Ivy\n").out


def test_a_rename_that_cannot_be_saved_changes_nothing_in_the_running_game_either(home, monkeypatch):
    monkeypatch.setattr("ono99_tui.storage.database._BUSY_SECONDS", 0)
    session = new_session(names=("Ann",))
    with closing(sqlite3.connect(home / "progress.db")) as other_window:
        other_window.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotChanged, match="Nothing has changed"):
            rename(session, [], session.player(), "Bea")
    assert session.player().name == "Ann"


def test_forgetting_the_person_with_no_name_costs_no_seat_later(command):
    command("play", typed="forget You\n")
    save_settings({"seats": (seats := ("person", "person", "cast:kiki"))})
    command("stats")
    assert stored_settings()[0].seats == seats


def test_a_name_that_is_listed_twice_costs_no_seat(command):
    save_settings({"seats": (seats := ("person", "person", "person", "cast:kiki")), "names": ("Ann", "ann")})
    command("stats")
    assert stored_settings()[0].seats == seats


def test_a_number_means_the_same_person_in_every_command(command):
    save_settings({"names": ("2",)})
    command("stats")
    person("Ann")
    out = command("play", typed="people\nforget 2\n").out
    assert "\n2. Ann, " in out and "Taken off the list: Ann." in out
