"""One game in line mode, with the same table, saves and bots as the full screen."""

import re
from collections import deque

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event, Won
from ono99_tui.plain import reports
from ono99_tui.plain.console import Console, Quit
from ono99_tui.storage import saves
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import Settings
from ono99_tui.table.scene import Scene
from ono99_tui.table.table import Table
from ono99_tui.text import _, advice, guide
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.tables import deal_number, describe_rules


class Sitting:
    def __init__(self, console: Console, settings: Settings, table: Table, file: SaveFile) -> None:
        self._console, self._settings, self._table, self._file = console, settings, table, file
        self._say = console.say
        self._narrator = Narrator(table.seats)
        self._scene = Scene.empty(table.rules, len(table.seats))
        self._at_keyboard = table.people[0] if len(table.people) == 1 else None
        self._untold: deque[Event] = deque()
        self._skipping: bool | None = None if table.people else False
        self._said_cannot_save = False

    def run(self) -> None:
        table = self._table
        self._file.follow(table, self._cannot_save)
        self._say(f"O'NO 99. {deal_number(table.seed)}.", f"{_('Rules')}: {describe_rules(table.rules)}.")
        self._say(*guide.goal(table.rules), reports.commands())
        if table.record.plays:
            self._scene = table.scene(None)
        else:
            self._untold.extend(table.events(None))
            self._catch_up()
        self._say(_("At the table:"), *reports.players(self._narrator, table.seats, self._scene))
        table.subscribe(self._untold.append, None)  # as an onlooker: a hand is only ever read out from a view
        try:
            while (seat := table.to_play) is not None:
                if seat in table.people:
                    self._persons_turn(table.view(seat))
                else:
                    self._bots_turn()
                self._catch_up()
        except (Quit, KeyboardInterrupt):
            if not self._file.failed:
                self._say(_("The game is saved. Run ono99-tui --plain to continue it."))
            raise

    def _catch_up(self) -> None:
        while self._untold:
            event = self._untold.popleft()
            if not self._skipping or isinstance(event, Won):
                self._say(*reports.tell(self._narrator, event, self._scene))
            self._scene = self._scene.after(event)

    def _cannot_save(self, error: OSError) -> None:
        if not self._said_cannot_save:
            self._said_cannot_save = True
            self._say(saves.cannot_save(error))

    def _bots_turn(self) -> None:
        if self._skipping is None and not self._table.people_in:
            question = _("Only bots are left. Follow them to the end? Type yes or no.")
            self._skipping = self._console.ask(question, "no", "yes") == "no"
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
            self._console.hear()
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
        self._table.play(view.move, view.hand[slot], slot)
        if len(self._table.people) > 1 and not self._table.plays_again(view):
            self._console.scroll_away()
            self._at_keyboard = None

    def _choose(self, view: View) -> int:
        questioned = None
        while True:
            command = self._console.hear()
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
        return [_("That is not a command."), reports.commands()]

    def _ask_sum(self, view: View, card: Card) -> None:
        answer = ""
        while not re.fullmatch(r"-?\d{1,4}", answer):
            self._say(advice.sum_question(view, card))
            answer = self._console.hear()
        self._say(advice.mark_sum(view, card, int(answer)))
