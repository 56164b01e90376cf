"""Several people at one keyboard, on screen."""

import pytest

from ono99_tui.storage import history
from ono99_tui.storage.lesson_scores import note_score, scores_of
from tests.fixtures import stored_settings
from tests.positions import QUICK, stacked
from tests.ui.driving import asked, click, press, running, text
from tests.ui.situations import climbed, coach_has_looked, family_history, mid_game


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


async def test_the_last_person_still_in_keeps_the_keyboard():
    def ann_is_alone(view):
        return view.out == {1} and view.total < 30

    record = mid_game(3, ann_is_alone, rules=QUICK, names=("Ann", "Ben"))()
    async with running(record) as pilot:
        await press(pilot, "enter")
        view = asked(pilot.app)
        await press(pilot, str(view.hand.index(view.safe[0]) + 1))
        assert asked(pilot.app).move > view.move + 1


def an_unnamed_climb():
    climbed(2)
    note_score("", "mixed", 9)
    return [game.identity for game in history.summaries()]


@pytest.mark.parametrize(("answer", "rung", "name"), [("1", 3, "Mia"), ("2", 1, "")])
async def test_games_from_before_a_name_can_be_claimed_once(answer, rung, name):
    games = an_unnamed_climb()
    async with running() as pilot:
        await click(pilot, "You    ")
        await press(pilot, *"Mia")
        await click(pilot, "Ladder")
        assert "3 games were played here without a name" in text(pilot.app)
        await press(pilot, answer)
        assert f"Rung {rung} of 12" in text(pilot.app)
        await press(pilot, "escape")
        await click(pilot, "Ladder")
        assert f"Rung {rung} of 12" in text(pilot.app)
    assert [(game.identity, game.names) for game in history.summaries()] == [(id, (name,)) for id in games]
    assert scores_of("Mia") == ({"mixed": 9} if name else {})


def test_and_so_they_can_in_lines(command):
    an_unnamed_climb()
    assert "You have won 2 of 3" in command("stats", "--name", "you").out
    out = command("play", typed="set name Mia\nmine\nladder\nno\n").out
    assert "Was that you, Mia? To keep them, type mine." in out and "Next: Rung 3 of 12" in out
    assert "Only a name with no games" in command("play", typed="mine\n").out
