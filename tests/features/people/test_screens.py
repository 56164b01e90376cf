"""The list of people, and a person's form."""

import pytest

from tests.fixtures import stored_settings
from tests.hosting import store
from tests.positions import QUICK, fresh, played
from tests.ui.driving import click, press, record_of, running, text, until
from tests.ui.situations import FAMILY, climbed


async def shows(pilot, words):
    await until(lambda: words in text(pilot.app))


async def test_a_parent_and_a_child_with_sums_sit_down_in_eleven_presses_and_alone_is_one_more():
    keys = ["w", "4", "Mum", "enter", "4", "Kid", "down", "down", "down", "right", "enter", "enter", "enter"]
    assert sum(key[0].islower() or key.isdigit() for key in keys) == 11
    async with running() as pilot:
        for key in keys:
            await press(pilot, *(key if key.istitle() else [key]))
        assert [seat.name for seat in record_of(pilot.app).seats] == ["Mum", "Kid", "Bruno", "Pixel"]
        settings = pilot.app.session.settings
        assert [settings.for_person(name).sums for name in ("Mum", "Kid")] == [False, True]
        assert settings.face_of("Mum") != settings.face_of("Kid")
    async with running(**vars(stored_settings()[0]) | {"speed": "instant", "language": "en"}) as pilot:
        await press(pilot, "a")
        assert [seat.name for seat in record_of(pilot.app).seats] == ["Mum", "Kiki", "Bruno", "Pixel"]
        assert pilot.app.session.settings.known_people == ["Mum", "Kid"]


@pytest.mark.parametrize(("answer", "ladder"), [("enter", "Rung 3: Momo"), ("2", "How far will you get?")])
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
        await click(pilot, "Done")
        await click(pilot, "1 Yes")
        await shows(pilot, "3 games")
        await shows(pilot, "Undo rename")
        await click(pilot, "Undo rename")
        await shows(pilot, "1 game")


async def test_someone_is_picked_and_nobody_can_leave_the_table_empty():
    async with running(place="people", **FAMILY) as pilot:
        await press(pilot, "2", "down", "2")
        assert "Someone has to play" in text(pilot.app) and pilot.app.session.settings.seated == ("Ben",)
        await press(pilot, "up", "enter")
        assert pilot.app.session.settings.seated == ("Ann",)
        assert pilot.app.session.settings.face_of("Ben") == "cap"


async def test_a_name_from_the_settings_file_is_asked_once_too():
    climbed(2)
    async with running(names=("Mum",)) as pilot:
        await shows(pilot, "Were the games so far yours?")
        await press(pilot, "w")
        await shows(pilot, "yours, Mum?")
        await press(pilot, "2", "escape")
        await shows(pilot, "Who is playing?")
