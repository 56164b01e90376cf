"""Hints, the tutor, the review, the tutorial and sums mode, on screen."""

import re

import pytest

from ono99_tui.coach.judge import rank
from ono99_tui.engine import Card, events
from ono99_tui.ui.screens.review import ReviewDialog
from tests.fixtures import stored_settings
from tests.hosting import saved_records
from tests.positions import stacked
from tests.ui.driving import asked, click, press, running, text
from tests.ui.situations import a_good_hand, a_tempting_99, about_to_win, review


def saved_record():
    return saved_records()[0]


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
        await press(pilot, "1", "2")
        assert "Chance of winning" in text(pilot.app)
        await press(pilot, "escape")
        assert "You win!" in text(pilot.app)


async def test_a_mistake_can_be_retried_without_seeing_other_hands():
    async with running(start=review) as pilot:
        view, played, _ranking = pilot.app.screen.mistakes[0]
        await click(pilot, "1 Retry")
        assert (asked(pilot.app), pilot.app.screen.table.feed.scene.hands) == (view, (view.hand, (None,) * 4))
        await press(pilot, str(view.hand.index(played) + 1))
        assert "Try again" in text(pilot.app)
        await press(pilot, str(view.hand.index(rank(view).best) + 1))
        assert "coach's choice too" in text(pilot.app)
        await press(pilot, "escape")
        assert isinstance(pilot.app.screen, ReviewDialog)


async def test_the_tutorial_covers_every_kind_of_card_and_stores_no_game(home):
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
        await press(pilot, "2")
        assert "New here?" not in text(pilot.app) and "Learn to play" in text(pilot.app)
    assert (stored_settings()[0].offer_tutorial, list(home.rglob("*.json"))) == (False, [])


async def test_sums_mode_hides_totals_and_a_wrong_sum_costs_nothing():
    async with running(stacked(["10 9 8 7", "5 5 6 6"], "2 2"), sums=True) as pilot:
        assert text(pilot.app).count("→ ?") == 4
        await press(pilot, "1", "enter", "9", "backspace", "8", "enter")
        assert "0 + 10 makes 10" in text(pilot.app)
        await press(pilot, "enter")
        assert (asked(pilot.app).total, asked(pilot.app).tokens) == (16, (3, 3))


@pytest.mark.parametrize("typed", ["10", "&à"])
async def test_the_praise_for_a_right_sum_goes_by_itself(typed, monkeypatch):
    async with running(stacked(["10 9 8 7", "5 5 6 6"], "2 2"), sums=True, number_row="azerty") as pilot:
        said = []
        monkeypatch.setattr(pilot.app.screen.table.prompt, "say", lambda words, ink="": said.append(words))
        await press(pilot, "1", *typed, "enter")
        assert "10 is right. Well done!" in said and asked(pilot.app).total == 16


async def test_azerty_plays_without_shift():
    async with running(stacked(["2 3 4 5", "6 6 6 7"], "8 8 8 9 9 9"), number_row="azerty") as pilot:
        await press(pilot, "&", "é", '"', "'")
        assert [play.slot for play in pilot.app.club.host.record.plays if play.seat == 0] == [0, 1, 2, 3]


async def test_the_language_changes_from_the_menu():
    async with running() as pilot:
        await click(pilot, "Settings")
        await click(pilot, "Nederlands")
        await pilot.pause()
        assert "Snelheid" in text(pilot.app)
        await press(pilot, "escape")
        assert "Spelen" in text(pilot.app)
    assert stored_settings()[0].language == "nl"
