"""Hints, the tutor, the review, the tutorial and sums mode, on screen."""

import re

import pytest

from ono99_tui.coach.review import mistakes_by_move
from ono99_tui.engine import Card, events
from tests.fixtures import stored_settings
from tests.hosting import saved_records
from tests.positions import QUICK, fresh, played, stacked
from tests.ui.driving import asked, click, press, running, text
from tests.ui.situations import a_good_hand, a_tempting_99, about_to_win, coach_has_looked, review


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


async def test_a_replay_of_bots_jumps_between_mistakes_and_gives_hints():
    record = played(fresh(3, 2, QUICK, names=()), choose=lambda view: (view.safe or view.legal)[0])
    first, second, *_ = mistakes_by_move(record).values()
    async with running(start=lambda app: app.replay(record)) as pilot:
        await coach_has_looked(pilot)
        feed = pilot.app.screen.feed
        await press(pilot, "n", "n")
        assert feed.scene.view(feed.holder) == second.view and "Mistake 2 of" in text(pilot.app)
        await press(pilot, "p", "h")
        assert feed.scene.view(feed.holder) == first.view and "BEST" in text(pilot.app)
        await press(pilot, "right")
        assert "BEST" not in text(pilot.app)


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
        assert "New here?" not in text(pilot.app) and "Ladder" in text(pilot.app)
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
        assert [play.slot for play in pilot.app.club.last_host.record.plays if play.seat == 0] == [0, 1, 2, 3]


async def test_the_language_changes_from_the_menu():
    async with running() as pilot:
        await click(pilot, "Settings")
        await click(pilot, "Nederlands")
        await pilot.pause()
        assert "Snelheid" in text(pilot.app)
        await press(pilot, "escape")
        assert "Spelen" in text(pilot.app)
    assert stored_settings()[0].language == "nl"
