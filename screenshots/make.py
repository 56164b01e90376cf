"""Remakes every picture in this folder from the real app: `python run.py screenshots`."""

import asyncio
import os
import tempfile
import time
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path

from PIL import Image

from ono99_ai.simple import greedy_choice
from ono99_tui.characters.cast import CAST
from ono99_tui.engine import Card
from ono99_tui.engine.record import PERSON
from ono99_tui.host import bots
from ono99_tui.host.seating import take_seats
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.tui.screens.match_card import MatchCard
from screenshots.camera import photograph
from tests.positions import fresh, played
from tests.tui.driving import LARGE, SMALL, asked, make_app, until
from tests.tui.situations import SITUATIONS

FOLDER = Path(__file__).parent
SLOW_MOTION = 5
"""The round is filmed this much slower than it is shown, so that the camera can keep up."""

STILLS = {
    "menu": ("menu", SMALL, {}),
    "table": ("cast_table", SMALL, {}),
    "table-eight": ("cast_table_8", SMALL, {}),
    "people": ("people", SMALL, {}),
    "calendar": ("calendar", SMALL, {}),
    "table-large": ("cast_table", LARGE, {}),
    "hint": ("hint", SMALL, {}),
    "showdown": ("cast_showdown", SMALL, {}),
    "win": ("beat_orla", SMALL, {}),
    "pane-wide": ("cast_table", (120, 15), {}),
    "pane-tiny": ("cast_table", (40, 12), {}),
    "review": ("review_answer", SMALL, {}),
    "ladder": ("ladder", SMALL, {}),
    "album": ("album", SMALL, {}),
    "ideas": ("ideas", SMALL, {}),
    "tour": ("tour_reward", SMALL, {}),
    "tour-table": ("tour_table", SMALL, {}),
    "tour-cleared": ("tour_cleared", SMALL, {}),
    "puzzle": ("puzzle_of_six", SMALL, {}),
    "lobby": ("lobby", SMALL, {}),
    "lesson": ("exercise", SMALL, {}),
    "statistics": ("family_statistics", SMALL, {}),
    "tutorial": ("tutorial", SMALL, {}),
    "dutch-light": ("cast_table", SMALL, {"language": "nl", "theme": "light"}),
}


async def still(name, size, settings):
    async with SITUATIONS[name].app(**settings).run_test(size=size) as pilot:
        await SITUATIONS[name].reach(pilot)
        pilot.app.session.preferences.change(speed="normal")
        if name == "menu":
            pilot.app.screen.on_screen_resume()  # its minutes depend on the speed
        if name.startswith(("cast", "hint")):
            pilot.app.screen_stack[1].action_speed(0)  # the key bar names the speed
        await pilot.pause()
        return photograph(pilot.app)


def short_round():
    """Return the first deal whose opening round is short, has every kind of card, and is lost by a bot."""
    for seed in count(1):
        record = replace(fresh(4, seed), seats=take_seats([PERSON, *CAST[3:6]]))
        players = {
            seat: bots.load(each.bot)(bots.rng_for(seed, seat))
            for seat, each in enumerate(record.seats)
            if each.bot
        }
        plays = played(
            record,
            lambda view: view.round > 1,
            lambda view, players=players: (
                players[view.seat].choose(view) if view.seat else greedy_choice(view)
            ),
        ).plays
        cards = {play.card for play in plays}
        if (
            len(plays) <= 17
            and plays[-1].seat
            and cards > {Card.NINETY_NINE, Card.DOUBLE, Card.REVERSE, Card.MINUS_TEN}
        ):
            return record
    return None


async def play_along(pilot):
    while not pilot.app.screen.table.showdown.has_focus:
        await asyncio.sleep(0.05)
        if view := asked(pilot.app):
            await asyncio.sleep(0.8 * SLOW_MOTION)
            await pilot.press(str(view.hand.index(greedy_choice(view)) + 1))
    await asyncio.sleep(0.5)


async def film():
    TEMPO["normal"] = SLOW_MOTION
    frames, times = [], []
    async with make_app(short_round(), speed="normal").run_test(size=(120, 30)) as pilot:
        await until(lambda: isinstance(pilot.app.screen, MatchCard))
        await pilot.press("enter")
        await asyncio.sleep(0.6 * SLOW_MOTION)
        playing = asyncio.create_task(play_along(pilot))
        while not playing.done():
            await asyncio.sleep(0.06)
            frame = photograph(pilot.app)
            if not frames or frame != frames[-1]:
                frames.append(frame)
                times.append(time.monotonic())
    durations = [max(20, round(1000 * (end - start) / SLOW_MOTION, -1)) for start, end in pairwise(times)]
    return frames, [*durations, 3000]


def save_film(frames, durations, path):
    """Save the frames as a GIF. They share one palette, so that each stores only what changed."""
    samples = [*frames[:: len(frames) // 8], frames[-1]]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * frame.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def in_a_new_home(work):
    with tempfile.TemporaryDirectory() as home:
        os.environ["ONO99_HOME"] = home
        return asyncio.run(work)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    for file, shot in STILLS.items():
        in_a_new_home(still(*shot)).save(FOLDER / f"{file}.png", optimize=True)
    save_film(*in_a_new_home(film()), FOLDER / "round.gif")
