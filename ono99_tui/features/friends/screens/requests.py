"""Asks the host about a guest who waits at the door."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.app import App
from textual.geometry import Region, Size
from textual.widget import Widget

from ono99_tui.features.friends import ANSWER_KEYS
from ono99_tui.features.friends.lobby import JoinRequest
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.words import attendee_name, request_words
from ono99_tui.i18n import _
from ono99_tui.text.fitting import shorten
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import app_context
from ono99_tui.tui.keys import bind, key_name, now
from ono99_tui.tui.screens.base import BaseScreen, Question
from ono99_tui.tui.widgets.base import CanvasWidget

REQUEST_KEYS = [bind(key, f"answer_request('{key.id}')") for key in ANSWER_KEYS]
"""An `AnswersRequests` screen lists these bindings last, so that the player's own keys come first."""

GLANCE_SECONDS = 0.6
"""A new request ignores answers for this long, so that a key meant for the last one does nothing."""


class RequestBar(CanvasWidget):
    """Shows the oldest request and its answers in the screen's top row, or in two rows if they need them."""

    ground = "accent"

    def __init__(self, state: LobbyState) -> None:
        super().__init__()
        self._state, self._ready_at = state, 0.0
        self.request: JoinRequest | None = None
        self.display = False
        self.styles.layer, self.styles.dock, self.styles.height = "cover", "top", "auto"

    def on_mount(self) -> None:
        self._state.listen(self, self._follow_lobby)

    def _follow_lobby(self) -> None:
        before, self.request = self.request, next(iter(self._state.lobby.for_host.requests), None)
        if self.request != before:
            self._ready_at, self.display = now() + GLANCE_SECONDS, self.request is not None
            self.screen.refresh_bindings()
            # Notices move down, or they would cover the bar's second row.
            for notices in self.screen.query("ToastRack"):
                notices.styles.margin = (2 if self.request else 1, 0, 0, 0)
        if self.request:
            self.refresh(layout=True)

    def answer(self, how: str) -> None:
        """Answer the request that is showing. `how` is "let_in", "refuse" or "give_seat"."""
        request, host = self.request, self._state.own
        if not (request and host) or now() < self._ready_at:
            return
        if how == "let_in":
            host.let_in(request.id)
        elif how == "refuse":
            host.refuse(request.id)
        elif request.owner is None:
            choose_seat(self.app, self._state, request.id, request.name)
        else:
            host.give_seat(request.owner, request.id)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        needed = cell_len(self._question) + sum(cell_len(words) + 6 for _id, words in self._answers(width))
        return 1 if needed < width else 2

    def draw(self, canvas: Canvas) -> None:
        x = canvas.text(1, 0, shorten(self._question, canvas.width - 2), "ground", "bold") + 2
        x, y = (x, 0) if canvas.height == 1 else (1, 1)
        for id, words in self._answers(canvas.width):
            key = canvas.text(x, y, f" {key_name(id, app_context(self).keymap)} ", "ground", "bold reverse")
            end = canvas.text(key + 1, y, words, "ground")
            canvas.hotspot(Region(x, y, end - x, 1), partial(self.answer, id))
            x = end + (2 if canvas.width > 60 else 1)

    @property
    def _question(self) -> str:
        waiting = len(self._state.lobby.for_host.requests)
        count = f"(1/{waiting}) " if waiting > 1 else ""
        return count + request_words(self.request) if self.request else ""

    def _answers(self, width: int) -> Iterator[tuple[str, str]]:
        """Yield the key's id and the label of each answer. The labels are shorter in a narrow window."""
        lobby = self._state.lobby
        owner = self.request and lobby.for_host.owner_of(self.request)
        yield "let_in", _("let in as new") if width > 60 else _("new")
        if owner:
            name = attendee_name(owner, lobby)
            yield "give_seat", _("give {name}'s seat").format(name=name) if width > 60 else _("their seat")
        elif lobby.for_host.seats:
            yield "give_seat", _("give a seat…") if width > 60 else _("a seat…")
        yield "refuse", _("refuse")


class AnswersRequests(BaseScreen[Any]):
    """Lets the host answer requests on a screen, which must set `request_bar` and list `REQUEST_KEYS`.

    List this class last among the bases, because Textual takes styles only from the first.
    """

    request_bar: RequestBar

    def compose(self) -> Iterator[Widget]:
        yield self.request_bar
        yield from super().compose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer_request":
            return self.request_bar.request is not None
        return bool(super().check_action(action, parameters))

    def action_answer_request(self, how: str) -> None:
        self.request_bar.answer(how)


def choose_seat(app: App[Any], state: LobbyState, guest: int, name: str) -> None:
    """Ask the host whose seat to give to a guest or a request. Enter cancels, which is safe."""
    lobby, host = state.lobby, state.own
    seats = {str(each.id): attendee_name(each, lobby) for each in lobby.for_host.seats if each.id != guest}

    def give(answer: str | None) -> None:
        if host and answer in seats:
            host.give_seat(int(answer), guest)

    if seats:
        words = _("Whose seat does {name} get? They will see its cards.").format(name=name or _("a friend"))
        app.push_screen(Question(_("Give a seat"), words, {"cancel": _("Cancel"), **seats}, "cancel"), give)
