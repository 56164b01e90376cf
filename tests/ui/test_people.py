"""Several people at one keyboard, on screen."""

from tests.fixtures import stored_settings
from tests.positions import stacked
from tests.ui.driving import asked, click, press, running, text
from tests.ui.situations import coach_has_looked, family_history


async def test_statistics_open_on_the_named_person_and_switch_by_key_and_mouse():
    family_history()
    async with running(place="statistics", names=("BEN",)) as pilot:
        await coach_has_looked(pilot)
        assert "Ben has won 2 of 12" in text(pilot.app) and "play 8 more games" in text(pilot.app)
        await press(pilot, "right")
        await coach_has_looked(pilot)
        assert "Ann has won" in text(pilot.app) and "Yes, you are!" in text(pilot.app)
        await click(pilot, "Zoë    B")
        await coach_has_looked(pilot)
        assert "Zoë has won" in text(pilot.app)


async def test_sums_can_be_set_for_one_person():
    async with running(place="settings", names=("Ann", "Ben")) as pilot:
        await click(pilot, "Ben")
        await press(pilot, "down", "down", "left")
    settings = stored_settings()[0]
    assert (settings.sums, settings.sums_for) == (False, ("Ben",))


async def test_open_hands_turn_the_table_with_no_hand_over():
    record = stacked(["2 2 2 3", "9 9 9 8", "7 7 7 6"], "4 4 4", names=["Ann", "Ben"])
    async with running(record, open_hands=True) as pilot:
        feed = pilot.app.screen.table.feed
        await press(pilot, "1")
        assert asked(pilot.app).seat == feed.holder == 1
        assert [any(hand) for hand in feed.scene.hands] == [True, True, False]
