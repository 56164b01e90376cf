"""How the table treats the player."""

import asyncio

import pytest
from rich.cells import cell_len
from textual import events

from ono99_tui.engine.rules import EDITIONS
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.tui.keys import RepeatGuard, Verdict
from ono99_tui.tui.screens.standings import StandingsDialog
from ono99_tui.tui.screens.table import Note
from tests.positions import QUICK, fresh, stacked
from tests.tui.driving import asked, lines, make_app, press, resize, running, settled, text, until
from tests.tui.situations import SITUATIONS, about_to_lose, about_to_win, odd_names


def moves(app):
    return len(app.session.games.last_host.record.plays)


async def test_no_card_is_preselected():
    async with running(stacked(["2 3 4 5", "6 7 8 9"])) as pilot:
        await press(pilot, "enter")
        assert moves(pilot.app) == 0
        assert "The 2 takes the total to 2." in text(pilot.app)
        await press(pilot, "enter")
        assert (moves(pilot.app), pilot.app.screen.table.hand.selected) == (2, None)


async def test_a_key_from_before_the_prompt_is_dropped():
    early = events.Key("1", "1")
    async with running(stacked(["2 3 4 5", "6 7 8 9"])) as pilot:
        pilot.app.post_message(early)
        await press(pilot, "right")
        assert moves(pilot.app) == 0


@pytest.mark.parametrize(
    ("times", "verdicts"),
    [
        ([5, 5.5, 5.53, 5.56, 5.59], "PRESSED UNSURE HELD HELD HELD"),  # held down
        ([5, 5.4, 5.8], "PRESSED UNSURE UNSURE"),  # tapped
        ([5, 5.03, 5.06, 8], "PRESSED UNSURE HELD PRESSED"),  # held, let go, pressed
    ],
)
def test_the_repeat_guard(times, verdicts):
    guard = RepeatGuard()
    assert [guard.judge("1", time) for time in times] == [Verdict[name] for name in verdicts.split()]


async def test_a_key_that_is_tapped_again_counts():
    async with running(stacked(["2 3 4 5", "6 7 8 9"], "2 6 2 6")) as pilot:
        pilot.app._guard.FIRST_REPEAT = 1000
        await press(pilot, "1", "1")
        await until(lambda: moves(pilot.app) == 4)
        assert pilot.app.session.games.last_host.record.game().total == 2 + 9 + 2 + 8


async def test_a_needless_bust_asks_once():
    async with running(SITUATIONS["sure"].record()) as pilot:
        await press(pilot, "1", "2")
        assert "That card busts" in text(pilot.app)
        await press(pilot, "4")
        assert moves(pilot.app) == 2
        await press(pilot, "4")
        assert "99 + 9 = 108. That costs you a token." in text(pilot.app)


@pytest.mark.parametrize("key", ["1", "enter"])
async def test_with_no_safe_card_it_says_so_and_enter_will_do(key):
    async with running(about_to_lose()) as pilot:
        await press(pilot, "h")
        assert "No card is safe" in text(pilot.app) and "%" not in text(pilot.app)
        await press(pilot, key)
        assert "99 + 8 = 107. No safe card. You are out." in text(pilot.app)
        assert not pilot.app.session.games.last_host.record.helped


async def test_a_card_that_may_not_be_played_says_why():
    async with running(stacked(["99 1 2 3", "4 5 6 7"], rules=EDITIONS["2022"])) as pilot:
        await press(pilot, "1", "1")
        assert moves(pilot.app) == 0
        assert "must stay at 98 or under" in text(pilot.app)


async def test_speed_changes_in_play():
    async with running(stacked(["2 3 4 5", "6 7 8 9"])) as pilot:
        await press(pilot, "minus", "minus", "minus", "minus", "plus")
        assert pilot.app.session.settings.speed == "normal"
        assert "+/- normal" in text(pilot.app)


@pytest.mark.parametrize("keys", [["1"], ["2", "s"]])
async def test_once_everyone_is_out_the_rest_can_be_skipped(keys, monkeypatch):
    situation = SITUATIONS["only_bots"]
    async with situation.app().run_test() as pilot:
        await situation.reach(pilot)
        pilot.app.session.preferences.change(speed="normal")
        monkeypatch.setitem(TEMPO, "normal", 2)
        for key in keys:
            await pilot.press(key)
            await until(lambda: not isinstance(pilot.app.screen, Note))
        await until(lambda: isinstance(pilot.app.screen, StandingsDialog))
        assert pilot.app.screen.record.progress.winner is not None


async def test_a_small_window_says_what_it_needs_and_play_waits():
    async with running(stacked(["2 3 4 5", "6 7 8 9"])) as pilot:
        await resize(pilot, (39, 20))
        await pilot.press("1")
        assert all(size in text(pilot.app) for size in ("40×12", "39×20"))
        assert moves(pilot.app) == 0
        await resize(pilot, (140, 36))
        await press(pilot, "1")
        assert moves(pilot.app) == 2
        assert "Round 1 ─" in text(pilot.app)  # the side log has appeared


async def test_bots_wait_while_the_window_is_too_small():
    async with running(stacked(["2 3 4 5", "6 7 8 9"])) as pilot:
        screen = pilot.app.screen
        await resize(pilot, (40, 10))
        screen.table.hand.action_pick(0)
        await until(lambda: moves(pilot.app) == 1)
        await pilot.pause()
        assert moves(pilot.app) == 1
        await resize(pilot, (80, 24))
        assert moves(pilot.app) == 2


async def test_names_are_shown_as_typed_and_keep_the_borders_straight():
    async with running(odd_names()) as pilot:
        screen = text(pilot.app)
        assert all(name in screen for name in ("[bold]x", "[/]", "Zoë", "李雷", "a[31mb", "Wolfeschleg…"))
        assert "\x1b" not in screen
        assert {cell_len(line) for line in lines(pilot.app)} == {80}


async def test_markup_in_a_name_is_safe_in_every_dialog():
    async with running(stacked(["99 10 10 9", "5 5 6 6"], "8", QUICK, names=["[/]", "[b]x"])) as pilot:
        for key, shown in zip(
            ["enter", "1"] * 2 + ["enter"], ["[/]", "[/]", "[b]x", "[b]x", "[b]x is out"], strict=True
        ):
            assert shown in text(pilot.app)
            await press(pilot, key)
        assert "[/] wins!" in text(pilot.app)


async def test_a_shared_keyboard_shows_a_hand_only_to_its_owner():
    async with running(fresh(3, 5, QUICK, names=["Ann", "Ben"]), size=(200, 50)) as pilot:
        screen, seen = pilot.app.screen_stack[1], []

        def watch(beat):
            scene = screen.table.feed.scene
            if scene.in_play:
                seen.append({seat for seat, hand in enumerate(scene.hands) if any(hand)})

        screen.table.feed.subscribe(watch)
        for _ in range(6):
            assert "Pass the keyboard" in text(pilot.app)
            assert not any(map(any, screen.table.feed.scene.hands))
            seen.clear()
            await press(pilot, "enter")
            view = asked(pilot.app)
            assert [seat.area for seat in screen.table.seats] == screen.table.plan.seats, "no seat moves"
            name = screen.table.feed.narrator.names[view.seat]
            assert any(line.count(f" {name} ") >= 4 for line in text(pilot.app).splitlines()), "on each card"
            while (now := asked(pilot.app)) and now.seat == view.seat:
                assert screen.table.feed.scene.hands[view.seat] == now.hand
                await press(pilot, str(now.hand.index(min(now.safe, key=now.total_after)) + 1))
            assert set().union(*seen) == {view.seat}


async def test_a_stray_key_does_not_turn_up_the_next_players_hand():
    async with running(stacked(["2 3 4 5", "6 7 8 9"], names=["Ann", "Ben"])) as pilot:
        await press(pilot, "enter", "1", "1", "2")
        assert "Pass the keyboard to Ben" in text(pilot.app)
        note, plan = pilot.app.screen.query_one(".panel").region, pilot.app.screen_stack[1].table.plan
        assert note.contains_region(plan.hand) and not note.overlaps(plan.middle)
        await press(pilot, "escape")
        assert "Continue" in text(pilot.app)


@pytest.mark.parametrize(("glance", "stays"), [(1000, True), (0, False)])
async def test_a_card_key_presses_no_button_of_a_result_that_has_only_just_come(monkeypatch, glance, stays):
    monkeypatch.setattr("ono99_tui.tui.widgets.base._GLANCE_SECONDS", glance)
    async with running(about_to_win()) as pilot:
        await press(pilot, "1")
        await until(lambda: isinstance(pilot.app.screen, StandingsDialog))
        await settled(pilot)
        await press(pilot, "1")
        assert ("Game over" in text(pilot.app)) is stays


async def test_a_double_click_does_not_answer_its_own_question():
    async with running(SITUATIONS["sure"].record()) as pilot:
        await press(pilot, "1")
        await pilot.double_click(offset=(33, 17))
        assert ("Sure?" in text(pilot.app), moves(pilot.app)) == (True, 2)


def test_tasks_wait_their_turn_on_every_python(monkeypatch):
    async def leave(pilot):
        pilot.app.exit(asyncio.get_running_loop().get_task_factory() is None)

    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    assert asyncio.run(make_app().run_async(headless=True, auto_pilot=leave))
