"""Each moment at fixed points of its animation. The table has one clock, and these tests turn it by hand."""

from contextlib import asynccontextmanager
from itertools import pairwise

import pytest

from ono99_tui.app.moments import Moment, moments, thinking_seconds
from ono99_tui.engine import events
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.past_games.replay_screen import open_replay
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.scene import Scene
from ono99_tui.settings.declarations import TEMPO
from ono99_tui.tui import art as pixels
from tests.positions import QUICK, fresh, played, stacked
from tests.tui.driving import asked, press, running, segments, text, until
from tests.tui.situations import about_to_lose, about_to_win


class Film:
    """The last play of a record, frame by frame."""

    def __init__(self, pilot, record):
        self.pilot, self.app = pilot, pilot.app
        self.table = pilot.app.screen.table
        self.feed, self.plan = self.table.feed, self.table.plan
        self.seen = []
        self._frames = self._moments(record)

    def _moments(self, record):
        *earlier, last = (happened for _game, happened in record.replay())
        self.feed.jump(events.seen_by(event, [0]) for happened in [*earlier] for event in happened)
        for event in last:
            script = moments(event, self.feed.scene)
            self.feed.publish(events.seen_by(event, [0]), script[0][0] if script else None)
            yield from (moment for moment, _seconds in script)
            self.feed.advance(None)

    async def at(self, moment, progress):
        """Wind on. A moment that has passed cannot be found again, which holds their order."""
        while self.seen[-1:] != [moment]:
            self.seen.append(next(self._frames))
        self.feed.advance(moment, progress)
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        return text(self.app)

    def is_lettered(self, words):
        hollow = {" ": "█", "▄": "▀"}
        rows = [
            "".join(
                hollow.get(char, char) if style.reverse else char for part, style, _ in row for char in part
            )
            for row in segments(self.app)
        ]
        pictures = (pixels.picture(words, lettering) for lettering in pixels._LARGEST_FIRST)
        return any(
            all(line.rstrip() in row for line, row in zip(picture, rows[top:], strict=False))
            for picture in pictures
            for top in range(len(rows) - len(picture))
        )

    def colours_in(self, area):
        cells = (self.app.screen.get_style_at(x, y) for x in area.column_range for y in area.line_range)
        inks = {style.color.name for style in cells if style.color and style.reverse}
        return {role for role, colour in self.app.look.colours.items() if colour in inks}

    @property
    def felt(self):
        ground = self.app.screen.get_style_at(*self.plan.seats[0].offset).bgcolor.name
        return next(role for role, colour in self.app.look.colours.items() if colour == ground)


@asynccontextmanager
async def filming(record, plays):
    record = played(record, lambda view: view.move == plays, lambda view: view.hand[0])
    async with running(start=lambda app: app.run_route(open_replay, record)) as pilot:
        yield Film(pilot, record)


def three(first, second="2 2 2 3", draws="4 4 4", rules=STANDARD):
    return stacked([first, second, "7 7 8 8"], draws, rules)


async def test_a_play_is_flight_landing_count_and_only_then_words():
    async with filming(three("10 9 9 9"), 1) as film:
        await film.at(Moment.FLIGHT, 0)
        assert film.table.flyer.region.overlaps(film.plan.card(0))
        await film.at(Moment.FLIGHT, 0.99)
        assert film.table.flyer.region == film.plan.discards and film.is_lettered("0")
        screen = await film.at(Moment.COUNT, 0.5)
        assert film.is_lettered("5") and not film.table.flyer.display
        assert "make it" not in screen and "→ 10" not in screen and "89 to spare" not in screen
        screen = await film.at(Moment.DRAW, 0)
        assert film.is_lettered("10") and "You make it 10 with a 10." in screen and "89 to spare" in screen
        assert film.table.flyer.region == film.plan.draws and " 4 " not in screen
        await film.at(Moment.DRAW, 0.99)
        assert film.table.flyer.region.overlaps(film.plan.card(0))


async def test_the_99_slams_down_and_the_felt_warms_but_is_not_red():
    async with filming(three("99 9 9 9"), 1) as film:
        screen = await film.at(Moment.SLAM, 0.3)
        assert "┃" in "".join(screen.splitlines()[5:10]) and film.felt == "felt"
        assert "slam down a 99" in await film.at(Moment.DRAW, 0.5)
        assert film.felt == "felt-brink" and "danger" not in film.colours_in(film.plan.middle)


async def test_a_hot_table_glows_at_its_edges_and_each_play_sends_a_pulse_along_the_rail():
    async with filming(three("99 9 9 9"), 1) as film:

        def rail():
            return [
                film.app.screen.get_style_at(x, film.plan.rail.y).color for x in film.plan.rail.column_range
            ]

        await film.at(Moment.DRAW, 0.2)
        early = rail()
        await film.at(Moment.DRAW, 0.6)
        assert rail() != early
        assert film.app.screen.get_style_at(79, 0).bgcolor.name == film.app.look.colours["glow-5"]


async def test_a_minus_ten_drains_the_bar():
    async with filming(three("99 9 9 9", "-10 2 2 3"), 2) as film:
        await film.at(Moment.COUNT, 0.7)
        bar = film.plan.total_area.right - 1, film.plan.total_area.bottom
        assert film.is_lettered("92")
        assert film.app.screen.get_style_at(*bar).color.name == film.app.look.colours["minus"]


async def test_a_reverse_runs_round_the_rail_the_new_way():
    async with filming(three("reverse 9 9 9"), 1) as film:

        def lit(x):
            return film.app.screen.get_style_at(x, film.plan.seats[0].y - 1).color.name

        turning, rail = film.app.look.colours["turning"], film.plan.rail
        assert "Play turns around." in await film.at(Moment.REVERSAL, 0.55)
        assert lit(rail.right - 1) == turning != lit(rail.x)
        await film.at(Moment.REVERSAL, 0.99)
        assert lit(rail.x) == turning != lit(rail.right - 1)


async def test_a_double_play_lands_on_its_victim():
    async with filming(three("double 9 9 9"), 1) as film:
        assert "to play ×2" not in await film.at(Moment.DOUBLING, 0.99)
        assert film.plan.seats[1].contains_region(film.table.flyer.region)
        film.feed.advance(None)
        await film.pilot.pause(0)
        assert "to play ×2" in text(film.app)


async def test_a_standoff_is_counted():
    async with filming(stacked(["99 9 9 9", "hold 2 2 3", "hold 7 8 8"], "hold 4 4 4"), 4) as film:
        assert "Standoff! 2 plays at 99" in await film.at(Moment.FLIGHT, 0.5)
        assert "Standoff! 3 plays at 99" in await film.at(Moment.DRAW, 0.5)


async def test_a_bust_flashes_cries_out_costs_a_token_and_turns_the_hands_up():
    async with filming(three("99 9 9 9"), 2) as film:
        assert "BUST" not in await film.at(Moment.COUNT, 0.99)
        assert "Mia busts!" in await film.at(Moment.FLASH, 0)
        assert film.felt == "felt-bust" and film.is_lettered("O'NO!")
        await film.at(Moment.BUST, 0)
        assert film.felt == "felt-brink"
        assert (await film.at(Moment.TOKEN, 0)).count("○") == 1
        assert film.table.flyer.region.overlaps(film.plan.seats[1]) and film.is_lettered("101")
        await film.at(Moment.TOKEN, 0.9)
        assert not film.table.flyer.region.overlaps(film.plan.seats[1])
        screen = await film.at(Moment.REVEAL, 1)
        assert "99 + 2 = 101. No safe card. That costs Mia a token." in screen
        assert "7  7  8  8" in screen


async def test_an_elimination_and_a_win():
    async with filming(about_to_win(), 2) as film:
        assert "Mia is out." in await film.at(Moment.EXIT, 0.5)
        assert film.is_lettered("OUT")
        assert "•" in await film.at(Moment.FINALE, 0.5)
        screen = await film.at(Moment.FINALE, 1)
        assert film.is_lettered("YOU WIN") and "gold" in film.colours_in(film.plan.middle)
        assert "BUST" not in screen and "•" not in screen


async def test_a_loss_names_the_winner_and_your_place_with_no_gold():
    async with filming(about_to_lose(), 3) as film:
        screen = await film.at(Moment.FINALE, 0.5)
        assert "Mia beat you in 1 round" in screen and "•" not in screen
        assert film.is_lettered("MIA WINS") and film.colours_in(film.plan.middle) == {"muted"}


async def test_a_round_that_a_bot_lost_moves_on_unless_it_is_held(monkeypatch):
    monkeypatch.setattr("ono99_tui.tui.screens.game.SHOWDOWN_SECONDS", 1000)
    async with running(three("99 9 9 9")) as pilot:
        showdown = pilot.app.screen.table.showdown
        await pilot.press("1")
        await until(lambda: showdown.has_focus)
        assert not showdown.held
        await press(pilot, "space")
        assert "Press Enter or click to go on." in text(pilot.app)
        await press(pilot, "enter")
        assert asked(pilot.app).round == 2
    monkeypatch.setattr("ono99_tui.tui.screens.game.SHOWDOWN_SECONDS", 0)
    async with running(three("99 9 9 9")) as pilot:
        await press(pilot, "1")
        assert asked(pilot.app).round == 2


@pytest.mark.parametrize("how", ["setting", "variable"])
async def test_with_reduced_motion_nothing_moves(how, monkeypatch):
    monkeypatch.setitem(TEMPO, "normal", 0.01)
    if how == "variable":
        monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")
    async with running(three("99 9 9 9"), speed="normal", reduced_motion=how == "setting") as pilot:
        heard = set()
        pilot.app.screen.table.feed.subscribe(lambda beat: heard.add(beat.moment))
        await press(pilot, "1")
        assert heard == {None}


def test_nothing_flashes_three_times_in_a_second():
    """At the highest speed with motion, and with a player who never hesitates."""
    for seed in range(20):
        record = played(fresh(2, seed, QUICK.with_house_rules(5)))
        timeline, scene, clock, flashes = Timeline(record), Scene.empty(record.rules, 2), 0, []
        for event in timeline.events(0, timeline.last_step, ()):
            for moment, seconds in moments(event, scene):
                flashes += [clock] * (moment in (Moment.FLASH, Moment.SLAM))
                clock += seconds * TEMPO["fast"]
            scene = scene.after(event)
        assert all(fourth - first > 1 for first, fourth in zip(flashes, flashes[3:], strict=False))


def test_play_is_brisk_while_the_total_is_low():
    waits = [thinking_seconds(Scene.empty(STANDARD, 2)._replace(total=total)) for total in (20, 80, 99)]
    assert all(earlier < later for earlier, later in pairwise(waits))
