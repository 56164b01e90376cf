"""Shows a game in progress as lines of text, and keeps a log that can be told again."""

import asyncio
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ono99_tui.app.choosing import CardChoice, Sum, TurnKeys
from ono99_tui.app.remarks import Banter
from ono99_tui.app.scores import STRANGER, Rivalry, scores_in_words
from ono99_tui.engine.events import Event, Played, RoundStarted, Swapped, Won
from ono99_tui.engine.record import Seat
from ono99_tui.host.link import Welcome
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _
from ono99_tui.line_mode import reports
from ono99_tui.line_mode.console import Console
from ono99_tui.line_mode.reports import (
    card_named,
    position,
    slot_named,
    spoken,
    tell_briefly,
    turn,
)
from ono99_tui.text import guide
from ono99_tui.text.names import card_name, describe_rules
from ono99_tui.text.narrator import Narrator, gone_words

_MOST_PLAYS = 10
"""`last` tells at most this many plays. That matters to a player who is out and last played long ago."""


class LogEntry(NamedTuple):
    """Holds one event, and the scene just before it."""

    event: Event
    before: Scene


class Log:
    """A `Log` keeps the events of this round and the previous one.

    It keeps events and not sentences, so that it follows a change of wording or language.
    """

    def __init__(self) -> None:
        self._entries: list[LogEntry] = []

    def add(self, event: Event, before: Scene) -> None:
        if isinstance(event, RoundStarted):
            self._entries = self.this_round()  # The `last` command may still need the previous round.
        self._entries.append(LogEntry(event, before))

    def this_round(self) -> list[LogEntry]:
        starts = [at for at, (event, _before) in enumerate(self._entries) if isinstance(event, RoundStarted)]
        return self._entries[max(starts, default=0) :]

    def since_card_of(self, seats: Collection[int]) -> list[LogEntry]:
        """Return the entries from the last play by one of these seats, going back at most `_MOST_PLAYS`."""
        plays = [
            (at, event.seat)
            for at, (event, _before) in enumerate(self._entries)
            if isinstance(event, Played | Swapped)
        ]
        starts = [
            at for count, (at, seat) in enumerate(plays[::-1], 1) if seat in seats or count == _MOST_PLAYS
        ]
        return self._entries[max(starts, default=0) :]


_PATIENCE = 0.1
"""A game waits this many seconds for the score as it opens. A slower score is told before a later turn."""


class LineDisplay:
    """A `LineDisplay` is line mode's `Display`: it tells each event, and asks for cards on the console."""

    turn_keys = TurnKeys()

    def __init__(self, console: Console, welcome: Welcome, label: str = "", *, remarks: bool = True) -> None:
        """Create the display. With a `label`, the game opens with that title, the rules and the players."""
        self._console, self._say = console, console.say
        self._welcome = welcome
        self._seats: Sequence[Seat] = welcome.seats
        self._scene = Scene.empty(welcome.rules, len(welcome.seats))
        self._log = Log()
        self.after_choosing: Callable[[], None] = lambda: None
        """This is called when the player is no longer asked for a card, however that came about."""
        self._label, self._skipping = label, False
        self._remarks, self._banter = remarks, Banter()
        self.recalling: asyncio.Task[Rivalry] | None = None
        """This task looks up the score in the history. It is `None` again once the score has been told."""
        self._rivalry = STRANGER

    @property
    def _narrator(self) -> Narrator:
        """Return a new narrator each time, because the language can change."""
        return Narrator(self._welcome.seats, self._welcome.own_seats)

    async def open(self, events: Sequence[Event], *, fresh: bool) -> None:
        rules = self._welcome.rules
        if self._label:
            self._say(f"O'NO 99. {self._label}.", f"{_('Rules')}: {describe_rules(rules)}.")
            how = _(
                "Type a card's key, or play and its name. Enter repeats, long says more, and help tells the "
                "rest."
            )
            self._console.say_once(*guide.goal(rules), *([how] if self._welcome.own_seats else []))
        for event in events:
            if fresh:
                await self.show(event)
            else:
                self._take(event)
        if self._label:
            self._say(_("At the table:"), *self._players(habits=True))
        if self.recalling:
            await asyncio.wait([self.recalling], timeout=_PATIENCE)
            self._tell_score()

    def _tell_score(self) -> None:
        """Tell the score against the characters once, if the lookup has finished. With friends, omit it."""
        if self.recalling and self.recalling.done():
            self._rivalry, self.recalling = self.recalling.result(), None
            if not self._welcome.hosted and (score := scores_in_words(self._rivalry, self._seats)):
                self._say(score)

    async def show(self, event: Event) -> None:
        before = self._scene
        self._take(event)
        if not self._skipping or isinstance(event, Won):
            lines = self._tell([LogEntry(event, before)], long=self._console.long)
            if self._remarks and (said := self._banter.fresh):
                lines.insert(1, said.line(self._narrator.names))  # The remark goes before the standings.
            self._say(*lines)

    async def end_round(self, *, lost_here: bool) -> None:
        """Do nothing. The lines stay on the screen, so there is no need to wait."""

    async def wait_before_next_play(self) -> None:
        """Tell a bot's hand if it lies face up. There is no wait, because the reader sets their own pace."""
        if (seat := self._scene.turn.seat) in self._welcome.face_up:
            self._tell_hand(seat)

    def _tell_hand(self, seat: int) -> None:
        cards = ", ".join(map(card_name, self._scene.view(seat).hand))
        self._say(_("{name} holds {cards}.").format(name=self._narrator.names[seat], cards=cards))

    def reseat(self, seats: Sequence[Seat]) -> None:
        self._seats = seats

    def introduce(self, seat: int, face: str) -> None:
        """Do nothing, because line mode shows no faces."""

    async def hand_over(self, seat: int, seen: Sequence[Event]) -> None:
        words = _("Pass the keyboard to {name}, and press Enter.").format(name=self._narrator.names[seat])
        self._say(words)
        while await self._console.obey(await self._console.hear(), self.answer):
            self._say(words)

    async def turn_to(self, seat: int) -> None:
        for other in self._welcome.own_seats:
            if other != seat and other not in self._scene.out:
                self._tell_hand(other)
        self._say(_("Now {name} plays.").format(name=self._narrator.names[seat]))

    async def put_hand_down(self, seen: Sequence[Event]) -> None:
        self._console.scroll_away()

    async def offer_to_skip(self) -> None:
        question = _("Only bots are left. Follow them to the end? Type yes or no.")
        self._skipping = await self._console.ask(question, "no", "yes", also=self.answer) == "no"

    async def choose(self, choice: CardChoice) -> int:
        self._tell_score()
        try:
            return await self._ask_for_a_card(choice)
        finally:
            self.after_choosing()

    async def _ask_for_a_card(self, choice: CardChoice) -> int:
        # A lesson or a retry has its own prompt. Keep it, because a hint or a verdict replaces `remark`.
        usual = choice.remark.words == choice.context.narrator.prompt(choice.view, self.turn_keys.confirm)
        task = None if usual else choice.remark.words
        self._say(*self._prompt(choice, task))
        while True:
            command = await self._console.hear()
            if (slot := self._slot(command, choice)) is not None:
                lesson = choice.lesson
                if choice.pick(slot):
                    return slot
                if choice.lesson not in ("", lesson):
                    self._say(choice.lesson)
                self._say(choice.remark.words)
            elif not command:
                self._say(*self._prompt(choice, task))
            elif not await self._console.obey(command, self.answer):
                self._say(*_about_the_hand(command, choice))

    async def call_sum(self, sum: Sum) -> None:
        while not sum.over:
            self._say(sum.question)
            if re.fullmatch(r"-?\d{1,4}", answer := await self._console.hear()):
                self._say(sum.mark(int(answer)))
            else:
                await self._console.obey(answer, self.answer)

    def answer(self, command: str) -> list[str] | None:
        """Return the lines that answer a command about the table, or `None` for any other command.

        These commands give no hand away, so they work at any prompt, even after the game.
        """
        match command:
            case "total" if self._scene.in_play:
                return [reports.total(self._scene.view(self._scene.turn.seat))]
            case "players":
                return self._players(habits=self._console.long)
            case "gone":
                return [gone_words(self._scene)]
            case "last":
                return self._tell(self._log.since_card_of(self._welcome.own_seats), long=True)
            case "log":
                return self._tell(self._log.this_round(), long=self._console.long)
            case "help":
                commands = self._console.extras("commands") or reports.commands()
                rules = self._welcome.rules
                cards = reports.how_to_play(rules, self._scene.players_left)
                return [*cards, *self._narrator.charms(rules), *commands]
        return None

    def _take(self, event: Event) -> None:
        """Apply an event to the log, the remarks and the scene, without telling it."""
        self._log.add(event, self._scene)
        self._banter = self._banter.after(event, self._scene, self._seats, self._rivalry)
        self._scene = self._scene.after(event)

    def _tell(self, entries: Iterable[LogEntry], *, long: bool) -> list[str]:
        lines, narrator = [], self._narrator
        for event, before in entries:
            if long or isinstance(event, Won):
                lines += reports.tell(narrator, event, before)
            elif sentence := tell_briefly(narrator, event, before):
                lines.append(sentence)
        return lines

    def _players(self, *, habits: bool) -> list[str]:
        return reports.players(self._narrator, self._seats, self._scene, habits=habits)

    def _prompt(self, choice: CardChoice, task: str | None) -> list[str]:
        view, sums = choice.view, choice.context.sums
        if self._console.long:
            lines = [
                reports.total(view),
                *reports.hand(view, sums=sums),
                task or self._narrator.prompt(view, self.turn_keys.confirm),
            ]
        elif task:
            lines = [position(view, sums=sums), task]
        else:
            lines = [turn(self._narrator, view, sums=sums)]
        return [choice.lesson, *lines] if choice.lesson else lines

    def _slot(self, command: str, choice: CardChoice) -> int | None:
        """Return the slot that a command plays, or `None`. Enter plays a card only if none is safe."""
        return slot_named(command, choice.view.hand) if command else choice.last_resort


def _about_the_hand(command: str, choice: CardChoice) -> list[str]:
    """Return the reply to `hand`, `hint`, the name of a card that is not held, or an unknown command."""
    if command == "hand":
        return reports.hand(choice.view, sums=choice.context.sums)
    if command == "hint":
        ranking = choice.hint()
        return [choice.remark.words, *(reports.chances(choice.view, ranking) if ranking else ())]
    if card := card_named(command):
        return [_("You have no {card}. The keys are 1 to 4.").format(card=spoken(card))]
    return [_("That is not a command. Type 1, 2, 3 or 4 to play a card, or help.")]
