"""Shows the lobby, where friends gather before a game."""

from functools import partial
from itertools import zip_longest
from typing import Any

import segno
from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.widget import Widget

from ono99_tui.characters.cast import LEVELS
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.features.friends import FRIENDS_KEY
from ono99_tui.features.friends.lobby import Presence, RoomError, Sit
from ono99_tui.features.friends.screens.dialogs import FriendsDialog, OptionsForm, clock_options, copy_link
from ono99_tui.features.friends.screens.game import FriendsGame
from ono99_tui.features.friends.screens.lobby_state import LobbyState
from ono99_tui.features.friends.screens.requests import REQUEST_KEYS, AnswersRequests, RequestBar
from ono99_tui.features.friends.words import (
    address_advice,
    attendee_name,
    bot_names,
    clock_words,
    describe_error,
    role,
)
from ono99_tui.i18n import N_, _
from ono99_tui.settings.lengths import length_name, lengths_for
from ono99_tui.settings.preferences import Preferences
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import bot_name, describe_rules
from ono99_tui.tui.art import likeness
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import Explain, Open, app_context
from ono99_tui.tui.keys import bind
from ono99_tui.tui.screens.forms import RulesForm, off_and_on
from ono99_tui.tui.widgets.base import Buttons, CanvasWidget, Words, ink
from ono99_tui.tui.widgets.rows import UP_AND_DOWN, ActionRow, OptionRow

_BORDER = 2


class QrCode(CanvasWidget):
    """Draws the room's link as a QR code."""

    ground = "code-ground"
    _dots: tuple[tuple[bool, ...], ...] = ()

    def show(self, link: str, space: Size) -> None:
        """Show a link's code in whole cells if that fits in `room`, or else in half blocks.

        If neither fits, hide it, because part of a code is of no use. It is also hidden without colour.
        """
        code = segno.make_qr(link, error="l")
        self._dots = tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_BORDER))
        side, look = len(self._dots), app_context(self).look
        sizes = [Size(2 * side, side)]
        if look.half_blocks:
            sizes.append(Size(side, (side + 1) // 2))
        fitting = [size for size in sizes if size.width <= space.width and size.height <= space.height]
        self.display = bool(fitting) and look.coloured
        if fitting:
            self.styles.width, self.styles.height = fitting[0]
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        dots = self._dots
        if canvas.height == len(dots):
            for y, row in enumerate(dots):
                for x in (x for x, dark in enumerate(row) if dark):
                    canvas.fill(Region(2 * x, y, 2, 1), "code-ink")
            return
        for y, rows in enumerate(zip_longest(dots[::2], dots[1::2], fillvalue=(False,) * len(dots))):
            cells = (" ▄▀█"[2 * upper + lower] for upper, lower in zip(*rows, strict=True))
            canvas.text(0, y, "".join(cells), "code-ink")


_ONE_COLUMN = 4


class Roster(CanvasWidget):
    """Lists the people in the room, and the bots that would fill the other seats."""

    ground = "panel"

    def __init__(self, state: LobbyState) -> None:
        super().__init__()
        self._state = state

    @property
    def _entries(self) -> list[tuple[str, str, str, str]]:
        """Return the mark, name, colour and label of each person and bot."""
        lobby, entries = self._state.lobby, []
        for each in lobby.attendees:
            mark, ink = ("●", "ink") if each.presence is Presence.HERE else ("○", "muted")
            entries.append((mark, attendee_name(each, lobby), ink, role(each, lobby)))
        bots = zip(lobby.bots, bot_names(lobby), strict=True)
        return entries + [("·", name, likeness(bot).ink, _("bot")) for bot, name in bots]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        count = len(self._entries)
        return count if count <= _ONE_COLUMN and viewport.height >= 20 else (count + 1) // 2

    def draw(self, canvas: Canvas) -> None:
        entries, rows = self._entries, max(canvas.height, 1)
        width = canvas.width // (1 if len(entries) <= rows else 2)
        for index, (mark, name, colour, note) in enumerate(entries):
            x, y = index // rows * width, index % rows
            canvas.text(x, y, mark, "calm" if mark == "●" else colour)
            end = canvas.text(x + 2, y, shorten(name, width - 3), colour, "bold")
            if end + 1 + cell_len(note) < x + width:
                canvas.text(end + 1, y, note, "risky" if mark == "○" else "muted")


_LABEL_WIDTH = 14
_BESIDE_THE_CODE = Size(47, 7)


class LobbyScreen(AnswersRequests):
    """Shows the link and who has come. The host also chooses the next game's settings here, and starts it."""

    about = (
        N_(
            "This is a room for playing with friends. They come in by its link or QR code, and the host "
            "starts the game."
        ),
    )
    CSS_PATH = "lobby.tcss"
    AUTO_FOCUS = "Buttons"
    BINDINGS = [
        *UP_AND_DOWN,
        bind("confirm", "press('start')", N_("start")),
        bind(FRIENDS_KEY, "press('friends')"),
        bind("back", "press('leave')", N_("menu")),
        *REQUEST_KEYS,
    ]

    def __init__(self, state: LobbyState, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self.request_bar = preferences, RequestBar(state)
        self._state, self._code, self._roster = state, QrCode(), Roster(state)
        self._link, self._command = Words(id="link"), Words(id="command")
        self._invitation, self._status = Words(id="invitation"), Words(id="status")
        labels = {
            "players": _("Players"),
            "level": _("Difficulty"),
            "tokens": _("Length"),
            "hints": _("Hints"),
            "clock": _("Turn clock"),
            "watch": _("You"),
            "address": _("Address"),
        }
        self._rows = {
            name: OptionRow(name, label, self._picked, _LABEL_WIDTH) for name, label in labels.items()
        }
        self._rules = ActionRow("rules", _("Rules…"), label_width=_LABEL_WIDTH)
        self._button_row = Buttons(self._buttons(), numbered=False)
        self._address = state.own.address if state.own else ""

    def shapes(self) -> dict[str, bool]:
        return super().shapes() | {"-low": self.app.size.height < 24}

    def content(self) -> ComposeResult:
        own = self._state.own
        with Vertical(id="lobby"):
            yield Words(_("Play with friends"), id="heading")
            yield from (self._invitation, self._link, self._command)
            with Horizontal(id="body"):
                yield self._code
                with Vertical(id="panels"):
                    yield _panel(_("Who has come"), self._roster)
                    if own:
                        *rows, address = self._rows.values()
                        address.display = len(own.addresses) > 1
                        yield _panel(_("The game"), *rows, self._rules, address)
                    else:
                        yield _panel(_("The game"), self._status)
            yield self._button_row

    def _buttons(self) -> dict[str, str]:
        buttons = {"copy": _("Copy link"), "options": _("Options…")}
        if self._state.own:
            buttons = {"start": _("Start"), "copy": _("Copy link"), "friends": _("Friends…")}
        elif self._state.lobby.may_sit:
            buttons = {"sit": _("Take a seat"), **buttons}
        return buttons | {"leave": _("Leave")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (
            self._state.own is not None
            if parameters == ("start",)
            else super().check_action(action, parameters)
        )

    def on_mount(self) -> None:
        self._state.listen(self, self._fill_in)
        if self._state.own and self._state.own.inside_wsl:
            self.notify(address_advice(self._state.own), severity="warning", timeout=30, markup=False)

    def on_descendant_focus(self) -> None:
        self._show_link()

    def on_resize(self) -> None:
        self._show_link()

    def _show_link(self) -> None:
        link = self._state.link
        self._code.show(
            link, self.app.size - _BESIDE_THE_CODE - Size(8 * self.has_class("-wide"), 4 * self.tall)
        )
        margin = "  " * (len(link) + 4 <= self.app.size.width)
        self._link.update(ink(margin + link + margin, "accent", "bold reverse on $ground"))
        scan = _("Friends scan the code, or open this link:")
        no_code = _("Friends open this link. A larger window shows it as a QR code:")
        if self.narrow or not app_context(self).look.coloured:
            no_code = _("Friends open this link:")
        self._invitation.update(scan if self._code.display else no_code)
        if link.startswith("http://127."):
            self._invitation.update(_("This link works only on this computer:"))
        terminal = ink(_("In a terminal:") + " ", "muted") + ink(f"ono99-tui join {link}", "ink", "bold")
        advice = (
            address_advice(self._state.own) if self._state.own and self._rows["address"].has_focus else ""
        )
        self._command.update(ink(advice, "calm") if advice else terminal)

    def _fill_in(self) -> None:
        """Update the screen from the latest lobby and the host's choices."""
        lobby, table, rows = self._state.lobby, self._state.table.settings, self._rows
        self._show_link()
        self._roster.refresh(layout=True)
        self._button_row.relabel(self._buttons())
        if not (own := self._state.own):
            hints = _("Hints are allowed.") if lobby.hints else _("No hints in this room.")
            waiting = _("The host starts the game.") if lobby.connected else _("Reconnecting to the host…")
            rules = f"{describe_rules(lobby.rules)}, {clock_words(lobby.clock)}\n{hints}\n"
            self._status.update(
                ink(rules, "ink") + ink(waiting, "calm" if lobby.connected else "risky", "bold")
            )
            return
        rules_now = table.table_rules
        least = min(max(MIN_PLAYERS, len(lobby.players)), rules_now.max_players)
        rows["players"].offer_numbers(range(least, rules_now.max_players + 1), max(least, len(table.seats)))
        rows["level"].offer({level: bot_name(level) for level in LEVELS}, table.level)
        lengths = {str(each.tokens): length_name(each.table_rules) for each in lengths_for(table)}
        rows["tokens"].offer(lengths, str(table.tokens))
        rows["hints"].offer(off_and_on(), lobby.hints)
        rows["clock"].offer(clock_options(lobby.clock), str(lobby.clock))
        rows["watch"].offer({True: _("sit out"), False: _("join in")}, lobby.host.watches)
        rows["address"].offer({each: each for each in own.addresses}, self._address)
        self._rules.describe(describe_rules(rules_now, tokens=False))

    def _picked(self, name: str, value: Any) -> None:
        """Apply the value that the host has picked in the row with this name."""
        table = self._state.table
        match name:
            case "players":
                table.change(seats=table.settings.seats_for(value))
            case "level":
                table.change(seats=table.settings.seats_at(value))
            case "tokens":
                table.change(tokens=int(value))
            case "clock" if self._state.own:
                self._state.own.set_clock(int(value))
                # The next key may come before the updated lobby does.
                self._state.hear(self._state.lobby._replace(clock=int(value)))
            case "address":
                # The row keeps the address even if listening fails, so that the host can step on to the next.
                self._address = value
                self.work_on(partial(self._move_to, value))
            case _:
                self._state.set_table(**{name: value})

    async def _move_to(self, address: str) -> None:
        assert self._state.own
        try:
            await self._state.own.use_address(address)
        except RoomError as error:
            self.notify(describe_error(error), severity="warning", markup=False)
        self._fill_in()

    def on_action_row_pressed(self) -> None:
        self.app.push_screen(RulesForm(self._state.table))

    def on_buttons_pressed(self, message: Buttons.Pressed) -> None:
        self.action_press(message.name)

    def action_press(self, name: str) -> None:
        if name == "start" and self._state.own:
            self._state.own.start()
        elif name == "sit":
            self._state.connection.act(Sit())
        elif name == "copy":
            copy_link(self.app, self._state)
        elif name == "friends":
            self.app.push_screen(FriendsDialog(self._state, self._preferences))
        elif name == "options":
            self.app.push_screen(OptionsForm(self._state, self._preferences))
        elif name == "leave":
            self.post_message(Open("menu"))

    def explanation(self) -> Explain:
        lobby = self._state.lobby
        return Explain(self.help_text(), FriendsGame.all_bindings(), lobby.rules, lobby.table_size)


def _panel(heading: str, *children: Widget) -> Vertical:
    panel = Vertical(*children, classes="panel")
    panel.border_title = Content(heading)
    return panel
