"""Every screen and state worth looking at, and how to get there."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cache
from random import Random

from ono99_ai.normal import Normal
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.storage.saves import SaveFile
from ono99_tui.table.seating import PERSON, take_seats
from ono99_tui.table.table import Table
from ono99_tui.ui.screens.replay import ReplayScreen
from ono99_tui.ui.screens.review import ReviewDialog
from tests.positions import NOON, fresh, played, stacked
from tests.ui.driving import make_app, press, settled

QUICK = STANDARD.with_house_rules(tokens=0)


@dataclass
class Scene:
    record: object = None
    """A function that makes the record to open."""
    keys: str = ""
    settings: dict = field(default_factory=dict)
    start: object = None
    prepare: object = None

    def app(self, **overrides):
        if self.prepare:
            self.prepare()
        return make_app(self.record and self.record(), start=self.start, **self.settings | overrides)

    async def reach(self, pilot):
        await settled(pilot)
        await press(pilot, *self.keys.split())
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


def store(record):
    file = SaveFile.new(record)
    file.follow(Table(record), print)
    file.close()
    return file.path


def some_history():
    for number in range(24):
        record = fresh((2, 4, 3, 2)[number % 4], number, QUICK, bot=("easy", "normal", "hard")[number % 3])
        store(played(replace(record, started=NOON + timedelta(days=number), helped=number % 7 == 0)))
    store(mid_game(4)())


def odd_names():
    names = ["[bold]x", "[/]", "Zoë", "李雷", "a\x1b[31m\x07b", "Wolfeschlegelsteinhausen", "e\u0301e\u0301"]
    record = played(fresh(8, 3), lambda view: view.move > 8 and view.seat == 0)
    seats = (record.seats[0]._replace(name="李雷李雷李雷李雷"), *take_seats(["hard"] * 7, []))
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
    app.show(ReplayScreen(played(fresh(5, 4))))


def review(app):
    app.open_menu()
    app.push_screen(ReviewDialog(played(fresh(2, 8), choose=Normal(Random(3)).choose)))


def a_good_hand():
    return stacked(["-10 10 9 8", "5 5 6 6"])


def a_tempting_99():
    """Playing the 99 leaves nothing that is safe."""
    return stacked(["99 10 9 8", "hold 5 6 6"], "7")


def doomed(view):
    return not view.safe


def first_doomed(view):
    return doomed(view) and not view.out


def late(view):
    return len(view.out) >= 2 and view.turn.direction < 0 and view.tokens.count(0) > 3 and view.total > 70


SCENES = {
    "menu": Scene(),
    "menu_continue": Scene(prepare=lambda: store(mid_game(4)())),
    "seats": Scene(
        keys="up up up enter down down",
        settings={"seats": (PERSON, "easy", PERSON, *["hard"] * 5), "names": ("Ann", "Ben")},
    ),
    "rules": Scene(keys="up up enter"),
    "settings": Scene(keys="up left enter"),
    "help": Scene(keys="question_mark"),
    "help_2022": Scene(keys="question_mark", settings={"rules": "2022"}),
    "no_statistics": Scene(keys="up left left enter"),
    "statistics": Scene(keys="up left left enter", prepare=some_history),
    "games": Scene(keys="up right enter down", prepare=some_history),
    **{f"table_{players}": Scene(mid_game(players), "right") for players in range(2, 9)},
    "opening": Scene(lambda: stacked(["hold reverse double -10", "5 5 6 6", "7 7 8 8"])),
    "late_game": Scene(mid_game(8, late)),
    "owing_two": Scene(mid_game(4, lambda view: view.plays_owed == 2 and view.safe)),
    "below_zero": Scene(lambda: stacked(["-10 -10 99 3", "-10 hold hold hold"], "4 hold"), "1"),
    "sure": Scene(lambda: stacked(["99 10 hold 9", "hold hold hold 2"], "8 2"), "1 2"),
    "no_safe_card": Scene(mid_game(4, doomed)),
    "table_2022": Scene(mid_game(6, lambda view: view.out and len(view.legal) < 4, rules=EDITIONS["2022"])),
    "odd_names": Scene(odd_names),
    "log": Scene(mid_game(4, lambda view: len(view.plays) > 3), "l"),
    "summary_2": Scene(mid_game(2, doomed), "1"),
    "summary_8": Scene(mid_game(8, doomed), "1"),
    "only_bots": Scene(mid_game(4, first_doomed, rules=QUICK), "1 enter"),
    "won": Scene(about_to_win, "1 enter"),
    "standings_8": Scene(mid_game(8, doomed, rules=QUICK), "1 enter 1"),
    "hand_over": Scene(mid_game(4, names=("Ann", "Ben"))),
    "hint": Scene(mid_game(4, lambda view: view.total > 60 and len(set(view.safe)) == 3), "h"),
    "tutor": Scene(a_tempting_99, "1", {"tutor": True}),
    "sums": Scene(mid_game(3, lambda view: 40 < view.total < 80), "right", {"sums": True}),
    "sum_asked": Scene(mid_game(3, lambda view: 40 < view.total < 80), "1 7", {"sums": True}),
    "sum_corrected": Scene(mid_game(3, lambda view: 40 < view.total < 80), "1 7 enter", {"sums": True}),
    "tutorial_start": Scene(keys="down enter"),
    "tutorial": Scene(keys="down enter enter 1 2 3 4"),
    "tutorial_end": Scene(keys="down enter enter 1 2 3 4 2 enter"),
    "review": Scene(start=review),
    "retry": Scene(start=review, keys="1"),
    "replay": Scene(start=replay, keys="down right right right right right f"),
}
