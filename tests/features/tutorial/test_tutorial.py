import pytest

from ono99_tui.engine import Card, events
from tests.fixtures import stored_settings
from tests.tui.driving import click, press, record_of, running, text


async def test_the_tutorial_covers_every_kind_of_card_and_leads_to_the_first_duel(home):
    async with running() as pilot:
        await click(pilot, "Learn to play")
        await press(pilot, "enter", "4")
        assert "Not that one yet" in text(pilot.app)
        story = pilot.app.screen.table.feed.story
        await press(pilot, *"12342")
        plays = [(event.seat == 0, event.card) for event, _words in story if isinstance(event, events.Played)]
        assert [card for mine, card in plays if mine] == ["7", "reverse", "10", "hold", "-10"]
        assert {(False, Card.DOUBLE), (False, Card.NINETY_NINE)} < set(plays)
        assert "That costs Pompom a token" in text(pilot.app)
        await press(pilot, "enter")
        assert (record_of(pilot.app).kind, record_of(pilot.app).seats[1].name) == ("ladder", "Pompom")
        await press(pilot, "escape")
        assert "New here?" not in text(pilot.app) and "Ladder" in text(pilot.app)
    assert (stored_settings()[0].offer_tutorial, len(list(home.rglob("*.json")))) == (False, 1)


@pytest.mark.parametrize("arguments", [(), ("play",), ("ladder",)])
def test_line_mode_stops_offering_it_once_a_game_has_been_started(command, arguments):
    assert ["New here?" in command(*arguments).out for _ in range(2)] == [True, False]
