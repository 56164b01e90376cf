"""Every screen and state worth looking at, and how to get there."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cache
from random import Random

from ono99_ai.hard import Hard
from ono99_ai.simple import Easy, Normal
from ono99_tui.app.scores import Rivalry, Score
from ono99_tui.characters.cast import CAST, LEVELS
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.features.coach.hints import Lesson
from ono99_tui.features.coach.scores import note_score
from ono99_tui.features.coach.screens import ReviewDialog
from ono99_tui.features.daily import daily_deal, open_daily
from ono99_tui.features.daily.model import Days
from ono99_tui.features.daily.screens import CalendarDialog
from ono99_tui.features.ladder.screens import open_summit
from ono99_tui.features.past_games.replay_screen import ReplayScreen, open_replay
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.features.puzzles.maker import read_code
from ono99_tui.features.puzzles.progress import Outcome, Source
from ono99_tui.features.puzzles.screens import open_puzzles
from ono99_tui.features.statistics.screens import StatisticsPage
from ono99_tui.features.tour.model import Stage
from ono99_tui.host.link import Welcome
from ono99_tui.host.local_games import new_record
from ono99_tui.host.seating import take_seats
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.screens.match_card import MatchCard
from ono99_tui.tui.screens.menu import MenuScreen
from tests.features.friends.still_table import (
    among_friends,
    asked_about_a_guest,
    at_the_room_table,
    in_the_lobby,
)
from tests.features.tour.runs import after_a_run, at_the_tour, new_run, store_run
from tests.hosting import database, person, progress_of, store
from tests.positions import NOON, QUICK, fresh, played, stacked
from tests.tui.driving import make_app, press, settled


@dataclass
class Situation:
    record: object = None
    """A function that makes the record to open."""
    keys: str = ""
    settings: dict = field(default_factory=dict)
    place: str | None = None
    """What to open from the menu."""
    start: object = None
    prepare: object = None

    def app(self, **overrides):
        if self.prepare:
            self.prepare()
        return make_app(
            self.record and self.record(), start=self.start, place=self.place, **self.settings | overrides
        )

    async def reach(self, pilot):
        await settled(pilot)
        for screen in pilot.app.screen_stack:  # both read the history in their own time
            if isinstance(screen, MenuScreen):
                await screen._load_progress()
                pilot.app.screen.refresh()  # a dialog would show the change behind it only at the next tick
            elif isinstance(screen, GameScreen) and self.prepare:
                await screen._recall()
        if isinstance(pilot.app.screen, ReplayScreen):
            await coach_has_looked(pilot)
        await press(pilot, *self.keys.split())
        await pilot.pause()
        if isinstance(pilot.app.screen, StatisticsPage):
            await coach_has_looked(pilot)


async def coach_has_looked(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


def mid_game(players, wanted=lambda view: view.total >= 85 and 0 < len(view.safe) < 4, **options):
    """The first position of seat 0, from round 2 on, that is as wanted."""

    @cache
    def find():
        for seed in range(1, 200):
            record = fresh(players, seed, **options)
            record = played(
                record, lambda view: view.seat == 0 and view.round >= first_round and wanted(view)
            )
            if record.game().winner is None:
                return record
        raise LookupError

    first_round = 2 if options.get("rules", STANDARD).tokens else 1
    return find


def some_history():
    for number in range(24):
        record = fresh((2, 4, 3, 2)[number % 4], number, QUICK, bot=("easy", "normal", "hard")[number % 3])
        store(
            played(
                replace(
                    record,
                    started=NOON + timedelta(days=number),
                    helped=frozenset([0] if number % 7 == 0 else []),
                )
            )
        )
    store(mid_game(4)())


def ladder_game(opponent, *, won, name="", **details):
    """The characters do not play here: the cards settle it in two or three plays."""
    record = played(
        *((about_to_win(), lambda view: False, lambda view: view.hand[0]) if won else (about_to_lose(),))
    )
    return replace(record, seats=take_seats([PERSON, opponent], [Seat(name)]), **{"kind": "ladder"} | details)


def climbed(rungs):
    for rung, opponent in enumerate(CAST[:rungs]):
        for attempt in range(rung % 3, -1, -1):
            store(
                ladder_game(opponent, won=not attempt, started=NOON + timedelta(hours=rung, minutes=-attempt))
            )


def summit(app):
    app.open_menu()
    app.run_route(open_summit, person())


def a_daily_deal(day=NOON, name="", choose=None):
    record = replace(new_record(daily_deal(person(name), day.date())), started=day)
    store(played(record, choose=choose or Normal(Random(3)).choose))


def an_earlier_daily_deal(app):
    app.open_menu()
    app.run_route(open_daily, person(), NOON.date())


def a_month_of_daily_deals():
    """Most were played on their day, and the last has only been begun."""
    for number in (4, 5, 6, 8, 9, 11, 12, 13, 14, 15, 16):
        day = NOON.replace(day=number)
        details = {"kind": "daily", "mode_data": {"day": str(day.date())}, "utc_offset": 0}
        store(
            ladder_game(
                CAST[number % 12],
                won=number % 3 > 0,
                started=day + timedelta(days=number % 4 == 0),
                **details,
            )
        )
    store(replace(new_record(daily_deal(person(), NOON.date())), started=NOON))


def calendar(app):
    games = app.session.games
    app.open_menu()
    days = Days(app.session.database, person().id, games.finished(), games.unfinished(), NOON.date())
    app.push_screen(CalendarDialog(person(), days, NOON.date()))


def family_history():
    """Ann learns as she goes, and now and then Ben and Zoë join her."""
    for number in range(30):
        names = (["Ann"], ["ann", "Ben"], ["Ann"], ["Ben", "Zoë", "Ann"], ["Ann"])[number % 5]
        record = fresh(max(len(names), 2 + number % 2), number, QUICK, names, LEVELS[number // 2 % 3])
        choose = (Easy if number < 15 else Hard)(Random(number)).choose
        store(played(replace(record, started=NOON + timedelta(days=number)), choose=choose))


def odd_names():
    names = ["[bold]x", "[/]", "Zoë", "李雷", "a\x1b[31m\x07b", "Wolfeschlegelsteinhausen", "e\u0301e\u0301"]
    record = played(fresh(8, 3), lambda view: view.move > 8 and view.seat == 0)
    seats = (record.seats[0]._replace(name="李雷李雷李雷李雷"), *take_seats(["hard"] * 7))
    return replace(
        record, seats=(seats[0], *(s._replace(name=n) for s, n in zip(seats[1:], names, strict=True)))
    )


def about_to_lose():
    return played(
        stacked(["99 10 10 9", "hold hold hold hold"], "8 2", QUICK),
        lambda view: view.move == 2,
        lambda view: view.hand[0],
    )


def about_to_win():
    return stacked(["99 10 10 9", "5 5 6 6"], "8", QUICK)


def replay(app):
    app.run_route(open_replay, played(fresh(5, 4)))


def review(app):
    app.open_menu()
    app.push_screen(ReviewDialog(played(fresh(2, 8), choose=Normal(Random(3)).choose)))


def one_card_from_beating(opponent, **details):
    return replace(about_to_win(), seats=take_seats([PERSON, opponent]), **{"kind": "ladder"} | details)


def a_good_hand():
    return stacked(["-10 10 9 8", "5 5 6 6"])


def a_tempting_99():
    """Playing the 99 leaves nothing that is safe."""
    return stacked(["99 10 9 8", "hold 5 6 6"], "7")


@cache
def last_two_of_eight():
    return mid_game(8, lambda view: view.players_left == 2 and not view.safe, rules=QUICK)()


def doomed(view):
    return not view.safe


def first_doomed(view):
    return doomed(view) and not view.out


def late(view):
    return len(view.out) >= 2 and view.turn.direction < 0 and view.tokens.count(0) > 3 and view.total > 70


def with_the_cast(names, wanted):
    """The first position of seat 0 whose feed is as wanted, at a table of these characters."""

    @cache
    def find():
        seats = take_seats([PERSON, *(f"cast:{name}" for name in names.split())])
        for seed in range(1, 200):
            record = replace(fresh(len(seats), seed), seats=seats)
            record = played(record, lambda view: view.seat == 0 and view.total > 89)
            feed, timeline = Feed(record.rules, seats, [0]), Timeline(record)
            feed.jump(timeline.events(0, timeline.last_step, [0]))
            if feed.scene.round == 1 and wanted(feed):
                return record
        raise LookupError

    return find


def meeting(*bots):
    """The card that opens a match, held still."""

    def start(app):
        app.open_menu()
        card = MatchCard(Welcome(STANDARD, take_seats([PERSON, *bots]), (0,), 1), {}, seconds=3600)
        card.line_up.rivalry = Rivalry(scores={CAST[1]: Score(4, 2), CAST[2]: Score(1, 3)})
        app.push_screen(card)

    return start


def someone_talks(feed):
    return feed.remark and feed.scene.view(0).safe


def a_family():
    person("Ann", face="plaits")
    person("Ben", face="cap", sums=True)


SIX_PLAYS = "PD3HX-AP98W-D4P1B-47RT6"
SOME_PUZZLES = """
    PN6Q8-GHZWD-Y73 P64QS-4N25C-4FEC PP94S-5KKNC-BWZ
    PFBW0-5C5MC-QEF PZDKF-6D921-64PR PAC3Z-X8DNB-137
    PC780-57QKM-XWSVN P34WK-JQEH9-Z1Z8G PRPQM-K7007-71189-5
    PR5MW-KND1A-228CG PFCTS-VDE0B-4SZFK P9CA0-P0A6Z-R106R
    PV5P8-GTTGF-JD86D-K0 PENJM-DJ4XB-YD857-9S PDG48-TTG95-X29HN-R
    P3AV0-8HDYE-0PAWW-7 P3WEM-2NHF7-8ZB19-6 P7GJE-XGPV1-XHEH3-C
"""


def some_puzzles():
    """Every third one is missed."""
    progress = progress_of("")
    for number, code in enumerate(SOME_PUZZLES.split()):
        progress.begin(read_code(code), Source.RATED)
        progress.add(code, Source.RATED, Outcome.SOLVED if number % 3 else Outcome.SHOWN)


def a_keen_player():
    climbed(7)
    some_puzzles()
    store_run(5, Stage.OVER)
    note_score(database(), person().id, Lesson.SQUEEZE, 10)


FAMILY = {
    "seats": (PERSON, PERSON, "cast:bruno"),
    "names": ("Ann", "Ben"),
    "offer_tutorial": False,
}
SITUATIONS = {
    "lobby": Situation(start=in_the_lobby),
    "friends": Situation(start=at_the_room_table, keys="f"),
    "among_friends": Situation(start=among_friends),
    "friends_options": Situation(start=among_friends, keys="f 3"),
    "request": Situation(start=asked_about_a_guest),
    "join": Situation(place="join"),
    "room_table": Situation(start=at_the_room_table),
    "menu": Situation(),
    "menu_continue": Situation(prepare=lambda: store(mid_game(4)())),
    "lessons": Situation(
        place="lessons",
        prepare=lambda: [
            note_score(database(), person().id, each, 8 - 2 * n) for n, each in enumerate(Lesson)
        ],
    ),
    "exercise": Situation(place="lessons", keys="enter"),
    "menu_of_a_family": Situation(
        prepare=lambda: (a_family(), climbed(8)), settings=FAMILY | {"names": ("", "Ben")}
    ),
    "practice": Situation(place="practice"),
    "menu_help": Situation(keys="question_mark"),
    "album_start": Situation(place="album"),
    "album": Situation(place="album", keys="right", prepare=a_keen_player),
    "ideas": Situation(place="ideas", prepare=some_puzzles),
    "puzzle_of_six": Situation(start=lambda app: app.run_route(open_puzzles, person(), read_code(SIX_PLAYS))),
    "another_puzzle": Situation(place="puzzles", keys="n"),
    "people": Situation(place="people", prepare=lambda: (a_family(), family_history()), settings=FAMILY),
    "person": Situation(place="people", keys="down 3 down", prepare=a_family, settings=FAMILY),
    "ladder_start": Situation(place="ladder"),
    "ladder": Situation(place="ladder", prepare=lambda: climbed(7)),
    "summit": Situation(start=summit, prepare=lambda: climbed(12)),
    "puzzle": Situation(
        start=lambda app: app.run_route(open_puzzles, person(), read_code("P3EQN-KTQH5-BRNZQ-F4JT")),
        keys="left",
    ),
    "puzzle_solved": Situation(place="puzzles", keys="4 4"),
    "puzzle_help": Situation(place="puzzles", keys="question_mark"),
    "tour_start": Situation(start=at_the_tour, prepare=lambda: store_run(0, Stage.FORK)),
    "tour_fork": Situation(start=at_the_tour, prepare=lambda: store_run(4, Stage.FORK)),
    "tour_reward": Situation(start=at_the_tour, prepare=lambda: store_run(4, Stage.REWARD)),
    "tour_table": Situation(start=at_the_tour, prepare=lambda: store_run(6, Stage.TABLE)),
    "tour_crowd": Situation(start=at_the_tour, prepare=lambda: store_run(6, Stage.TABLE, new_run(seed=15))),
    "tour_end": Situation(start=lambda app: after_a_run(app, wins=5)),
    "tour_cleared": Situation(start=after_a_run),
    "tour_full_bag": Situation(start=at_the_tour, prepare=lambda: store_run(5, Stage.FULL_BAG)),
    "tour_charm": Situation(start=at_the_tour, keys="right right enter", prepare=lambda: climbed(12)),
    "tour_seed": Situation(start=at_the_tour, keys="right right enter"),
    "charms": Situation(place="charms", prepare=lambda: (climbed(9), store_run(8, Stage.OVER))),
    "daily": Situation(start=an_earlier_daily_deal, prepare=a_daily_deal),
    "calendar": Situation(start=calendar, keys="left left", prepare=a_month_of_daily_deals),
    "seats": Situation(
        place="seats",
        keys="down down",
        settings={"seats": (PERSON, "easy", PERSON, *["hard"] * 5), "names": ("Ann", "Ben")},
    ),
    "rules": Situation(place="rules"),
    "settings": Situation(place="settings"),
    "help": Situation(place="help"),
    "help_2022": Situation(place="help", settings={"rules": "2022"}),
    "no_statistics": Situation(place="stats"),
    "statistics": Situation(place="stats", prepare=some_history),
    "family_statistics": Situation(place="stats", prepare=family_history, settings={"names": ("Ann",)}),
    "games": Situation(place="games", keys="down", prepare=some_history),
    **{f"table_{players}": Situation(mid_game(players), "right") for players in (2, 4, 5, 8)},
    "opening": Situation(lambda: stacked(["hold reverse double -10", "5 5 6 6", "7 7 8 8"])),
    "late_game": Situation(mid_game(8, late)),
    "owing_two": Situation(mid_game(4, lambda view: view.plays_owed == 2 and view.safe)),
    "below_zero": Situation(lambda: stacked(["-10 -10 99 3", "-10 hold hold hold"], "4 hold"), "1"),
    "sure": Situation(lambda: stacked(["99 10 hold 9", "hold hold hold 2"], "8 2"), "1 2"),
    "no_safe_card": Situation(mid_game(4, doomed)),
    "table_2022": Situation(
        mid_game(6, lambda view: view.out and len(view.legal) < 4, rules=EDITIONS["2022"])
    ),
    "odd_names": Situation(odd_names),
    "log": Situation(mid_game(4, lambda view: len(view.plays) > 3), "l"),
    "showdown_2": Situation(mid_game(2, doomed), "1"),
    "showdown_8": Situation(mid_game(8, doomed), "1"),
    "only_bots": Situation(mid_game(4, first_doomed, rules=QUICK), "1 enter"),
    "won": Situation(about_to_win, "1"),
    "beat_pompom": Situation(lambda: one_card_from_beating(CAST[0]), "1"),
    "beat_orla": Situation(lambda: one_card_from_beating(CAST[-1]), "1 9 9 enter", {"sums": True}),
    "lost": Situation(about_to_lose, "enter enter"),
    "standings_8": Situation(last_two_of_eight, "1 enter"),
    "hand_over": Situation(mid_game(4, names=("Ann", "Ben"))),
    "open_hands": Situation(mid_game(4, names=("Ann", "Ben")), settings={"open_hands": True}),
    "hint": Situation(mid_game(4, lambda view: view.total > 60 and len(set(view.safe)) == 3), "h"),
    "tutor": Situation(a_tempting_99, "1", {"tutor": True}),
    "sums": Situation(mid_game(3, lambda view: 40 < view.total < 80), "right", {"sums": True}),
    "sum_asked": Situation(mid_game(3, lambda view: 40 < view.total < 80), "1 7", {"sums": True}),
    "sum_again": Situation(a_good_hand, "2 1 0 enter 2 7 enter", {"sums": True}),
    "sum_corrected": Situation(a_good_hand, "2 7 enter 8 enter", {"sums": True}),
    "tutorial_start": Situation(place="learn"),
    "tutorial": Situation(place="learn", keys="enter 1 2 3 4"),
    "tutorial_end": Situation(place="learn", keys="enter 1 2 3 4 2"),
    "review": Situation(start=review),
    "review_answer": Situation(start=review, keys="down h"),
    "replay_hint": Situation(start=replay, keys="n h"),
    "retry": Situation(start=review, keys="1"),
    "replay": Situation(start=replay, keys="down right right right right right f"),
    "match_card": Situation(start=meeting(*CAST[1:4])),
    "match_card_duel": Situation(start=meeting(CAST[2])),
    "match_card_8": Situation(start=meeting(*CAST[:7])),
    "cast_table": Situation(with_the_cast("kiki bruno pixel", someone_talks)),
    "cast_table_8": Situation(with_the_cast("pompom quack momo ziggy tango vesper orla", someone_talks)),
    "cast_showdown": Situation(
        with_the_cast("rocco sultan orla", lambda feed: doomed(feed.scene.view(0))), "1"
    ),
    "cast_line_up": Situation(place="seats"),
    "cast_seats": Situation(
        place="seats", keys="down down down", settings={"seats": (PERSON, "cast:tango", "cast:kiki", "hard")}
    ),
}
