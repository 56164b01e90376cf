"""The menu, and what it leads to."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import chain

import pytest

from ono99_tui.app.menu import home_menu
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.storage import saves
from ono99_tui.storage.summary import summarise
from tests.fixtures import stored_settings
from tests.hosting import person, store
from tests.positions import NOON, QUICK, cards, fresh, played, stacked
from tests.tui.driving import asked, click, make_app, press, record_of, running, text, until
from tests.tui.situations import FAMILY, a_daily_deal, climbed, mid_game, some_puzzles


async def test_the_menu_sets_the_table_and_remembers_it():
    async with running() as pilot:
        await press(pilot, "right")
        assert "watches the discards" in text(pilot.app)
        await press(pilot, "n", "2", "enter", "w", "3", *"q1&", "enter", "escape", "p")
        assert record_of(pilot.app).seats == (person("q1&").seat, Seat("Ziggy", "cast:ziggy"))
    settings, complaints = stored_settings()
    assert (settings.seats, settings.names, complaints) == ((PERSON, "cast:ziggy"), ("q1&",), [])
    assert settings.speed == "normal"  # this run's speed was not chosen in the menu, so it is not kept


async def test_the_menu_sets_the_length_and_says_how_long_it_takes():
    async with running(speed="normal") as pilot:
        assert "4 players, about 7 minutes" in text(pilot.app)
        await press(pilot, "n", "down", "0")
        assert "quick, about 1 minute" in text(pilot.app) and "One bust and you are out." in text(pilot.app)
        pilot.app.session.preferences.change(speed="instant")
        await press(pilot, "right", "enter", "p")
        assert record_of(pilot.app).rules.tokens == 1
    assert stored_settings()[0].tokens == 1


async def test_other_lengths_are_shown_as_they_are():
    async with running(place="seats", tokens=5) as pilot:
        assert "[5 tokens, about 6 minutes]" in text(pilot.app)
    async with running(place="seats", rules="2022") as pilot:
        await click(pilot, "one deal")
        await press(pilot, "right", "1")
        assert pilot.app.session.settings.tokens == 3  # kept for the other editions


async def test_reduced_motion_is_a_setting():
    async with running(place="settings") as pilot:
        await press(pilot, "down", "right")
    assert stored_settings()[0].reduced_motion


async def test_help_counts_the_cards():
    async with running(place="help") as pilot:
        shown = " ".join(text(pilot.app).split())
        assert all(words in shown for words in ("54 cards", "24× 2-9", "10× 10", "6× REVERSE", "2× DOUBLE"))


async def test_a_key_that_arrives_while_the_table_is_being_built_is_harmless():
    async with running() as pilot:
        pilot.app.go(pilot.app.session.games.host_record(fresh()))
        await press(pilot, "minus", "right")
        assert asked(pilot.app)


async def test_a_seat_takes_a_bot_or_a_person_who_is_known_and_not_yet_seated():
    async with running(names=("Ann", "Ben", "Cas")) as pilot:
        await click(pilot, "change")
        await press(pilot, "3", *["down"] * 4, "2", "down", "3", "enter")
        await click(pilot, "Play  ")
        assert record_of(pilot.app).seats == (
            person("Ann").seat,
            person("Cas").seat,
            Seat("Pompom", "cast:pompom"),
        )
        assert [each.name for each in pilot.app.session.people.all() if each.name] == ["Ann", "Ben", "Cas"]


async def test_a_twist_is_chosen_under_rules_and_waits_for_the_standard_edition():
    async with running(place="rules") as pilot:
        await press(pilot, "down", "right")
        assert "Eight -10s and eight Double Plays." in text(pilot.app)
        await press(pilot, "up", "right")
        assert not pilot.app.session.settings.table_rules.twist
        await press(pilot, "left", "escape", "p")
        assert record_of(pilot.app).rules.twist == "bounce"


async def test_a_twist_that_seats_too_few_does_not_come_back_with_the_standard_edition():
    async with running(
        place="rules", rules="1980", twist="small-deck", seats=(PERSON, *["easy"] * 5)
    ) as pilot:
        await press(pilot, "left", "escape", "p")
        assert (len(record_of(pilot.app).seats), record_of(pilot.app).rules.as_printed) == (6, True)


async def test_editions_and_house_rules():
    async with running() as pilot:
        await press(pilot, "n", "down", "1")
        await click(pilot, "Rules…")
        await press(pilot, "2", "down", "down", "right", "escape", "escape", "p")
        assert record_of(pilot.app).rules == EDITIONS["1980"].with_house_rules(1, stop_at_zero=True)


async def test_what_cannot_be_played_is_not_offered():
    async with running(seats=(PERSON, *["easy"] * 6)) as pilot:
        await press(pilot, "n", "r", "3", "right", "right")
        assert pilot.app.session.settings.rules == "standard"
        assert "2022 needs 6 players or fewer" in " ".join(text(pilot.app).replace("│", "").split())
    async with running(place="seats", rules="2022") as pilot:
        assert list(pilot.app.screen.query_one("#players").options) == [2, 3, 4, 5, 6]


def test_every_place_has_a_letter_of_its_own():
    session = make_app(**FAMILY | {"offer_tutorial": True}).session
    home = [
        entry for game in (None, summarise("", fresh())) for entry in chain(*home_menu(session, game, {}))
    ]
    rows = {
        (row.key, entry.name) for entry in session.features.entry_points() for row in entry.menu if row.key
    }
    letters = [key for key, _name in {*rows, *((each.key, each.name) for each in home), ("n", "seats")}]
    assert all(letters) and len(set(letters)) == len(letters) and "q" not in letters


async def test_the_menu_is_short_and_each_place_is_three_presses_away():
    async with running(offer_tutorial=False) as pilot:
        assert len(pilot.app.screen.panel.entries) == 9
        for keys, words in {
            "t": "Play the deal",
            "e b": "Mixed run",
            "e u": "54 cards",
            "f j": "Join a room",
            "a tab tab tab": "No games yet",
        }.items():
            await press(pilot, *keys.split())
            assert words in text(pilot.app)
            await press(pilot, "escape")


@pytest.mark.parametrize("place", [None, "today"])
async def test_a_screen_that_is_left_open_past_midnight_moves_on_to_the_new_day(
    place, time_machine, monkeypatch
):
    monkeypatch.setattr("ono99_tui.tui.screens.base._SECONDS_BETWEEN_DATE_CHECKS", 0.01)
    time_machine.move_to(NOON)
    a_daily_deal()
    async with running(place=place) as pilot:
        await until(lambda: ("See the result" if place else "Deal done") in text(pilot.app))
        time_machine.shift(timedelta(days=1))
        await until(lambda: ("Today: not played" if place else "Deal waiting") in text(pilot.app))


async def test_the_dutch_menu_has_room_for_the_place_and_the_streak():
    a_daily_deal(datetime.now(UTC))
    some_puzzles()
    async with running(language="nl") as pilot:
        await until(lambda: "reeks 1" in text(pilot.app))


async def test_a_key_that_the_player_has_chosen_wins_over_a_shortcut():
    async with running(keys=(("help", "n"),)) as pilot:
        await press(pilot, "n")
        assert "Press Enter to play" in text(pilot.app)


async def test_the_arrows_and_the_mouse_reach_a_line_with_several_choices():
    async with running() as pilot:
        await click(pilot, "normal ›")
        assert pilot.app.session.settings.level == "hard"
        await press(pilot, "up", "up", "left", "enter")
        assert "Your album" in text(pilot.app)


async def test_each_row_says_where_the_player_stands():
    climbed(12)
    today = datetime.now(UTC)
    store(
        replace(played(fresh(3, 1, QUICK)), kind="daily", mode_data={"day": str(date.today())}, started=today)
    )
    async with running() as pilot:
        await until(lambda: "Champion" in text(pilot.app))
        assert "streak 1" in text(pilot.app) and "How far" not in text(pilot.app)


async def test_continue_comes_first_and_restores_the_position():
    async with running(stacked(["10 3 10 5", "double hold hold hold"], "7")) as pilot:
        await press(pilot, "3")
        before = asked(pilot.app)
        assert before.hand == cards("10 3 7 5")
    async with running() as pilot:
        await press(pilot, "enter")
        assert asked(pilot.app) == before
        await press(pilot, "escape", "enter")
        assert asked(pilot.app) == before


async def test_a_new_game_keeps_the_unfinished_one():
    path = store(mid_game(4)())
    async with running() as pilot:
        await click(pilot, "New game")
        assert "unfinished game is kept" in text(pilot.app)
    assert [game.file for game in saves.unfinished()][1:] == [path.name]


async def test_a_damaged_save_is_named_and_kept(home):
    path = store(mid_game(4)())
    path.write_text(path.read_text()[:200])
    async with running() as pilot:
        [notice] = pilot.app._notifications
        assert str(path) in notice.message and "cut short" in notice.message
        await press(pilot, "enter")
        assert asked(pilot.app)
    assert len(path.read_text()) == 200


async def test_where_nothing_can_be_saved_the_game_goes_on_and_says_so_once(home):
    home.write_text("a file, where the folder should be")
    async with running(fresh(2)) as pilot:
        await press(pilot, "1", "minus", "plus", "1")
        pilot.app.save_settings()
        await pilot.pause()
        assert asked(pilot.app).move >= 4
        assert ["Cannot save" in notice.message for notice in pilot.app._notifications] == [True]
        await press(pilot, "escape")
        assert "it will be lost" in text(pilot.app)
        await press(pilot, "1")
        assert "Album" in text(pilot.app)


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_quitting_an_unsaved_game_asks_first_even_from_a_dialog(home, key):
    home.write_text("a file, where the folder should be")
    async with running(fresh(2)) as pilot:
        await press(pilot, "l", key)
        assert "it will be lost" in text(pilot.app)
        await pilot.press(key)
    assert pilot.app.return_code == 0


async def test_a_digit_on_play_changes_nothing():
    async with running() as pilot:
        await press(pilot, "1", "3")
        assert pilot.app.session.settings == make_app().session.settings


async def test_clicks_on_a_row_that_the_click_before_removed_are_harmless():
    async with running(place="seats") as pilot:
        players, fourth = pilot.app.screen.row("players"), pilot.app.screen.row("seat-3")
        players.pick(0)
        fourth.pick(2)
        fourth.action_step(1)
        assert pilot.app.session.settings.seats == (PERSON, "cast:kiki")
