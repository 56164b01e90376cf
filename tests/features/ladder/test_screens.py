"""The ladder and the daily deal on the full screen."""

from ono99_tui.characters.cast import CAST
from tests.tui.driving import click, press, record_of, running, text
from tests.tui.situations import climbed, one_card_from_beating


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
        assert (record.kind, record.seats[1].bot) == ("ladder", CAST[1])


async def test_a_win_leads_to_the_next_rung():
    async with running(one_card_from_beating(CAST[0])) as pilot:
        await press(pilot, "1")
        assert "Next on the ladder: Quack." in text(pilot.app)
        await press(pilot, "enter", "enter")
        assert record_of(pilot.app).seats[1].bot == CAST[1]


async def test_a_win_with_a_hint_does_not_and_a_rematch_stays_on_the_ladder():
    async with running(one_card_from_beating(CAST[0])) as pilot:
        await press(pilot, "h", "h", "1")
        assert "A win with help earns no rung" in text(pilot.app)
        await press(pilot, "enter")
        assert (record_of(pilot.app).kind, record_of(pilot.app).seats[1].bot) == ("ladder", CAST[0])


async def test_the_top_has_an_ending():
    async with running(one_card_from_beating(CAST[-1])) as pilot:
        await press(pilot, "1", "enter")
        assert "You beat all twelve" in text(pilot.app)
