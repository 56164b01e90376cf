"""Hints, the tutor, the review, the tutorial and sums mode, on screen."""

import pytest

from ono99_tui.app.choosing import Sum
from ono99_tui.engine import Card, View
from ono99_tui.tui.keys import key_name
from tests.fixtures import stored_settings
from tests.positions import stacked
from tests.tui.driving import asked, click, press, running, text


async def test_sums_mode_hides_totals_and_a_wrong_sum_costs_nothing():
    async with running(stacked(["10 9 8 7", "5 5 6 6"], "2 2"), sums=True) as pilot:
        assert text(pilot.app).count("→ ?") == 4
        await press(pilot, "1", "enter", "9", "backspace", "8", "enter")
        assert "It is not 8" in text(pilot.app) and "makes 10" not in text(pilot.app)
        await press(pilot, "9", "enter")
        assert "0 + 10 makes 10" in text(pilot.app)
        await press(pilot, "enter")
        assert (asked(pilot.app).total, asked(pilot.app).tokens) == (16, (3, 3))


@pytest.mark.parametrize("typed", ["10", "&à"])
async def test_the_praise_for_a_right_sum_goes_by_itself(typed, monkeypatch):
    async with running(stacked(["10 9 8 7", "5 5 6 6"], "2 2"), sums=True, number_row="azerty") as pilot:
        said = []
        monkeypatch.setattr(pilot.app.screen.table.prompt, "say", lambda words, ink="": said.append(words))
        await press(pilot, "1", *typed, "enter")
        assert "★ 10 is right. Well done! That is 1 star." in said and asked(pilot.app).total == 16


def test_a_total_that_stops_at_zero_is_not_asked_for_as_a_sum():
    questions = [
        Sum(View.of("-10 2 3 4", total=total, rules="2022"), Card.MINUS_TEN, 0).question for total in (4, 14)
    ]
    assert questions == ["What is the total after the -10?", "How much is 14 - 10?"]


async def test_the_key_bar_follows_a_change_of_the_number_row():
    async with running() as pilot:
        assert key_name("faster", pilot.app.keymap) == "+"
        pilot.app.session.preferences.change(number_row="czech")
        assert key_name("faster", pilot.app.keymap) == "="


async def test_azerty_plays_without_shift():
    async with running(stacked(["2 3 4 5", "6 6 6 7"], "8 8 8 9 9 9"), number_row="azerty") as pilot:
        await press(pilot, "&", "é", '"', "'")
        assert [play.slot for play in pilot.app.session.games.last_host.record.plays if play.seat == 0] == [
            0,
            1,
            2,
            3,
        ]


async def test_the_language_changes_from_the_menu():
    async with running() as pilot:
        await click(pilot, "Settings")
        await click(pilot, "Nederlands")
        await pilot.pause()
        assert "Snelheid" in text(pilot.app)
        await press(pilot, "escape")
        assert "Spelen" in text(pilot.app)
    assert stored_settings()[0].language == "nl"
