"""The ladder and the daily deal on the full screen."""

from dataclasses import replace
from datetime import date

from ono99_tui.engine.record import Kind
from ono99_tui.engine.seats import LADDER, PERSON
from ono99_tui.table.line_up import take_seats
from tests.hosting import store
from tests.positions import NOON
from tests.ui.driving import click, press, record_of, running, text
from tests.ui.situations import about_to_win, climbed, ladder_game


def one_card_from_beating(opponent, **details):
    return replace(
        about_to_win(), seats=take_seats([PERSON, opponent], []), **{"kind": Kind.LADDER} | details
    )


async def test_only_open_rungs_can_be_chosen():
    climbed(2)
    async with running() as pilot:
        await click(pilot, "Ladder")
        await press(pilot, "right")
        await click(pilot, "Orla")
        assert "Play against Momo" in text(pilot.app)
        await click(pilot, "Pompom")
        await press(pilot, "right", "enter")
        record = record_of(pilot.app)
        assert (record.kind, record.seats[1].bot) == (Kind.LADDER, LADDER[1])


async def test_a_win_leads_to_the_next_rung():
    async with running(one_card_from_beating(LADDER[0])) as pilot:
        await press(pilot, "1")
        assert "Next on the ladder: Quack." in text(pilot.app)
        await press(pilot, "enter", "enter")
        assert record_of(pilot.app).seats[1].bot == LADDER[1]


async def test_a_win_with_a_hint_does_not_and_a_rematch_stays_on_the_ladder():
    async with running(one_card_from_beating(LADDER[0])) as pilot:
        await press(pilot, "h", "1")
        assert "A win with help does not climb" in text(pilot.app)
        await press(pilot, "enter")
        assert (record_of(pilot.app).kind, record_of(pilot.app).seats[1].bot) == (Kind.LADDER, LADDER[0])


async def test_the_top_has_an_ending():
    async with running(one_card_from_beating(LADDER[-1])) as pilot:
        await press(pilot, "1", "enter")
        assert "You beat all twelve" in text(pilot.app)


async def test_the_daily_deal_ends_with_a_line_on_the_clipboard():
    async with running(one_card_from_beating(LADDER[0], kind=Kind.DAILY, day=NOON.date())) as pilot:
        await press(pilot, "1")
        assert pilot.app.clipboard.startswith("O'NO 99 2026-05-17: 1st of 2 ●, ")
        assert pilot.app.clipboard in text(pilot.app)


async def test_the_menu_starts_todays_deal():
    async with running(names=("Ann",), offer_tutorial=False) as pilot:
        await click(pilot, "Daily deal")
        record = record_of(pilot.app)
        assert (record.day, record.seats[0].name) == (date.today(), "Ann")


async def test_two_wins_lead_to_the_next_level():
    store(ladder_game(LADDER[3], won=True, kind=Kind.ORDINARY, started=NOON.replace(hour=1)))
    async with running(one_card_from_beating(LADDER[3], kind=Kind.ORDINARY)) as pilot:
        await press(pilot, "1")
        await click(pilot, "Play hard")
        assert (record_of(pilot.app).seats[1].bot, pilot.app.preferences.settings.level) == (
            LADDER[6],
            "hard",
        )
