"""The title screen. Enter plays."""

from collections.abc import Iterator
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.content import Content

from ono99_tui.engine.rules import STANDARD
from ono99_tui.frontend.places import Section
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.lengths import length_description, length_name, lengths_for, minutes
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import LEVELS
from ono99_tui.text import N_, _, ngettext, translate
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.text.tables import describe_line_up, describe_rules
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.logo import Logo
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow, NameInput, NameRow, OptionRow
from ono99_tui.ui.widgets.words import Words

_LABEL_WIDTH = 20


class MenuScreen(Page[None]):
    """Left and right set the difficulty while Play has the focus, and Enter on a setting starts a game."""

    AUTO_FOCUS = "ActionRow"
    BINDINGS = [
        *UP_AND_DOWN,
        bind("confirm", "open('play')", N_("play")),
        bind("left", "level(-1)", N_("change")),
        bind("right", "level(1)", N_("change")),
        bind("help", "open('help')", N_("how to play")),
    ]

    def __init__(self, session: Session, saved: Summary | None) -> None:
        super().__init__()
        self._preferences, self._features, self._saved = session.preferences, session.features, saved
        self._shown = session.settings
        self._pointed_at = ""
        # Kept rather than queried: a screen that is removed while it mounts has no children to find.
        self._panel = Vertical(classes="panel")
        self._players = OptionRow("players", _("Players"), self._picked, _LABEL_WIDTH).add_class("gap")
        self._level = OptionRow("level", _("Difficulty"), self._picked, _LABEL_WIDTH)
        self._length = OptionRow("length", _("Length"), self._picked, _LABEL_WIDTH)
        self._own_name = NameInput("name", _("You"), self._named)
        self._play = _action("play", _("New game") if saved else _("Play"))
        self._explanation = Words(id="explanation", classes="centred")
        self._tagline = Words(id="tagline", classes="centred muted")

    def shapes(self) -> dict[str, bool]:
        """As rows run out, the title moves aside or shrinks, and then the panel loses its frame."""
        shapes = super().shapes()
        rows = self.app.size.height - len(self._features.menu_rows("main"))  # those left for the rest
        beside = shapes["-wide"] and rows < 19
        bare = rows < (12 if beside else 17)
        return shapes | {
            "-beside": beside,
            "-snug": not beside and rows < 25,
            "-bare": bare,
            "-slim": self.app.size.width < (46 if bare else 48),  # where a `Row` narrows its label
            "-tiny": rows < (10 if beside else 13),
        }

    def content(self) -> ComposeResult:
        saved = self._saved
        self._place_tagline()
        with Vertical(id="stage"):
            yield Vertical(Logo(), self._tagline, id="title")
            with Center(), self._panel:
                if saved:
                    mode = self._features.mode_of(saved.kind)
                    yield _action("continue", _("Continue"), mode.describe_saved(saved))
                yield self._play
                if self._preferences.settings.offer_tutorial and not saved:
                    yield from self._places("newcomer")
                yield from self._places("main")
                yield from (self._players, self._level, self._length)
                yield NameRow(_("Your name"), self._own_name)
                extras = {
                    name: translate(row.label) for name, row in self._features.menu_rows("buttons").items()
                }
                yield Buttons(extras | {"settings": _("Settings"), "more": _("More…")}, numbered=False)
        yield self._explanation

    def _places(self, section: Section) -> Iterator[ActionRow]:
        for name, row in self._features.menu_rows(section).items():
            yield _action(name, translate(row.label), translate(row.detail))

    def key_words(self, binding: Binding) -> str:
        return N_("play") if binding.id == "confirm" and self.focused is self._play else binding.description

    def on_mount(self) -> None:
        self._fill_in()

    def on_resize(self) -> None:
        self._place_tagline()
        # The row is hidden now; Seat by seat also sets the name.
        if self.focused is self._own_name and self.shapes()["-tiny"]:
            self.set_focus(self._play)

    def _place_tagline(self) -> None:
        """On one line or two, or in the panel's frame if there is no row to spare for it."""
        words, shapes = _("Add up. Stay under. Be the last one left."), self.shapes()
        fits = self.app.size.width >= len(words) + 8 and not shapes["-beside"]
        self._tagline.update(words if fits else ".\n".join(words.rsplit(". ", 1)))
        self._panel.border_title = Content(words) if fits and shapes["-snug"] else None

    def on_screen_suspend(self) -> None:
        self._explanation.visible = False  # or it would seem to explain the dialog above it

    def on_screen_resume(self) -> None:
        self._explanation.visible = True
        if self._shown != self._preferences.settings:
            self._fill_in()

    def _fill_in(self) -> None:
        self._shown = settings = self._preferences.settings
        self._players.offer_numbers(settings.player_counts, len(settings.seats))
        self._level.offer({level: bot_name(level) for level in LEVELS}, settings.level)
        self._length.offer(_lengths(settings), str(settings.tokens))
        self._own_name.fill_in(settings.first_name)
        usual_rules = settings.table_rules == STANDARD.with_house_rules(settings.tokens)
        rules = "" if usual_rules else f"{describe_rules(settings.table_rules)}; "
        self._play.describe(rules + describe_line_up(settings.seats))
        self._point_at(self._pointed_at)

    def _point_at(self, name: str) -> None:
        self._pointed_at, level = name, self._preferences.settings.level
        explanations = {
            "continue": _("Pick up where you left off."),
            "length": _explain_length(self._preferences.settings),
            "name": _("Each name has its own ladder and statistics. You may leave it empty."),
            "more": _("Seat by seat, the rules, your earlier games, and lessons."),
            "settings": _("Speed, colours, language, and help while you play."),
        }
        places = self._features.places
        explanations |= {
            place.name: translate(row.help) for place in places for row in place.menu if row.help
        }
        usual = bot_description(level) if level else _("The table is set seat by seat.")
        self._explanation.update(explanations.get(name, usual), layout=False)

    def _picked(self, name: str, value: Any) -> None:
        settings = self._preferences.settings
        if name == "length":
            self._preferences.change(tokens=int(value))
        else:
            seats = settings.seats_for(value) if name == "players" else settings.seats_at(value)
            self._preferences.change(seats=seats)
        self._pointed_at = name
        self._fill_in()

    def _named(self, _id: str, name: str) -> None:
        self._preferences.change(names=self._preferences.settings.names_with(0, name))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget.id:
            self._point_at(event.widget.id)

    def on_buttons_pointed(self, message: Buttons.Pointed) -> None:
        self._point_at(message.name)

    def on_action_row_pressed(self, message: ActionRow.Pressed) -> None:
        self.action_open(message.name)

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.action_open(message.name)

    def action_level(self, by: int) -> None:
        self._level.action_step(by)

    def action_open(self, name: str) -> None:
        if name == "continue" and (saved := self._saved):
            self.post_message(requests.Go(lambda session: session.resume(saved)))
            return
        if name == "play" and self._saved:
            self.notify(_("Your unfinished game is kept. You will find it under Games."), markup=False)
        self.post_message(requests.Open(name))


def _action(name: str, label: str, detail: str = "") -> ActionRow:
    return ActionRow(name, label, detail, _LABEL_WIDTH)


def _lengths(settings: Settings) -> dict[str, str]:
    """The lengths, keyed by their tokens as text, so a digit picks the nth one and not that many tokens."""
    label = _("{length} {count} min")
    return {
        str(table.tokens): label.format(length=length_name(table.table_rules), count=minutes(table))
        for table in lengths_for(settings)
    }


def _explain_length(settings: Settings) -> str:
    count = minutes(settings)
    time = ngettext("About {count} minute at this table.", "About {count} minutes at this table.", count)
    return f"{length_description(settings.table_rules)} {time.format(count=count)}"
