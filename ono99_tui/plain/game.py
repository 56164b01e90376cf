"""A sitting in line mode, with the same table, saves and bots as the full screen."""

import contextlib
import re
from collections.abc import Collection

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event, Won, seen_by
from ono99_tui.engine.record import Record
from ono99_tui.plain import reports
from ono99_tui.plain.console import Console, Quit
from ono99_tui.storage import saves
from ono99_tui.storage.files import Unreadable
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import Settings
from ono99_tui.table.scene import Scene
from ono99_tui.table.seating import new_game
from ono99_tui.table.table import Table
from ono99_tui.text import _, advice, guide
from ono99_tui.text.keyboards import AZERTY_DIGITS
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.tables import deal_number, describe_rules, describe_saved


def play(console: Console, settings: Settings, record: Record | None, trusted: Collection[str] = ()) -> None:
    """With no record, offer the saved game first, as the menu does."""
    with contextlib.suppress(Quit):
        saved = None if record else _offer_saved_game(console)
        record, file = saved or (record := record or settings.new_game(), SaveFile.new(record))
        while True:
            table = Table(record, trusted)
            with contextlib.closing(table), contextlib.closing(file):
                _Sitting(console, settings, table, file).run()
            if not _agrees(console, _("Rematch? Type yes or no.")):
                return
            record = new_game(table.rules, table.seats)
            file = SaveFile.new(record)


def replay(console: Console, record: Record) -> None:
    narrator, scene = Narrator(record.seats), Scene.empty(record.rules, len(record.seats))
    for _game, events in record.replay():
        for event in events:
            console.say(*reports.tell(narrator, event, scene))
            scene = scene.after(seen_by(event, None))


def _offer_saved_game(console: Console) -> tuple[Record, SaveFile] | None:
    saved = next(saves.unfinished(console.say), None)
    if saved is None:
        return None
    question = _("Continue your game ({game})? Type yes or no.").format(game=describe_saved(saved.record))
    if not _agrees(console, question, default=True):
        console.say(_("Your unfinished game is kept."))
        return None
    try:
        return saves.resume(saved.path)
    except Unreadable as why:
        console.say(saves.cannot_open(saved.path, why))
        return None


def _hear(console: Console) -> str:
    """A command in English, whichever language it was typed in."""
    words = {
        _("hand"): "hand",
        _("total"): "total",
        _("players"): "players",
        _("hint"): "hint",
        _("help"): "help",
    }
    words |= {_("quit"): "quit", _("yes"): "yes", _("no"): "no", _("yes")[0]: "yes", _("no")[0]: "no"}
    words |= {"q": "quit", "h": "hint", "?": "help", "y": "yes", "n": "no"} | AZERTY_DIGITS
    typed = console.hear()
    if (command := words.get(typed, typed)) == "quit":
        raise Quit
    return command


def _agrees(console: Console, question: str, default: bool = False) -> bool:
    console.say(question)
    return {"yes": True, "no": False}.get(_hear(console), default)


class _Sitting:
    def __init__(self, console: Console, settings: Settings, table: Table, file: SaveFile) -> None:
        self._console, self._settings, self._table, self._file = console, settings, table, file
        self._say = console.say
        self._narrator = Narrator(table.seats)
        self._scene = Scene.empty(table.rules, len(table.seats))
        self._at_keyboard = table.people[0] if len(table.people) == 1 else None
        self._skipping: bool | None = None if table.people else False
        self._said_cannot_save = False

    def run(self) -> None:
        table = self._table
        self._file.follow(table, self._cannot_save)
        self._say(f"O'NO 99. {deal_number(table.seed)}: {describe_rules(table.rules)}.")
        self._say(*guide.goal(table.rules), reports.commands())
        if table.record.plays:
            self._scene = table.scene(None)
        else:
            for event in table.events(None):
                self._tell(event)
        self._say(*reports.players(self._narrator, table.seats, self._scene))
        table.subscribe(self._tell, None)  # as an onlooker: a hand is only ever read out from a view
        try:
            while (seat := table.to_play) is not None:
                if seat in table.people:
                    self._persons_turn(table.view(seat))
                else:
                    self._bots_turn()
        except (Quit, KeyboardInterrupt):
            if not self._file.failed:
                self._say(_("The game is saved. Run ono99-tui --plain to continue it."))
            raise

    def _tell(self, event: Event) -> None:
        if not self._skipping or isinstance(event, Won):
            self._say(*reports.tell(self._narrator, event, self._scene))
        self._scene = self._scene.after(event)

    def _cannot_save(self, error: OSError) -> None:
        if not self._said_cannot_save:
            self._said_cannot_save = True
            self._say(saves.cannot_save(error))

    def _bots_turn(self) -> None:
        if self._skipping is None and not self._table.people_in:
            self._skipping = not _agrees(
                self._console, _("Only bots are left. Follow them to the end? Type yes or no.")
            )
        answer = self._table.ask_bot()
        while self._table.stand_ins:
            self._say(self._narrator.stand_in(self._table.stand_ins.popleft()))
        self._table.play(*answer)

    def _persons_turn(self, view: View) -> None:
        if self._at_keyboard != view.seat:
            self._say(
                _("Pass the keyboard to {name}, and press Enter.").format(
                    name=self._narrator.names[view.seat]
                )
            )
            _hear(self._console)
            self._at_keyboard = view.seat
        if self._settings.tutor:
            self._table.mark_helped()
        self._say(
            reports.total(view),
            *reports.hand(view, totals=not self._settings.sums),
            self._narrator.prompt(view),
        )
        slot = self._choose(view)
        if self._settings.sums:
            self._ask_sum(view, view.hand[slot])
        if len(self._table.people) > 1 and view.turn_after(view.hand[slot]).seat != view.seat:
            self._console.scroll_away()
            self._at_keyboard = None
        self._table.play(view.move, view.hand[slot], slot)

    def _choose(self, view: View) -> int:
        questioned = None
        while True:
            command = _hear(self._console)
            if command not in ("1", "2", "3", "4"):
                self._say(*self._report(command, view))
                continue
            card = view.hand[int(command) - 1]
            if card not in view.legal:
                self._say(self._narrator.explain(view, card))
            elif card is not questioned and (doubt := advice.doubt(view, card, tutor=self._settings.tutor)):
                questioned = card
                self._say(f"{doubt} {_('Sure? Press {key} again.').format(key=command)}")
            else:
                return int(command) - 1

    def _report(self, command: str, view: View) -> list[str]:
        match command:
            case "hand":
                return reports.hand(view, totals=not self._settings.sums)
            case "total":
                return [reports.total(view)]
            case "players":
                return reports.players(self._narrator, self._table.seats, self._scene)
            case "hint":
                self._table.mark_helped()
                return reports.hint(view)
            case "help":
                return reports.how_to_play(view.rules)
        return [reports.commands()]

    def _ask_sum(self, view: View, card: Card) -> None:
        answer = ""
        while not re.fullmatch(r"-?\d{1,4}", answer):
            self._say(advice.sum_question(view, card))
            answer = _hear(self._console)
        self._say(advice.mark_sum(view, card, int(answer)))
