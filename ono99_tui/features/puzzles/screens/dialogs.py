"""How puzzles work, the line to share, and a place to type a friend's code."""

from textual.app import ComposeResult

from ono99_tui.features.puzzles import words
from ono99_tui.features.puzzles.codes import read_code
from ono99_tui.features.puzzles.sitting import Sitting
from ono99_tui.frontend.places import Route
from ono99_tui.text import N_, _
from ono99_tui.ui import clipboard, requests
from ono99_tui.ui.keys import bind
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.rows import UP_AND_DOWN, NameInput, NameRow
from ono99_tui.ui.widgets.words import Words, ink


class ShareDialog(Dialog):
    """Once a day's puzzle is over it leads on. At any other time it is the help."""

    def __init__(self, sitting: Sitting, *, at_the_end: bool) -> None:
        buttons = {"next": _("More puzzles"), "menu": _("Menu")}
        if not at_the_end:
            buttons = {"code": _("Type a code"), "close": _("Close")}
        super().__init__(words.title(sitting), {"copy": _("Copy")} | buttons)
        self._sitting, self._at_the_end = sitting, at_the_end
        self._copied = Words(_("One line for a friend. It gives no card away."), classes="centred muted")

    def body(self) -> ComposeResult:
        if not self._at_the_end:
            yield from (Words(sentence, classes="gap") for sentence in words.the_form())
        yield Words(ink(words.line_to_share(self._sitting), "accent", "bold"), classes="centred gap")
        yield self._copied
        if self._sitting.day:
            yield Words(_("Code: {code}").format(code=self._sitting.code), classes="centred gap muted")

    def act_on(self, name: str) -> None:
        if name == "copy":
            clipboard.copy(self.app, words.line_to_share(self._sitting), self._copied.update)
        else:
            super().act_on(name)


class CodeDialog(Dialog):
    BINDINGS = [*UP_AND_DOWN, bind("confirm", "confirm", N_("choose"))]

    def __init__(self, open_puzzle: Route) -> None:
        super().__init__(_("Type a code"), {"open": _("Play"), "close": _("Close")})
        self._open_puzzle = open_puzzle
        self._code = NameInput("code", "P…", lambda _id, _code: None)
        self._advice = Words(_("Type or paste the code from a friend."), classes="centred muted gap")

    def body(self) -> ComposeResult:
        yield self._advice
        yield NameRow(_("Code"), self._code).add_class("gap")

    def action_confirm(self) -> None:
        self.answer("open")

    def act_on(self, name: str) -> None:
        if name == "close":
            self.dismiss(name)
        elif puzzle := read_code(self._code.value):
            self.post_message(requests.Run(self._open_puzzle, puzzle))
        else:
            self._advice.update(words.wrong_code())
