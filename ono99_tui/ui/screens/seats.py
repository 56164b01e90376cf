"""The table for the next game: how many play, for how long, and who sits where."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.worker import Worker

from ono99_tui.engine.rules import MAX_PLAYERS, MAX_TOKENS
from ono99_tui.engine.seats import PERSON
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.lengths import describe_length, length_description
from ono99_tui.storage.people import Person
from ono99_tui.table.bot_process import introduce
from ono99_tui.table.bots import BUILT_IN, plug_ins
from ono99_tui.table.cast import CAST, CHARACTERS, LEVELS
from ono99_tui.table.faces import face_of
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name, shown_name
from ono99_tui.text.tables import describe_rules
from ono99_tui.ui import requests
from ono99_tui.ui.keys import SHORTCUTS, is_free
from ono99_tui.ui.look import app_context
from ono99_tui.ui.screens.form import Form
from ono99_tui.ui.widgets.calling_card import CallingCard
from ono99_tui.ui.widgets.rows import ActionRow

_LABEL_WIDTH, _RULES_KEY = 15, "r"
Sitter = tuple[str, int]
"""A bot and 0, or `PERSON` and the person's id."""


class SeatsForm(Form):
    BINDINGS = [*SHORTCUTS]

    def __init__(self, session: Session) -> None:
        self._session = session
        seats = {f"seat-{seat}": _("Seat {number}").format(number=seat + 1) for seat in range(MAX_PLAYERS)}
        labels = {"players": _("Players"), "length": _("Length")} | seats
        super().__init__(_("The table"), session.preferences, labels, _LABEL_WIDTH)
        self._rules = ActionRow("rules", f"{_('Rules…')} ({_RULES_KEY})", label_width=_LABEL_WIDTH)
        self._card = CallingCard()
        self._asking: Worker[None] | None = None

    def fields(self) -> ComposeResult:
        players, length, first_seat, *other_seats = self._rows.values()
        yield from (players, length, self._rules, first_seat.add_class("gap"), *other_seats, self._card)

    def on_screen_resume(self) -> None:
        self.fill_in()  # the rules may have changed

    def fill_in(self) -> None:
        self._session.seated()
        settings = self.preferences.settings
        self.row("players").offer_numbers(settings.player_counts, len(settings.seats))
        counts = range(MAX_TOKENS + 1) if settings.table_rules.can_bust else [settings.tokens]
        lengths = {count: describe_length(replace(settings, tokens=count)) for count in counts}
        self.row("length").offer(lengths, settings.tokens)
        self._rules.describe(describe_rules(settings.table_rules, tokens=False))
        sitters, people = _sitters(settings), self._session.people
        everyone = [*(each for each in people.all() if each.name), people.named("")]
        for seat in range(MAX_PLAYERS):
            row = self.row(f"seat-{seat}")
            row.display = seat < len(sitters)
            row.offer(
                *((_choices(settings, everyone, sitters[seat]), sitters[seat]) if row.display else ({}, None))
            )

    def explain(self, name: str) -> str:
        """Show the explanation on the `CallingCard`, and leave the form's own line empty."""
        settings = self.preferences.settings
        faces = [(who, face_of(self._session.people.get(person))) for who, person in _sitters(settings)]
        if self._asking:
            self._asking.cancel()  # a slow plug-in's description must not appear for another seat
        if name == "length":
            self._card.show_all(faces, length_description(settings.table_rules))
        elif not name.startswith("seat-") or _seat_of(name) >= len(faces):
            self._card.show_all(faces, _("Play goes round the table in the order of the seats."))
        elif (who := settings.seats[_seat_of(name)]) == PERSON:
            words = _("People share the keyboard. A hand is hidden until its owner is ready.")
            self._card.show_all([faces[_seat_of(name)]], words)
        else:
            self._card.show(who, bot_description(who))
            if who not in BUILT_IN:
                self._asking = self.work_on(partial(self._introduce, who))
        return ""

    def apply(self, name: str, value: Any) -> None:
        settings = self.preferences.settings
        if name == "players":
            self.preferences.change(seats=settings.seats_for(value))
        elif name == "length":
            self.preferences.change(tokens=value)
        else:
            sitters = _sitters(settings)
            sitters[_seat_of(name)] = value
            people = [person for who, person in sitters if who == PERSON] or settings.people[:1]
            self.preferences.change(seats=tuple(who for who, _person in sitters), people=tuple(people))

    def on_action_row_pressed(self) -> None:
        self.action_shortcut(_RULES_KEY)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "shortcut" or (
            parameters == (_RULES_KEY,) and is_free(_RULES_KEY, app_context(self).keymap)
        )

    def action_shortcut(self, _letter: str) -> None:
        self.post_message(requests.Open("rules"))

    async def _introduce(self, plug_in: str) -> None:
        brought = await in_thread(partial(introduce, plug_in))
        self._card.show(plug_in, brought.description or bot_description(plug_in), brought.face)


def _sitters(settings: Settings) -> list[Sitter]:
    people = iter(settings.seated)
    return [(who, next(people) if who == PERSON else 0) for who in settings.seats]


def _choices(settings: Settings, everyone: Sequence[Person], own: Sitter) -> dict[Sitter, str]:
    """Return who can take a seat, the people first. Nobody with a name, and no character, can sit twice."""
    people = [
        each for each in everyone if not each.name or each.id == own[1] or each.id not in settings.seated
    ]
    taken = CHARACTERS.keys() & set(settings.seats)
    bots = [bot for bot in (*CAST, *LEVELS, *plug_ins()) if bot not in taken - {own[0]}]
    unnamed = _("You") if settings.seated == (everyone[-1].id,) and own[0] == PERSON else _("a person")
    choices = {(PERSON, each.id): shown_name(each.name) or unnamed for each in people}
    choices |= {(bot, 0): bot_name(bot) for bot in bots}
    return choices | {own: choices.get(own) or (unnamed if own[0] == PERSON else bot_name(own[0]))}


def _seat_of(widget_id: str) -> int:
    return int(widget_id.partition("-")[2])
