"""A game in progress, in lines."""

import re
from collections.abc import Sequence

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event, Won
from ono99_tui.engine.seats import Seat
from ono99_tui.front.choosing import CardChoice
from ono99_tui.front.remarks import Banter
from ono99_tui.plain import reports
from ono99_tui.plain.console import Console
from ono99_tui.table.link import Welcome
from ono99_tui.table.scene import Scene
from ono99_tui.text import _, advice, guide
from ono99_tui.text.ladder import game_label
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator, gone_words
from ono99_tui.text.tables import describe_rules


class LineDisplay:
    card_keys: Sequence[str] = ("1", "2", "3", "4")

    def __init__(self, console: Console, welcome: Welcome, *, remarks: bool = True) -> None:
        self._console, self._say = console, console.say
        self._welcome = welcome
        self._seats: Sequence[Seat] = welcome.seats
        self._narrator = Narrator(welcome.seats, welcome.own_seats)
        self._scene = Scene.empty(welcome.rules, len(welcome.seats))
        self._skipping = False
        self._remarks, self._banter = remarks, Banter()

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        rules = self._welcome.rules
        self._say(f"O'NO 99. {game_label(self._welcome)}.", f"{_('Rules')}: {describe_rules(rules)}.")
        self._say(*guide.goal(rules), reports.commands())
        if fresh:
            for event in events:
                await self.show(event)
        else:
            for event in events:
                self._take(event)
        self._say(_("At the table:"), *reports.players(self._narrator, self._seats, self._scene))

    async def show(self, event: Event) -> None:
        before = self._scene
        self._take(event)
        if not self._skipping or isinstance(event, Won):
            lines = reports.tell(self._narrator, event, before)
            if self._remarks and (said := self._banter.fresh):
                lines.insert(1, said.line(self._narrator.names))  # ahead of the standings
            self._say(*lines)

    async def end_round(self, *, lost_here: bool) -> None:
        """The lines stay on the screen, so there is nothing to wait for."""

    async def wait_for_another(self) -> None:
        """The reader sets their own pace."""

    def reseat(self, seats: Sequence[Seat]) -> None:
        self._seats = seats

    def introduce(self, seat: int, face: str) -> None:
        """Lines have no faces."""

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        self._say(_("Pass the keyboard to {name}, and press Enter.").format(name=self._narrator.names[seat]))
        await self._console.hear()

    async def turn_to(self, seat: int) -> None:
        for other in self._welcome.own_seats:
            if other != seat and other not in self._scene.out:
                cards = ", ".join(map(card_name, self._scene.view(other).hand))
                self._say(_("{name} holds {cards}.").format(name=self._narrator.names[other], cards=cards))
        self._say(_("Now {name} plays.").format(name=self._narrator.names[seat]))

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        self._console.scroll_away()

    async def offer_to_skip(self) -> None:
        question = _("Only bots are left. Follow them to the end? Type yes or no.")
        self._skipping = await self._console.ask(question, "no", "yes") == "no"

    async def choose(self, choice: CardChoice) -> int:
        self._say(reports.total(choice.view), *self._report("hand", choice), choice.remark.words)
        while True:
            command = await self._console.hear()
            if not command and choice.last_resort is not None:
                command = self.card_keys[choice.last_resort]
            if command not in self.card_keys:
                self._say(*self._report(command, choice))
            elif choice.pick(slot := self.card_keys.index(command)):
                return slot
            else:
                self._say(choice.remark.words)

    async def call_sum(self, view: View, card: Card) -> None:
        answer = ""
        while not re.fullmatch(r"-?\d{1,4}", answer):
            self._say(advice.sum_question(view, card))
            answer = await self._console.hear()
        self._say(advice.mark_sum(view, card, int(answer)))

    def _take(self, event: Event) -> None:
        self._banter = self._banter.after(event, self._scene, self._seats)
        self._scene = self._scene.after(event)

    def _report(self, command: str, choice: CardChoice) -> list[str]:
        view = choice.view
        match command:
            case "hand":
                return reports.hand(view, totals=not choice.asked.sums)
            case "total":
                return [reports.total(view)]
            case "players":
                return reports.players(self._narrator, self._seats, self._scene)
            case "gone":
                return [gone_words(self._scene)]
            case "hint":
                ranking = choice.hint()
                return [choice.remark.words, *(reports.chances(view, ranking) if ranking else ())]
            case "help":
                return reports.how_to_play(view.rules)
        return [_("That is not a command."), reports.commands()]
