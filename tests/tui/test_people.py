"""Several people at one keyboard, on screen."""

from tests.positions import QUICK, stacked
from tests.tui.driving import asked, press, running
from tests.tui.situations import mid_game


async def test_open_hands_turn_the_table_with_no_hand_over():
    record = stacked(["2 2 2 3", "9 9 9 8", "7 7 7 6"], "4 4 4", names=["Ann", "Ben"])
    async with running(record, open_hands=True) as pilot:
        feed = pilot.app.screen.table.feed
        await press(pilot, "1")
        assert asked(pilot.app).seat == feed.holder == 1
        assert [any(hand) for hand in feed.scene.hands] == [True, True, False]


async def test_the_last_person_still_in_keeps_the_keyboard():
    def ann_is_alone(view):
        return view.out == {1} and view.total < 30

    record = mid_game(3, ann_is_alone, rules=QUICK, names=("Ann", "Ben"))()
    async with running(record) as pilot:
        await press(pilot, "enter")
        view = asked(pilot.app)
        await press(pilot, str(view.hand.index(view.safe[0]) + 1))
        assert asked(pilot.app).move > view.move + 1
