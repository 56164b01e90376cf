"""The list of people, and a person's form."""

import pytest

from tests.fixtures import stored_settings
from tests.hosting import person, store
from tests.positions import QUICK, fresh, played
from tests.tui.driving import click, press, record_of, running, text, until
from tests.tui.situations import FAMILY, a_family, climbed


async def shows(pilot, words):
    await until(lambda: words in text(pilot.app))


async def test_a_parent_and_a_child_with_sums_sit_down_in_eleven_presses_and_alone_is_one_more():
    keys = ["w", "4", "Mum", "enter", "4", "Kid", "down", "down", "down", "right", "enter", "enter", "enter"]
    assert sum(key[0].islower() or key.isdigit() for key in keys) == 11
    async with running() as pilot:
        for key in keys:
            await press(pilot, *(key if key.istitle() else [key]))
        assert [seat.name for seat in record_of(pilot.app).seats] == ["Mum", "Kid", "Bruno", "Pixel"]
        assert (person("Mum").sums, person("Kid").sums) == (None, True)
        assert person("Mum").face != person("Kid").face
    async with running(**vars(stored_settings()[0]) | {"speed": "instant", "language": "en"}) as pilot:
        await press(pilot, "o")
        assert [seat.name for seat in record_of(pilot.app).seats] == ["Mum", "Kiki", "Bruno", "Pixel"]
        assert [each.name for each in pilot.app.session.people.all()] == ["", "Mum", "Kid"]


@pytest.mark.parametrize(
    ("answer", "ladder"),
    [("2", "Rung 3: Momo"), ("enter", "How far will you get?"), ("escape", "How far will you get?")],
)
async def test_a_first_name_asks_whose_the_games_are(answer, ladder):
    climbed(2)
    async with running() as pilot:
        await shows(pilot, "Rung 3: Momo")
        await press(pilot, "w", "3", *"Mia", "enter")
        assert "Were the games so far yours, Mia?" in text(pilot.app)
        await press(pilot, answer, "escape")
        await shows(pilot, ladder)
        assert "Mia, Kiki" in text(pilot.app)


async def test_a_merge_by_mouse_asks_first_and_can_be_undone():
    for seed, name in enumerate(["Ann", "Anm", "Anm"]):
        store(played(fresh(2, seed, QUICK, names=[name])))
    async with running(names=("Anm",)) as pilot:
        await click(pilot, "Who is playing?")
        await click(pilot, "Change…")
        await press(pilot, "backspace", "n")
        await click(pilot, "Close")
        await click(pilot, "2 Yes")
        await shows(pilot, "3 games")
        await shows(pilot, "Undo rename")
        await click(pilot, "Undo rename")
        await shows(pilot, "1 game")


async def test_someone_is_picked_and_nobody_can_leave_the_table_empty():
    a_family()
    async with running(place="people", **FAMILY) as pilot:
        await press(pilot, "2", "down", "2")
        assert "Someone has to play" in text(pilot.app) and pilot.app.session.seated() == [person("Ben")]
        await press(pilot, "up", "enter")
        assert pilot.app.session.seated() == [person("Ann")]
        assert person("Ben").face == "cap"


async def test_a_name_from_the_settings_file_is_asked_once_too():
    climbed(2)
    async with running(names=("Mum",)) as pilot:
        await shows(pilot, "Were the games so far yours?")
        await press(pilot, "w")
        await shows(pilot, "yours, Mum?")
        await press(pilot, "enter", "escape")
        await shows(pilot, "Who is playing?")


async def test_forgetting_asks_only_about_someone_with_progress_and_no_is_the_default():
    store(played(fresh(2, 1, QUICK, names=["Ann"])))
    async with running(place="people", names=("Ann", "Bne")) as pilot:
        await press(pilot, "5", "enter")
        assert "1 game" in text(pilot.app)
        await press(pilot, "down")
        await click(pilot, "Forget")
        assert [each.name for each in pilot.app.session.people.all() if each.name] == ["Ann"]
        await click(pilot, "Undo forget")
        await shows(pilot, "Back on the list: Bne.")


async def test_after_a_change_of_player_enter_does_not_continue_someone_elses_game():
    store(fresh(2, 1, QUICK, names=["Ann"]))
    async with running(names=("Ann", "Sam")) as pilot:
        assert pilot.app.screen.panel.entry.name == "continue"
        await press(pilot, "w", "down", "enter")
        assert "Ann: round 1" in text(pilot.app) and pilot.app.screen.panel.entry.name == "play"


async def test_a_name_that_is_cleared_is_refused():
    async with running(names=("Jo",), place="people") as pilot:
        await click(pilot, "Change…")
        await press(pilot, "backspace", "backspace", "enter")
        assert "cannot be empty" in text(pilot.app)
