"""The card that opens a match, and the result."""

import asyncio
from dataclasses import replace

import pytest

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import PERSON
from ono99_tui.host.seating import take_seats
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.screens.match_card import MatchCard
from tests.hosting import store
from tests.positions import QUICK, fresh, played
from tests.tui.driving import asked, make_app, press, record_of, running, text, until
from tests.tui.situations import ladder_game, last_two_of_eight, one_card_from_beating


def a_new_duel():
    """The person starts."""
    games = (replace(fresh(2, seed), seats=take_seats([PERSON, CAST[8]])) for seed in range(9))
    return next(game for game in games if game.game().turn.seat == 0)


@pytest.fixture
def card_stays(monkeypatch):
    monkeypatch.setattr("ono99_tui.tui.screens.game._CARD_SECONDS", 3600)


@pytest.mark.parametrize("key", ["1", "x", None])
async def test_any_key_or_a_click_skips_the_card_and_plays_nothing(key, card_stays):
    store(ladder_game(CAST[8], won=False))
    async with running(a_new_duel(), speed="normal") as pilot:
        await until(lambda: "Rocco leads 1-0." in text(pilot.app))
        pilot.app.session.preferences.change(speed="instant")
        await (pilot.press(key) if key else pilot.click(offset=(30, 19)))
        await until(lambda: asked(pilot.app))
        assert not record_of(pilot.app).plays


async def test_the_card_goes_by_itself_and_play_never_waits_for_the_history(monkeypatch):
    monkeypatch.setattr("ono99_tui.tui.screens.game._CARD_SECONDS", 0.01)
    monkeypatch.setattr(Session, "history", lambda _session: asyncio.Future())
    shown = []
    monkeypatch.setattr(MatchCard, "act_on", lambda card, name: (shown.append(name), card.dismiss(name)))
    async with make_app(a_new_duel(), speed="fast").run_test() as pilot:
        await until(lambda: asked(pilot.app))
    assert shown


@pytest.mark.parametrize(("continued", "speed"), [(True, "fast"), (False, "instant")])
async def test_no_card_for_a_continued_game_or_at_instant_speed(continued, speed, card_stays):
    record = played(a_new_duel(), until=lambda view: True) if continued else a_new_duel()
    async with running(record, speed=speed) as pilot:
        assert isinstance(pilot.app.screen, GameScreen)


async def test_the_result_has_the_beaten_characters_words_and_the_stars():
    async with running(one_card_from_beating(CAST[-1]), sums=True) as pilot:
        await press(pilot, "1", "9", "enter", "9", "9", "enter")
        for words in ("best of them all", "I counted every card", "You lead Orla 1-0.", "earned 1 star!"):
            assert words in text(pilot.app)


async def test_a_result_of_eight_fits_with_its_portrait_and_last_word():
    record = replace(last_two_of_eight(), seats=take_seats([PERSON, *CAST[:7]]))
    async with running(record) as pilot:
        await press(pilot, "1", "enter")
        assert "The cat got the cream." in text(pilot.app) and "Pixel leads 1-0." in text(pilot.app)
        assert pilot.app.screen.query_one("Podium").size.height >= 10
        assert not pilot.app.screen.panel.show_vertical_scrollbar


@pytest.mark.parametrize("kind", ["hosted", "ladder"])
async def test_only_a_hosted_result_leaves_out_the_deal(kind):
    record = replace(played(fresh(2, 4321, QUICK)), kind=kind)
    async with running(start=lambda app: (app.open_menu(), app.go(record))) as pilot:
        assert "Game over" in text(pilot.app) and ("4321" in text(pilot.app)) == (kind != "hosted")
