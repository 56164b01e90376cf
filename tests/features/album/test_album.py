"""The album, and the one rule for what counts."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.events import Won
from ono99_tui.engine.rules import Kit
from ono99_tui.features.tour.model import Run, Stage
from ono99_tui.features.tour.runs import Runs
from tests.features.tour.runs import new_run, run_at, store_run
from tests.hosting import database, person, store
from tests.positions import NOON
from tests.tui.driving import click, press, record_of, running, text
from tests.tui.situations import a_keen_player, climbed, family_history, ladder_game, one_card_from_beating


def three_tables():
    for table in range(3):
        data = {"run": NOON.isoformat(), "seed": 5, "stake": 1, "table": table + 1}
        game = ladder_game(CAST[table], won=table < 2, kind="tour", mode_data=data)
        rules = game.rules.with_kits([Kit(0), Kit(0)])
        store(replace(game, rules=rules, started=NOON + timedelta(days=1, minutes=table)))


def six_games_and_a_run():
    climbed(3)
    three_tables()
    store_run(2, Stage.OVER)


def test_every_count_of_games_agrees_in_lines(command):
    six_games_and_a_run()
    [you] = json.loads(command("stats", "--json").out)["people"]
    assert (you["games"], you["wins"]) == (6, 3)
    for told in (command("stats").out, command("lessons", typed="album\n").out):
        assert "3 of 6" in told and "Tour: 1 run, 0 cleared." in told


async def test_every_count_of_games_agrees_on_the_screen():
    six_games_and_a_run()
    async with running(place="people") as pilot:
        assert "6 games" in text(pilot.app)
        await press(pilot, "escape", "a")
        assert "Games 3 of 6 won" in text(pilot.app) and "Tour 1 run" in text(pilot.app)
        await click(pilot, "Games    S")
        assert "6 games" in text(pilot.app)
        await press(pilot, "tab")
        assert "You have won 3 of 6 games." in text(pilot.app)


async def test_a_run_is_one_row_that_opens():
    three_tables()
    async with running(place="games") as pilot:
        assert "Pompom, Quack, Momo" in text(pilot.app) and "Table 2 of 8" not in text(pilot.app)
        await press(pilot, "enter", "down", "down")
        assert "Table 2 of 8" in text(pilot.app) and "Replay" in text(pilot.app)
        await press(pilot, "up", "up", "enter")
        assert "Table 2 of 8" not in text(pilot.app)


def test_a_run_opens_in_lines_too(command):
    three_tables()
    out = command("lessons", typed="games\n1\n2\n").out
    assert "Pompom, Quack, Momo: 2 won." in out and "Table 2 of 8. Quack: won." in out


async def test_it_shows_the_stars_and_leads_to_the_next_goal():
    a_keen_player()
    async with running(place="album") as pilot:
        assert "★ beaten on the ladder" in text(pilot.app)
        await click(pilot, "Orla")
        assert "· beaten on the ladder" in text(pilot.app) and "You have not met yet." in text(pilot.app)
        assert "Next: Pass the lesson" in text(pilot.app)
        await press(pilot, "enter")
        assert "Mixed run" in text(pilot.app)


async def test_someone_elses_album_can_be_seen_without_playing_as_them():
    family_history()
    async with running(place="album", names=("Ann",)) as pilot:
        await press(pilot, "w")
        assert "The album of Ben" in text(pilot.app) and "Games 2 of 12 won" in text(pilot.app)
        assert pilot.app.session.player().name == "Ann"


async def test_a_player_with_no_name_and_no_games_gets_back_to_their_own_album():
    person("Ann")
    async with running(place="album") as pilot:
        await press(pilot, "w")
        assert pilot.app.screen.person.name == "Ann"
        await press(pilot, "w")
        assert pilot.app.screen.person == pilot.app.session.player() != person("Ann")


async def test_the_first_hint_on_the_ladder_is_announced_and_costs_nothing_yet():
    async with running(one_card_from_beating(CAST[0])) as pilot:
        await press(pilot, "h")
        assert "does not move you up" in text(pilot.app) and not record_of(pilot.app).helped
        await press(pilot, "h")
        assert "BEST" in text(pilot.app) and record_of(pilot.app).helped


@pytest.mark.parametrize(("seed", "helped", "top_stake"), [(None, False, 2), (None, True, 1), (7, False, 1)])
def test_help_or_a_chosen_seed_opens_no_stake(seed, helped, top_stake):
    run = run_at(7, Stage.TABLE, Run.new(person().id, 1, seed) if seed else new_run())
    run = run.after_game(run.rules_at(run.table), [Won(0)], helped=helped)
    runs = Runs(database(), run.person)
    assert runs.save_step(run, run).cleared and runs.top_stake() == top_stake


def test_the_tour_says_beforehand_that_a_run_will_not_count(command):
    assert "You chose the seed" in command("tour", "--seed", "4").out
    person(tutor=True)
    assert "The tutor is on" in command("tour").out
