"""Watching bots play each other, live and in a replay."""

from dataclasses import replace
from operator import methodcaller

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.past_games.replay_screen import open_replay
from ono99_tui.host.games import Setup
from ono99_tui.host.seating import take_seats
from ono99_tui.storage.record_file import to_json
from ono99_tui.tui.screens.standings import StandingsDialog
from tests.fixtures import figures
from tests.positions import QUICK, fresh, played
from tests.tui.driving import click, make_app, press, running, text, until

BOTS = Setup(STANDARD.with_house_rules(tokens=0), take_seats(["cast:kiki", "hard", "greedy"]), deal=3)


async def test_every_hand_is_face_up_and_nothing_is_stored(home):
    app = make_app(start=lambda app: app.go(app.session.games.start(BOTS)), speed="fast")
    async with app.run_test(size=(80, 24)) as pilot:
        await until(lambda: getattr(app.screen, "table", None) and app.screen.table.feed.scene.plays)
        assert all(map(all, app.screen.table.feed.scene.hands))
        assert not any("save" in each.tooltip for each in app.screen.explanation().bindings)
        await pilot.press("s")
        await until(lambda: isinstance(app.screen, StandingsDialog))
    assert not [*home.glob("saves/*.json"), *home.glob("history/*.json")]


def test_in_lines(command, bot_file, home):
    spec = bot_file("return view.legal[0]").removesuffix(":Bot")
    status, out, _err = command(
        "play", "--watch", "--bot", spec, "--bot", "kiki", "--tokens", 0, typed="yes\nno\n"
    )
    assert status == 0 and "My bot 1 holds" in out and "Kiki holds" in out and out.count("Rematch?") == 2
    assert "saved" not in out and figures(command) == {} and not list(home.glob("*/*.json"))
    assert command("play", "--watch", "--name", "Ann").status == 2


def test_in_lines_the_result_says_who_took_over_from_a_failed_bot(command, bot_file):
    spec = bot_file("raise ValueError")
    out = command("play", "--watch", "--bot", spec, "--bot", "kiki", "--tokens", 0, typed="no\n").out
    assert "A normal bot took over from Bot 1." in out


async def test_the_result_says_who_took_over_from_a_failed_bot():
    record = played(fresh(2, 4, QUICK))
    failed = next(move for move, play in enumerate(record.plays) if record.seats[play.seat].bot)
    for stand_in_moves in (frozenset(), frozenset({failed})):
        async with running(start=methodcaller("go", replace(record, stand_in_moves=stand_in_moves))) as pilot:
            assert ("A normal bot took over from" in text(pilot.app)) == bool(stand_in_moves)


async def test_a_replay_opens_at_a_step_and_plays_by_itself_to_the_end():
    record = played(fresh(2, 4, QUICK))
    async with running(start=lambda app: app.run_route(open_replay, record, 5)) as pilot:
        screen = pilot.app.screen
        assert "Step 5 of" in text(pilot.app) and screen.feed.scene.move == 5
        await click(pilot, "Space play")
        await until(lambda: screen.feed.scene.winner is not None and "Space play" in text(pilot.app))
        await press(pilot, "left")
        assert screen.feed.scene.winner is None


def test_a_replay_in_lines_starts_at_a_step(command, tmp_path):
    (file := tmp_path / "game.json").write_text(to_json(played(fresh(2, 4, QUICK))))
    whole, (first, *rest) = command("replay", file).out, command("replay", file, "--step", 5).out.splitlines()
    assert (
        first.startswith("Step 5 of") and whole.endswith("\n".join(rest) + "\n") and "dealer" not in rest[0]
    )
    assert "has no step 999" in command("replay", file, "--step", 999).err
