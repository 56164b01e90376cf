"""Defines the forms in which the player sets the table, the rules and their other settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.worker import Worker

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CAST, CHARACTERS, LEVELS
from ono99_tui.characters.portraits import face_of
from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import EDITIONS, MAX_PLAYERS, MAX_TOKENS, STANDARD, TWISTS
from ono99_tui.host.bots import BUILT_IN, plug_ins
from ono99_tui.host.outside.process import introduce
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import N_, _, translate
from ono99_tui.settings.declarations import NO_TWIST, SWITCH, Settings, Switches, all_declared
from ono99_tui.settings.lengths import describe_length, explain_length
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.people import Person
from ono99_tui.text.guide import edition_summary
from ono99_tui.text.names import bot_description, bot_name, describe_rules, rules_name, shown_name
from ono99_tui.text.twists import twist_line
from ono99_tui.tui.context import Open, app_context
from ono99_tui.tui.keys import SHORTCUTS, bind, is_free
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.pictures import CallingCard
from ono99_tui.tui.widgets.rows import LABEL_WIDTH, UP_AND_DOWN, ActionRow, NameInput, NameRow, OptionRow


class Form(Dialog):
    """A `Form` is a dialog with rows of options, and a line that explains the focused row.

    Each change takes effect at once, so Enter and Escape both just close it.
    """

    about = (
        N_("Go to a row with up and down, and change it with left and right. Each change is kept at once."),
    )
    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm")]

    def __init__(
        self,
        heading: str,
        preferences: Preferences,
        labels: Mapping[str, str],
        label_width: int = LABEL_WIDTH,
    ) -> None:
        super().__init__(heading, {"done": _("Close")})
        self.preferences = preferences
        self._rows = {
            name: OptionRow(name, label, self.picked, label_width) for name, label in labels.items()
        }
        self._explanation = Words(id="explanation", classes="centred muted")

    def fields(self) -> ComposeResult:
        """Yield the form's rows, in the order in which they are shown."""
        raise NotImplementedError

    def fill_in(self) -> None:
        """Give each row its options and its value, from the settings."""
        raise NotImplementedError

    def explain(self, name: str) -> str:
        """Return the explanation to show while the row with this name has the focus."""
        return ""

    def show_explanation(self, name: str) -> None:
        self._explanation.update(self.explain(name) if name else "")

    def apply(self, name: str, value: Any) -> None:
        """Change the settings for a value that was picked in the row with this name."""
        self.preferences.change(**{name: value})

    def row(self, name: str) -> OptionRow:
        return self._rows[name]

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield self._explanation

    def picked(self, name: str, value: Any) -> None:
        """Apply a row's new value, and refresh every row, since one choice can limit the others."""
        self.apply(name, value)
        self.fill_in()
        self._explain_focused()

    def on_mount(self) -> None:
        self.watch(self._explanation, "virtual_size", self.on_resize, init=False)
        self.fill_in()

    def on_descendant_focus(self) -> None:
        self._explain_focused()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_focused)

    def key_words(self, binding: Binding) -> str:
        moves_on = binding.id == "confirm" and isinstance(self.focused, NameInput)
        return N_("go on") if moves_on else super().key_words(binding)

    def action_confirm(self) -> None:
        if isinstance(self.focused, NameInput):
            self.focus_next()
        else:
            self.answer("done")

    def _explain_focused(self) -> None:
        self.show_explanation((self.focused and self.focused.id) or "")
        self.call_after_refresh(self._show_focused)  # A longer explanation may cover the row.

    def _show_focused(self) -> None:
        if self.focused and self.focused is not self.button_row:
            self.focused.scroll_visible(animate=False, immediate=True)


class DeclaredForm(Form):
    """A `DeclaredForm` has a row for each setting that is declared to be in that form."""

    def __init__(
        self, heading: str, preferences: Preferences, form: str, label_width: int, switches: Switches = dict
    ) -> None:
        self.declared = {
            name: setting for name, setting in all_declared(switches).items() if setting.form == form
        }
        labels = {name: translate(each.label) for name, each in self.declared.items() if each.options}
        super().__init__(heading, preferences, labels, label_width)

    def fields(self) -> ComposeResult:
        for name, setting in self.declared.items():
            if setting.options:
                yield self.row(name).set_class(setting.starts_group, "gap")
            else:
                text = NameInput(name, "", self.apply)
                text.fill_in(self.preferences.settings.value_of(name))
                yield NameRow(translate(setting.label), text).set_class(setting.starts_group, "gap")

    def fill_in(self) -> None:
        for name in self._rows:
            self.row(name).offer(self.declared[name].offered(), self.preferences.settings.value_of(name))

    def explain(self, name: str) -> str:
        return translate(self.declared[name].help)


def off_and_on() -> dict[bool, str]:
    """Return the translated labels for the two values of a switch."""
    return {value: translate(label) for value, label in SWITCH.items()}


class SettingsForm(DeclaredForm):
    """The `SettingsForm` edits the general settings, such as speed, colours and language."""

    def __init__(self, preferences: Preferences, switches: Switches) -> None:
        super().__init__(_("Settings"), preferences, "settings", label_width=20, switches=switches)

    def apply(self, name: str, value: Any) -> None:
        super().apply(name, value)
        if name == "language":
            self._reword()

    def _reword(self) -> None:
        """Put the form's own texts into the language that was just chosen."""
        self.panel.border_title = _("Settings")
        self.set_buttons({"done": _("Close")})
        for name, row in self._rows.items():
            row.relabel(translate(self.declared[name].label))
        self.refresh_bindings()


class RulesForm(DeclaredForm):
    """The `RulesForm` edits the edition, twist and house rules. It offers only what fits the seats."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Rules"), preferences, "rules", label_width=30)

    def fill_in(self) -> None:
        super().fill_in()
        settings = self.preferences.settings
        edition, standard = EDITIONS[settings.rules], settings.rules == STANDARD.name
        twists = {
            name: label
            for name, label in self.declared["twist"].offered().items()
            if len(settings.seats) <= TWISTS.get(name, STANDARD).max_players
        }
        self.row("twist").offer(twists if standard else {settings.twist: twists[NO_TWIST]}, settings.twist)
        fitting = [rules for rules in EDITIONS.values() if len(settings.seats) <= rules.max_players]
        self.row("rules").offer({rules.name: rules_name(rules) for rules in fitting}, settings.rules)
        # Where the edition fixes a rule, show one option, and keep the saved value for other editions.
        for name, fixed, label in (
            ("stop_at_zero", edition.stops_at_zero, _("always")),
            ("pass_double", edition.has_pass_double, _("always")),
        ):
            if fixed:
                self.row(name).offer({getattr(settings, name): label}, getattr(settings, name))

    def apply(self, name: str, value: Any) -> None:
        changed = replace(self.preferences.settings, **{name: value})
        # A saved twist comes back with the standard edition, and seats may have been added meanwhile.
        crowded = len(changed.seats) > changed.table_rules.max_players
        self.preferences.change(**{name: value} | ({"twist": NO_TWIST} if crowded else {}))

    def explain(self, name: str) -> str:
        settings = self.preferences.settings
        if name == "twist" and (twist := settings.table_rules.twist):
            return twist_line(twist)
        if name != "rules":
            return super().explain(name)
        too_small = [
            _("{edition} needs {most} players or fewer.").format(edition=rules.name, most=rules.max_players)
            for rules in EDITIONS.values()
            if len(settings.seats) > rules.max_players
        ]
        return " ".join([edition_summary(EDITIONS[settings.rules]), *too_small])


_LABEL_WIDTH, _RULES_KEY = 15, "r"
Sitter = tuple[str, int]
"""A sitter is who takes a seat: a bot's name and 0, or `PERSON` and the person's id."""


class SeatsForm(Form):
    """The `SeatsForm` edits the number of players, the game's length, and who sits in each seat."""

    BINDINGS = [*SHORTCUTS]

    def __init__(self, session: Session) -> None:
        self._session = session
        seats = {f"seat-{seat}": _("Seat {number}").format(number=seat + 1) for seat in range(MAX_PLAYERS)}
        labels = {"players": _("Players"), "length": _("Length")} | seats
        super().__init__(_("Set-up"), session.preferences, labels, _LABEL_WIDTH)
        self._rules = ActionRow("rules", f"{_('Rules…')} ({_RULES_KEY})", label_width=_LABEL_WIDTH)
        self._card = CallingCard()
        self._asking: Worker[None] | None = None

    def fields(self) -> ComposeResult:
        players, length, first_seat, *other_seats = self._rows.values()
        yield from (players, length, self._rules, first_seat.add_class("gap"), *other_seats, self._card)

    def on_screen_resume(self) -> None:
        self.fill_in()  # The rules form may have changed the rules.

    def fill_in(self) -> None:
        self._session.refresh_people()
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

    def show_explanation(self, name: str) -> None:
        """Show the explanation on the `CallingCard`, in place of the form's own line."""
        settings = self.preferences.settings
        faces = [(who, face_of(self._session.people.get(person))) for who, person in _sitters(settings)]
        if self._asking:
            self._asking.cancel()  # A slow plug-in's description must not appear for another seat.
        if name == "length":
            self._card.show_all(faces, explain_length(settings.table_rules))
        elif not name.startswith("seat-") or _seat_of(name) >= len(faces):
            self._card.show_all(faces, _("Play goes round the table in the order of the seats."))
        elif (who := settings.seats[_seat_of(name)]) == PERSON:
            words = _("People share the keyboard. A hand is hidden until its owner is ready.")
            self._card.show_all([faces[_seat_of(name)]], words)
        else:
            self._card.show(who, bot_description(who))
            if who not in BUILT_IN:
                self._asking = self.work_on(partial(self._introduce, who))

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
        self.post_message(Open("rules"))

    async def _introduce(self, plug_in: str) -> None:
        """Ask a plug-in bot for its description and face, in a thread, and show them."""
        supplied = await in_thread(partial(introduce, plug_in))
        self._card.show(plug_in, supplied.description or bot_description(plug_in), supplied.face)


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
