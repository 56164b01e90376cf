"""The title screen. Enter plays."""

from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.widgets import Input

from ono99_tui.storage import saves
from ono99_tui.table.bots import LEVELS
from ono99_tui.text import _
from ono99_tui.text.names import bot_description, bot_name
from ono99_tui.text.tables import describe_line_up, describe_rules, describe_saved
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.screens.form import UP_AND_DOWN, offer_players
from ono99_tui.ui.screens.page import Page
from ono99_tui.ui.widgets.buttons import Buttons
from ono99_tui.ui.widgets.captions import KeyBar, KeyHint
from ono99_tui.ui.widgets.drawn import Picture
from ono99_tui.ui.widgets.logo import Logo
from ono99_tui.ui.widgets.rows import Action, Choice, NameInput, NameRow


class MenuScreen(Page[None]):
    AUTO_FOCUS = "Action"
    BINDINGS = [*UP_AND_DOWN, Binding("question_mark", "open('help')")]

    _saved: Path | None = None
    _pointed_at = ""

    def content(self) -> ComposeResult:
        saved = next(saves.unfinished(self.app.warn), None)
        self._saved = saved.path if saved else None
        yield Logo()
        with Center(id="below"), Vertical(classes="panel"):
            if saved:
                yield Action("continue", _("Continue"), describe_saved(saved.record))
            yield Action("play", _("New game") if saved else _("Play"))
            if newcomer := self.app.settings.offer_tutorial and not saved:
                yield Action("learn", _("Learn to play"), _("New here? It takes a minute."))
            yield Choice("players", _("Players")).add_class("gap")
            yield Choice("level", _("Difficulty"))
            yield NameRow(_("Your name"), NameInput("name", _("You")))
            yield Action("seats", _("Seat by seat…"))
            yield Action("rules", _("Rules…"))
            yield Picture(self._draw_explanation, id="explanation").add_class("gap")
            extras = {"games": _("Games"), "statistics": _("Statistics"), "settings": _("Settings")}
            yield Buttons(
                extras if newcomer else {"learn": _("Learn to play")} | extras, numbered=False
            ).add_class("gap")
        yield Picture(lambda canvas: None, ground="felt", id="floor")
        yield KeyBar(
            [
                KeyHint("Enter", _("play"), "enter"),
                KeyHint("↑↓", _("move"), "down"),
                KeyHint("←→", _("change"), "right"),
                KeyHint("?", _("how to play"), "question_mark"),
                KeyHint("q", _("quit"), "q"),
            ]
        )

    def on_mount(self) -> None:
        self._fill_in()

    def _fill_in(self) -> None:
        settings = self.app.settings
        offer_players(self.query_one("#players", Choice), settings)
        self.query_one("#level", Choice).offer({level: bot_name(level) for level in LEVELS}, settings.level)
        self.query_one(NameInput).fill_in(next(iter(settings.names), ""))
        self.query_one("#seats", Action).describe(describe_line_up(settings.seats))
        self.query_one("#rules", Action).describe(describe_rules(settings.table_rules))
        self.query_one("#explanation").refresh()

    def _draw_explanation(self, canvas: Canvas) -> None:
        level = self.app.settings.level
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
        canvas.centre(0, explanations.get(self._pointed_at, usual), "calm")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget.id:
            self._point_at(event.widget.id)

    def on_buttons_pointed(self, message: Buttons.Pointed) -> None:
        self._point_at(message.name)

    def _point_at(self, name: str) -> None:
        self._pointed_at = name
        self.query_one("#explanation").refresh()

    def on_key(self, event: events.Key) -> None:
        """The difficulty can be set without moving off Play, and a game started without moving back."""
        if isinstance(self.focused, Action) and self.query_one("#level", Choice).take_key(event.key):
            self._point_at("level")
        elif isinstance(self.focused, Choice) and event.key == "enter":
            self.action_open("play")

    def on_choice_changed(self, message: Choice.Changed) -> None:
        settings = self.app.settings
        change_seats = settings.seats_for if message.name == "players" else settings.seats_at
        self.app.change(seats=change_seats(message.value))
        self._fill_in()

    def on_input_changed(self, message: Input.Changed) -> None:
        self.app.change(names=self.app.settings.names_with(0, message.value))

    def on_input_submitted(self) -> None:
        self.action_open("play")

    def on_action_pressed(self, message: Action.Pressed) -> None:
        self.action_open(message.name)

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.action_open(message.name)

    def action_open(self, name: str) -> None:
        app = self.app
        if app.screen is not self:
            return
        match name:
            case "continue" if self._saved:
                app.resume(self._saved)
            case "play":
                if self._saved:
                    app.notify(_("Your unfinished game is kept. You will find it under Games."), markup=False)
                if app.settings.offer_tutorial:
                    app.change(offer_tutorial=False)
                app.play(app.settings.new_game())
            case "learn":
                from ono99_tui.ui.screens.tutorial import TutorialScreen

                app.show(TutorialScreen(next(iter(app.settings.names), "")))
            case "seats":
                from ono99_tui.ui.screens.seats import SeatsForm

                app.push_screen(SeatsForm(), lambda _answer: self._fill_in())
            case "rules":
                from ono99_tui.ui.screens.rules import RulesForm

                app.push_screen(RulesForm(), lambda _answer: self._fill_in())
            case "settings":
                from ono99_tui.ui.screens.settings import SettingsForm

                app.push_screen(SettingsForm(), lambda _answer: app.open_menu())
            case "games":
                from ono99_tui.ui.screens.games import GamesDialog

                app.push_screen(GamesDialog(), lambda _answer: app.open_menu())
            case "statistics":
                from ono99_tui.ui.screens.statistics import StatisticsDialog

                app.push_screen(StatisticsDialog())
            case "help":
                from ono99_tui.ui.screens.help import HelpDialog

                app.push_screen(HelpDialog(app.settings.table_rules))
