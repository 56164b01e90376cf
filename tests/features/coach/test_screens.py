import re

import pytest

from tests.hosting import saved_record
from tests.tui.driving import asked, click, press, running, text
from tests.tui.situations import a_good_hand, a_tempting_99, about_to_win, review


async def test_a_hint_ranks_every_card_and_marks_the_game():
    async with running(a_good_hand()) as pilot:
        await press(pilot, "h")
        *others, (word, best) = re.findall(r"(BEST )?(\d+)%", text(pilot.app))
        assert (len(others), word) == (3, "BEST ") and all(int(each) <= int(best) for _, each in others)
        assert f"Best: key {pilot.app.screen.table.hand.selected + 1}." in text(pilot.app)
        assert re.search(r"\d+ (beats|or) \d+: ", text(pilot.app))
    assert saved_record().helped


@pytest.mark.parametrize("tutor", [True, False])
async def test_only_the_tutor_asks_before_a_big_mistake(tutor):
    async with running(a_tempting_99(), tutor=tutor) as pilot:
        await press(pilot, "1")
        assert ("Sure? Press 1 again" in text(pilot.app), asked(pilot.app).move == 0) == (tutor, tutor)
        await press(pilot, *["1"] * tutor)
        assert asked(pilot.app).move == 2
    assert saved_record().helped == ({0} if tutor else set())


async def test_the_standings_lead_to_a_review_and_back():
    async with running(about_to_win()) as pilot:
        await press(pilot, "1", "v")
        assert "Your chance of winning" in text(pilot.app)
        await press(pilot, "escape")
        assert "You win!" in text(pilot.app)


async def test_the_review_keeps_each_answer_until_it_is_asked_for():
    async with running(start=review) as pilot:
        selection = pilot.app.screen.selection
        await press(pilot, "down", "h")
        assert selection.index == 1 and re.search(r"better \d+%", text(pilot.app))
        await click(pilot, " C ")
        assert selection.index == 2 and "Can you find it?" in text(pilot.app)
        assert not re.search(r"better \d+%", text(pilot.app))


async def test_a_mistake_is_tried_blind_and_played_out(home):
    async with running(start=review) as pilot:
        dialog = pilot.app.screen
        view, card, ranking = dialog.selection.mistake.decision
        await press(pilot, "enter", "h")
        assert (asked(pilot.app), pilot.app.screen.table.feed.scene.hands) == (view, (view.hand, (None,) * 4))
        await press(pilot, str(view.hand.index(card) + 1))
        assert "There is a better card" in text(pilot.app) and "%" not in text(pilot.app)
        await press(pilot, str(view.hand.index(ranking.best) + 1))
        assert "coach's choice too" in text(pilot.app) and "BEST" in text(pilot.app)
        while "real game" not in text(pilot.app):
            await press(pilot, "enter")
        await press(pilot, "enter")
        assert pilot.app.screen is dialog and re.search(r"better \d+%", text(pilot.app))
    assert not list(home.rglob("*.json"))
