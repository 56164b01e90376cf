from dataclasses import replace

import pytest

from ono99_tui.features.coach.review import mistakes_by_move
from ono99_tui.features.past_games.replay_screen import open_replay
from ono99_tui.features.past_games.timeline import Timeline
from tests.hosting import store
from tests.positions import QUICK, fresh, played
from tests.tui.driving import click, press, record_of, running, text
from tests.tui.situations import a_daily_deal, coach_has_looked, mid_game, replay


async def test_a_replay_of_bots_jumps_between_mistakes_and_gives_hints():
    record = played(fresh(3, 2, QUICK, names=()), choose=lambda view: (view.safe or view.legal)[0])
    first, second, *_ = mistakes_by_move(record).values()
    async with running(start=lambda app: app.run_route(open_replay, record)) as pilot:
        await coach_has_looked(pilot)
        feed = pilot.app.screen.feed
        await press(pilot, "n", "n")
        assert feed.scene.view(feed.holder) == second.view and "Mistake 2 of" in text(pilot.app)
        await press(pilot, "p", "h")
        assert feed.scene.view(feed.holder) == first.view and "BEST" in text(pilot.app)
        await press(pilot, "right")
        assert "BEST" not in text(pilot.app)


async def test_the_step_of_a_mistake_says_so_and_leads_back_to_the_choice():
    record = played(fresh(2, 4, QUICK), choose=lambda view: (view.safe or view.legal)[0])
    step = Timeline(record).step_before[max(mistakes_by_move(record))] + 1
    async with running(start=lambda app: app.run_route(open_replay, record, step)) as pilot:
        await coach_has_looked(pilot)
        assert f"Step {step} of" in text(pilot.app) and "That was a mistake. Press ←" in text(pilot.app)
        await press(pilot, "left")
        assert "about to play" in text(pilot.app)


async def test_deleting_a_game_asks_first():
    path = store(mid_game(4)())
    async with running() as pilot:
        await click(pilot, "Album")
        await click(pilot, "Games    S")
        await press(pilot, "3", "enter")
        assert path.exists()
        await press(pilot, "3", "2")
        assert not path.exists()
        assert "No games yet" in text(pilot.app)


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_the_list_says_against_whom_which_day_and_a_hosted_games_deal(size):
    a_daily_deal()
    hosted = played(fresh(2, 2**64 - 1, QUICK, ["", "Ben"]))
    store(replace(hosted, kind="hosted", remote=frozenset([1]), ended=hosted.started.replace(year=2027)))
    async with running(place="games", size=size) as pilot:
        assert "You against Ben" in text(pilot.app) and f"Deal {2**64 - 1}" in text(pilot.app)
        await press(pilot, "down")
        assert "You against Pixel, Sultan" in text(pilot.app) and "daily 2026-05-17" in text(pilot.app)


async def test_a_deal_from_the_history_can_be_played_again():
    record = played(fresh(3, 77, QUICK))
    store(record)
    async with running() as pilot:
        await click(pilot, "Album")
        await click(pilot, "Games    S")
        await click(pilot, "Play this deal")
        assert record_of(pilot.app).shuffles[0] == record.shuffles[0]
        assert record_of(pilot.app).kind == "practice"


async def test_bots_play_for_the_friends_when_their_deal_is_played_again():
    store(replace(played(fresh(3, 77, QUICK, names=("", "Remy"))), kind="hosted", remote=frozenset({1})))
    async with running(place="games") as pilot:
        await click(pilot, "Play this deal")
        assert record_of(pilot.app).own_seats == (0,) and not pilot.app.session.people.find("Remy")


async def test_a_replay_steps_both_ways_jumps_by_round_and_turns_hands_up():
    async with running(start=replay) as pilot:
        feed = pilot.app.screen.feed
        await press(pilot, "right", "right")
        after_two = feed.scene
        await press(pilot, "right", "left")
        assert feed.scene == after_two
        assert [any(hand) for hand in feed.scene.hands] == [True, False, False, False, False]
        await press(pilot, "down", "down", "up", "f")
        assert (feed.scene.round, feed.scene.total, all(map(all, feed.scene.hands))) == (2, 0, True)
        await press(pilot, "end", "right")
        assert feed.scene.winner is not None


@pytest.mark.parametrize("finished", [False, True])
async def test_each_press_on_a_damaged_game_gets_an_answer(home, finished):
    store(played(fresh(2, rules=QUICK)) if finished else fresh())
    async with running(place="games") as pilot:
        next(home.glob("*/*.json")).write_text("{")
        await press(pilot, "enter", "enter")
        assert ["cut short" in each.message for each in pilot.app._notifications] == [True, True]
