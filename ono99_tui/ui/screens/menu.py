"""The title screen. Enter plays."""

from typing import Any, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.widget import Widget

from ono99_tui.engine.seats import LEVELS
from ono99_tui.storage.summary import Summary
from ono99_tui.text import N_, _
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.text.tables import describe_line_up, describe_rules, describe_saved
from ono99_tui.ui import requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.logo import Logo
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, ActionRow, NameInput, NameRow, OptionRow
from ono99_tui.ui.widgets.words import Words


class MenuScreen(Page[None]):
    """The difficulty can be set without moving off Play, and a game started without moving back."""

    AUTO_FOCUS = "ActionRow"
    BINDINGS = [
        *UP_AND_DOWN,
        bind("confirm", "confirm", N_("play")),
        bind("left", "level(-1)", N_("change")),
        bind("right", "level(1)", N_("change")),
        bind("help", "open('help')", N_("how to play")),
    ]

    def __init__(self, preferences: Preferences, saved: Summary | None) -> None:
        super().__init__()
        self._preferences, self._saved = preferences, saved
        self._shown = preferences.settings
        self._pointed_at = ""
        self._explanation = Words(id="explanation", classes="centred gap")

    def content(self) -> ComposeResult:
        saved = self._saved
        yield Logo()
        with Center(id="below"), Vertical(classes="panel"):
            if saved:
                yield ActionRow("continue", _("Continue"), describe_saved(saved))
            yield ActionRow("play", _("New game") if saved else _("Play"))
            if newcomer := self._preferences.settings.offer_tutorial and not saved:
                yield ActionRow("learn", _("Learn to play"), _("New here? It takes a minute."))
            yield OptionRow("players", _("Players"), self._picked).add_class("gap")
            yield OptionRow("level", _("Difficulty"), self._picked)
            yield NameRow(_("Your name"), NameInput("name", _("You"), self._named))
            yield ActionRow("seats", _("Seat by seat…"))
            yield ActionRow("rules", _("Rules…"))
            yield self._explanation
            extras = {"games": _("Games"), "statistics": _("Statistics"), "settings": _("Settings")}
            yield Buttons(extras if newcomer else {"learn": _("Learn to play")} | extras, numbered=False)
        yield Widget(id="floor")

    def on_mount(self) -> None:
        self._fill_in()

    def on_screen_resume(self) -> None:
        if self._shown != self._preferences.settings:
            self._fill_in()

    def _fill_in(self) -> None:
        self._shown = settings = self._preferences.settings
        self.query_one("#players", OptionRow).offer_numbers(settings.player_counts, len(settings.seats))
        self.query_one("#level", OptionRow).offer(
            {level: bot_name(level) for level in LEVELS}, settings.level
        )
        self.query_one(NameInput).fill_in(settings.first_name)
        self.query_one("#seats", ActionRow).describe(describe_line_up(settings.seats))
        self.query_one("#rules", ActionRow).describe(describe_rules(settings.table_rules))
        self._point_at(self._pointed_at)

    def _point_at(self, name: str) -> None:
        self._pointed_at, level = name, self._preferences.settings.level
        explanations = {
            "continue": _("Pick up where you left off."),
            "learn": _("One guided round on the real table."),
            "name": _("What the others call you. You may leave it empty."),
            "seats": _("Mix the levels, or share the keyboard with other people."),
            "rules": _("Play another edition, or add your house rules."),
            "games": _("Continue, replay or review an earlier game."),
            "statistics": _("How you have done so far."),
            "settings": _("Speed, colours, language, and help while you play."),
        }
        usual = bot_description(level) if level else _("The table is set seat by seat.")
        self._explanation.update(explanations.get(name, usual), layout=False)

    def _picked(self, name: str, value: Any) -> None:
        settings = self._preferences.settings
        self._preferences.change(
            seats=settings.seats_for(value) if name == "players" else settings.seats_at(value)
        )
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

    def action_confirm(self) -> None:
        self.action_open(str(self.focused.id) if isinstance(self.focused, ActionRow) else "play")

    def action_level(self, by: int) -> None:
        self.query_one("#level", OptionRow).action_step(by)

    def action_open(self, name: str) -> None:
        if name == "continue" and self._saved:
            self.post_message(requests.Resume(self._saved))
            return
        if name == "play" and self._saved:
            self.notify(_("Your unfinished game is kept. You will find it under Games."), markup=False)
        self.post_message(requests.Open(cast(requests.Place, name)))
