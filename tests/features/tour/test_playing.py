"""The tour as it is played: in lines, in the full screen, and across quitting."""

import json
import re
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from ono99_tui.app.scores import rivalry_of
from ono99_tui.engine.record import Seat
from ono99_tui.engine.rules import TWISTS, Kit
from ono99_tui.features.tour import MODE, setup_for, words
from ono99_tui.features.tour.model import Stage, charms_in
from ono99_tui.features.tour.runs import Runs
from ono99_tui.features.tour.screens import ChoiceDialog, EndDialog
from ono99_tui.host.local_games import new_record, with_set_cards
from ono99_tui.storage import saves
from ono99_tui.storage.files import saves_folder
from ono99_tui.storage.people import People
from tests.features.tour.runs import at_the_tour, new_run, run_at, store_run
from tests.fixtures import figures
from tests.hosting import database, finished_records, local_games, person, saved_records, store
from tests.positions import NOON, played
from tests.tui.driving import click, press, running, text
from tests.tui.situations import climbed


def all_runs(name=""):
    opened = database()
    starts = opened.select(str, "SELECT started FROM run ORDER BY id")
    return list(filter(None, map(Runs(opened, person(name).id).started_at, starts)))


def save_step(before, after):
    return Runs(database(), before.person).save_step(before, after)


def one_card_from_winning(run):
    """The player holds a 99, and the host has only numbers."""
    setup = setup_for(run, People(database()).get(run.person))._replace(kind=MODE.kind)
    rules = TWISTS["tumble"].with_kits([Kit(run.tokens, (), run.rules_at(run.table).kits[0].charms), Kit(0)])
    record = new_record(setup._replace(rules=rules, seats=setup.seats[:2]))
    return with_set_cards(record, "99 10 -10 9  5 5 6 6  8")


def test_a_script_that_types_only_1_plays_a_whole_run(command):
    status, out, err = command("tour", "--seed", 3, "--name", "Ann", typed="1\n" * 2000)
    [run] = all_runs("Ann")
    assert (status, err, run.stage) == (0, "", Stage.OVER)
    assert (
        f"O'NO 99 tour: {run.wins}/8" in out
        and "--seed 3" in out
        and out.splitlines()[-1].startswith("A new run?")
    )
    assert [record.mode_data["table"] for record in finished_records()] == list(range(1, len(run.legs) + 1))


def test_its_games_count_in_no_score(command):
    store(played(one_card_from_winning(store_run(7, Stage.TABLE, new_run("Ann")))))
    assert "You cleared the tour!" in command("tour", "--name", "Ann").out
    figures = json.loads(command("stats", "--json").out)
    assert figures["games"] == 0
    assert [(each["name"], each["games"], each["tours"]) for each in figures["people"]] == [("Ann", 0, 1)]
    assert not any(map(any, rivalry_of(person("Ann").id, local_games().finished()).scores.values()))


def test_quitting_undoes_neither_a_choice_nor_a_card(command):
    first = command("tour", "--seed", 3, typed="2\n1\n1\n").out
    [run], [game] = all_runs(), saved_records()
    assert run.legs[0].opponent == run.ways[1].opponent and game.plays
    again = command("tour").out
    assert saved_records() == [game] and first.splitlines()[-2] == again.splitlines()[-2]


def test_a_game_that_ended_unseen_counts_once(command):
    store(played(one_card_from_winning(store_run(2, Stage.TABLE))))
    for _time in range(2):
        assert "Take one." in command("tour").out
    assert [(run.wins, run.stage) for run in all_runs()] == [(3, Stage.REWARD)]


def test_of_two_windows_the_first_to_choose_counts():
    run = store_run(2, Stage.REWARD)
    first = save_step(run, run.take(run.offers[0]))
    assert save_step(run, run.take(run.offers[1])) == first and all_runs() == [first]


def test_a_rename_takes_the_run_along(command):
    store_run(2, Stage.REWARD, new_run("Ann"))
    assert command("rename", "ann", "Anna").status == 0
    assert "2 of 8 tables won" in command("tour", "--name", "Anna", typed="1\n").out
    assert "0 of 8 tables won" in command("tour", "--name", "Ann").out


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--seed abc", "choose a whole number"),
        ("--stake 2", "stake 2 is not open yet: first clear stake 1"),
        ("--stake 6", "from 1 to 5"),
        ("--seed 6", "another run is going"),
    ],
)
def test_what_cannot_be_started_gets_one_line(command, flags, why):
    run = store_run(1, Stage.FORK)
    status, out, err = command("tour", *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and why in err and all_runs() == [run]


def test_a_rename_during_a_run_leaves_one_person_and_scores_the_table(command):
    store(one_card_from_winning(store_run(2, Stage.TABLE, new_run("Anm"))))
    out = command("tour", "--name", "Anm", typed="rename Anm, Ann\n1\n1\nrename Ann, Bea\n1\n").out
    assert "Take one." in out and "Rematch?" not in out and figures(command, "tours") == {"Bea": 0}
    assert [run.wins for run in all_runs("Bea")] == [3] and saved_records()[0].seats[0].name == "Bea"


@pytest.mark.parametrize("mode", ["tour", "daily"])
def test_a_game_with_one_try_is_open_in_one_window_at_a_time(command, mode):
    command(mode, typed="1\n1\n")
    [before], [game] = saved_records(), saves.unfinished()
    with closing(saves.resume(saves_folder() / game.file)[1]):
        assert "This game is open in another window." in command(mode, typed="1\n" * 9).out
    assert saved_records() == [before]


def test_after_a_backup_is_restored_a_run_counts_only_its_own_games(command, home, tmp_path):
    run = store_run(1, Stage.FORK)
    backup = shutil.copytree(home, tmp_path / "backup")
    store(played(one_card_from_winning(save_step(run, run.sit_at(run.ways[0])))))
    assert "Take one." in command("tour").out
    shutil.copytree(backup, home, dirs_exist_ok=True)
    assert "Take one." not in command("tour", typed="2\n").out + command("tour").out
    [run] = all_runs()
    assert (run.stage, run.legs[-1].opponent) == (Stage.TABLE, saved_records()[0].seats[1].bot)


def test_of_two_windows_that_each_begin_a_run_the_first_counts():
    first, second = new_run(seed=1), new_run(seed=2)._replace(started=NOON.replace(day=18))
    stored = save_step(first, first.sit_at(first.ways[0]))
    assert [save_step(second, second.sit_at(second.ways[0]))] == [stored] == all_runs()


async def test_from_a_win_to_the_next_table_by_keys_and_by_mouse():
    store(one_card_from_winning(run := store_run(4, Stage.TABLE)))
    async with running(start=at_the_tour) as pilot:
        assert "Tumble · Table 5 of 8" in text(pilot.app)
        await press(pilot, "1")
        assert "You beat" in text(pilot.app) and all_runs()[0].stage is Stage.REWARD
        await click(pilot, "key 1")
        assert "Give one up." in text(pilot.app)
        await press(pilot, "right", "enter")
        assert all_runs()[0].legs[-1].given_up == charms_in(run.bag)[1] and "Where to?" in text(pilot.app)
        await press(pilot, "2")
        assert (all_runs()[0].wins, all_runs()[0].stage) == (5, Stage.TABLE)
        assert [type(screen).__name__ for screen in pilot.app.screen_stack[1:]] == ["GameScreen"]


async def test_giving_up_asks_and_a_cleared_run_offers_the_stakes():
    store_run(8, Stage.OVER)
    going = run_at(1, Stage.FORK, new_run()._replace(started=NOON.replace(day=18)))
    save_step(going, going)
    async with running(start=at_the_tour) as pilot:
        await press(pilot, "3", "enter")
        assert isinstance(pilot.app.screen, ChoiceDialog) and not all_runs()[1].abandoned
        await press(pilot, "3", "2")
        assert isinstance(pilot.app.screen, EndDialog) and all_runs()[1].abandoned
        await press(pilot, "1", "3")
        assert "The tour, stake 2" in text(pilot.app) and "a token fewer" in text(pilot.app)
        assert len(all_runs()) == 2


def with_twins():
    run = run_at(1, Stage.TABLE)._replace(bag=("twins",))
    return with_set_cards(one_card_from_winning(run), "5 6 10 9  6 -10 5 5  2 2 hold")


async def test_a_charm_shows_at_the_table_on_its_card_and_when_it_fires():
    record = played(with_twins(), lambda view: view.move == 2, lambda view: view.hand[view.move == 0])
    async with running(
        replace(record, seats=(record.seats[0], Seat("Otto", "greedy"))), size=(120, 32)
    ) as pilot:
        shown = " ".join(text(pilot.app).split())
        assert all(
            words in shown
            for words in ("Twins", "Make 11, 22, 33", "1 round to win.", "Table 2 of 8", "Tumble:")
        )
        assert shown.count("Twins") == 2
        await press(pilot, "h", "h")
        assert "Twins draws you a special card" in text(pilot.app)
        await press(pilot, "3", "l")
        assert "Your Twins!" in text(pilot.app) and not re.search(r"\+\d", text(pilot.app))


async def test_a_table_that_is_decided_has_no_rounds_left_to_win():
    record = with_twins()
    async with running(record, size=(120, 32)) as pilot:
        assert "to win." in text(pilot.app)
        pilot.app.screen.table.feed.jump(
            event for _game, events in played(record).replay() for event in events
        )
        await pilot.pause()
        assert "to win." not in text(pilot.app)


def test_a_charm_shows_in_lines(command):
    out = command("tour", "--seed", 1, "--with", "Rocco", typed="1\n" + "1\n2\n3\n4\n" * 30).out
    assert "You have Fetch. Make 10" in out and ", with Fetch." in out and "Your Fetch! That draws" in out


def test_a_first_charm_is_won_on_the_ladder(command):
    assert "first beat Kiki on the ladder" in command("tour", "--with", "kiki").err
    climbed(4)
    assert "In your bag: Twins." in command("tour", "--with", "kiki").out
    assert "In your bag: Umbrella." in command("tour", typed="3\n2\n1\n").out
    assert [(run.first_charm, run.counts) for run in all_runs()] == [("umbrella", True)]


def test_a_friends_line_is_typed_in_lines(command):
    out = command("tour", typed="3\nsoup\nO'NO 99 tour: 5/8 --seed 48213 --stake 4 --with orla\n1\n").out
    assert "That has no seed in it." in out and "Seed 48213." in out
    assert [(run.seed, run.stake, run.bag, run.counts) for run in all_runs()] == [
        (48213, 4, ("echo",), False)
    ]


async def test_a_seed_is_typed_and_a_reward_skipped_on_the_screen():
    async with running(start=at_the_tour) as pilot:
        await click(pilot, "Seed…")
        await press(pilot, "question_mark")
        assert "How to play" in text(pilot.app)
        await press(pilot, "escape", "x", "question_mark", "enter")
        assert "That has no seed in it." in text(pilot.app) and pilot.app.focused.value == "x?"
        await press(pilot, "backspace", "backspace", "4", "2", "enter")
        assert "Seed 42" in text(pilot.app) and "Charm…" in text(pilot.app)
    run = store_run(2, Stage.REWARD)
    async with running(start=at_the_tour) as pilot:
        await click(pilot, "Skip")
        assert "Where to?" in text(pilot.app) and all_runs()[0].bag == run.bag


async def test_the_album_has_the_charms_that_were_found_and_cleared_with():
    run = store_run(8, Stage.OVER)
    async with running(place="charms") as pilot:
        assert "8 of 12 found" in text(pilot.app)
        await click(pilot, f"{words.name_of(run.bag[-1])} ★")
        assert "★ tour cleared with it" in text(pilot.app)


def test_after_a_merge_the_further_of_two_runs_comes_first(command):
    store_run(3, Stage.FORK, new_run("Ann"))
    store_run(1, Stage.FORK, new_run("Amn"))
    command("rename", "Amn", "Ann")
    assert "3 of 8 tables won" in command("tour", "--name", "Ann").out


def test_the_run_after_a_cleared_one_is_at_the_next_stake(command):
    store(played(one_card_from_winning(store_run(7, Stage.TABLE, new_run("Ann")))))
    command("tour", "--name", "Ann", typed="yes\n1\n")
    assert [run.stake for run in all_runs("Ann")] == [1, 2]


def test_giving_up_asks_in_lines_too(command):
    store_run(1, Stage.FORK)
    assert "Give up this run?" in command("tour", typed="3\nno\n").out and not all_runs()[0].abandoned
    assert "You gave up after table 1." in command("tour", typed="3\nno\n3\nyes\n").out
    assert all_runs()[0].abandoned


@pytest.mark.parametrize("size", [(80, 24), (120, 32)])
async def test_a_charm_on_offer_says_that_the_bag_is_full(size):
    run = run_at(4, Stage.REWARD)
    held = [charm for charm in ("echo", "pounce", "shadow", "fetch") if charm not in run.offers][:3]
    Runs(database(), run.person).save_step(run, run._replace(bag=tuple(held)))
    async with running(start=at_the_tour, size=size) as pilot:
        assert "Your bag is full," in text(pilot.app) and "must go." in text(pilot.app)
