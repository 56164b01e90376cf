"""Provides the rows of forms and lists."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Paste
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import DataTable, Input

from ono99_tui.i18n import N_
from ono99_tui.i18n.typed import printable
from ono99_tui.text.fitting import first_clauses, shorten
from ono99_tui.tui.keys import bind
from ono99_tui.tui.widgets.base import ink

UP_AND_DOWN = [bind("up", "app.focus_previous", N_("move")), bind("down", "app.focus_next", N_("move"))]
LABEL_WIDTH = 17
_LEAST_ROOM = 26
_LIT = "bold reverse on $ground"

Changed = Callable[[str, Any], None]
"""A row calls this at once with its id and new value, so that the next key finds the change made."""


class Row(Widget):
    """A `Row` shows a label, and a cursor while it has the focus.

    Subclasses add what goes beside the label.
    """

    def __init__(self, id: str | None, label: str, label_width: int = LABEL_WIDTH) -> None:
        super().__init__(id=id)
        self._label, self._label_width = label, label_width
        self._marked = False

    def relabel(self, label: str) -> None:
        self._label = label
        self.refresh()

    def mark(self, marked: bool) -> None:
        """Show or hide the cursor and the highlight."""
        self._marked = marked
        self.refresh()

    def on_focus(self) -> None:
        self.mark(True)

    def on_blur(self) -> None:
        self.mark(False)

    def render(self) -> Content:
        return ink(self._padded_label, "accent", "bold") if self._marked else ink(self._padded_label, "muted")

    @property
    def _padded_label(self) -> str:
        return set_cell_size(f"{'›' if self._marked else ' '} {self._label}", self._indent)

    @property
    def _indent(self) -> int:
        """Return the label's width. In a narrow window, a wide label column shrinks to fit this label."""
        if self.size.width >= self._label_width + _LEAST_ROOM:
            return self._label_width
        return min(self._label_width, max(LABEL_WIDTH, cell_len(self._label) + 3))

    @property
    def _room(self) -> int:
        """Return how many cells are left beside the label."""
        return max(0, self.size.width - self._indent)


class ActionRow(Row, can_focus=True):
    """An `ActionRow` works like a button, with a detail beside its label."""

    class Pressed(Message):
        """Says that the row whose id is `name` was pressed."""

        def __init__(self, name: str) -> None:
            super().__init__()
            self.name = name

    BINDINGS = [bind("confirm", "press", N_("choose")), bind("select", "press")]

    def __init__(self, id: str, label: str, label_width: int = LABEL_WIDTH) -> None:
        super().__init__(id, label, label_width)
        self._detail = ""

    def describe(self, detail: str) -> None:
        """Replace the detail beside the label."""
        self._detail = detail
        self.refresh()

    def render(self) -> Content:
        detail = set_cell_size(first_clauses(f" {self._detail}", self._room), self._room)
        if self._marked:
            return ink(self._padded_label, "accent", _LIT) + ink(detail, "accent", "reverse on $ground")
        return ink(self._padded_label, "ink", "bold") + ink(detail, "muted")

    def action_press(self) -> None:
        self.post_message(self.Pressed(str(self.id)))

    def on_click(self) -> None:
        self.action_press()


class OptionRow(Row, can_focus=True):
    """An `OptionRow` lets the player choose one value out of a few."""

    BINDINGS = [
        bind("left", "step(-1)", N_("change")),
        bind("right", "step(1)", N_("change")),
        bind("select", "step(1)"),
        *(bind(f"digit_{digit}", f"digit({digit})") for digit in range(10)),
    ]

    def __init__(self, id: str, label: str, changed: Changed, label_width: int = LABEL_WIDTH) -> None:
        super().__init__(id, label, label_width)
        self.options: Mapping[Any, str] = {}
        self.value: Any = None
        self._changed = changed

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        """Show these options, which map values to labels, with `value` as the chosen one."""
        self.options, self.value = options, value
        self.refresh()

    def offer_numbers(self, numbers: range, value: int) -> None:
        self.offer({number: str(number) for number in numbers}, value)

    def render(self) -> Content:
        """Show all of the options if they fit, or else the chosen one between arrows."""
        if sum(cell_len(label) + 2 for label in self.options.values()) > self._room:
            chosen = self._chosen(shorten(self.options.get(self.value, ""), self._room - 4))
            return super().render() + _clickable(Content("‹"), step=-1) + _clickable(chosen + "› ", step=1)
        return super().render() + Content().join(
            _clickable(self._chosen(label) if value == self.value else ink(f" {label} ", "muted"), pick=index)
            for index, (value, label) in enumerate(self.options.items())
        )

    def _chosen(self, label: str) -> Content:
        return ink(f" {label} ", "accent", _LIT) if self._marked else ink(f"[{label}]", "accent", "bold")

    def on_click(self, event: events.Click) -> None:
        if "step" in event.style.meta:
            self.action_step(event.style.meta["step"])
        elif "pick" in event.style.meta:
            self.pick(event.style.meta["pick"])

    def action_step(self, by: int) -> None:
        values = list(self.options)
        self.pick((values.index(self.value) + by) % len(values) if self.value in values else 0)

    def action_digit(self, digit: int) -> None:
        """Choose the option that equals the digit if the options are numbers, or else the nth option."""
        numbers = [value for value in self.options if type(value) is int]
        if not numbers:
            self.pick(digit - 1)
        elif digit in numbers:
            self.pick(numbers.index(digit))

    def pick(self, index: int) -> None:
        """Report the option at this index as chosen.

        The index is checked, because a click can arrive after the options have changed.
        """
        if 0 <= index < len(self.options):
            self._changed(str(self.id), list(self.options)[index])


def _clickable(content: Content, **meaning: int) -> Content:
    """Return the content with `meaning` attached, which a click on it finds in `event.style.meta`."""
    return content.stylize(Style.from_meta(meaning))


class NameInput(Input, inherit_css=False):
    """A `NameInput` is a text field that allows only printable characters, and reports each change.

    It leaves out Textual's default CSS, which is long enough to delay the first frame.
    """

    COMPONENT_CLASSES = Input.COMPONENT_CLASSES

    def __init__(self, id: str, placeholder: str, changed: Changed = lambda _id, _text: None) -> None:
        self._changed = changed
        self._known = ""
        super().__init__(placeholder=placeholder, id=id, compact=True, select_on_focus=False)
        self.cursor_blink = False  # Each blink would repaint, and an idle game must not.

    def fill_in(self, name: str) -> None:
        """Show a name without reporting it as typed."""
        self._known = printable(name)
        self.value, self.cursor_position = name, len(self._known)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # The screen handles Enter, up and down.
        return action not in ("submit", "scroll_up", "scroll_down")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Return whether the field takes this key. While it is empty, a question mark asks for help."""
        return super().check_consume_key(key, character) and not (character == "?" and not self.value)

    def validate_value(self, value: str) -> str:
        return printable(value)

    def watch_value(self, name: str) -> None:
        if name != self._known:
            self._known = name
            self._changed(str(self.id), name)
        self.refresh_bindings()


class MessageInput(NameInput):
    """A `MessageInput` takes a code or a link, with all of the message that it was pasted from."""

    def on_paste(self, event: Paste) -> None:
        event.text = " ".join(event.text.splitlines())  # Textual would keep only the first line.


class NameRow(Horizontal):
    """A `NameRow` puts a label beside a `NameInput`, and marks the label while the input has the focus."""

    def __init__(self, label: str, field: NameInput) -> None:
        self._label = Row(None, label)
        super().__init__(self._label, field)

    def on_descendant_focus(self) -> None:
        self._label.mark(True)

    def on_descendant_blur(self) -> None:
        self._label.mark(False)


class Listing(DataTable[Text], can_focus=False):
    """A `Listing` shows rows of text in columns, and never takes the focus.

    The dialog's buttons keep the focus, so that Enter and the arrows work without a Tab.
    """

    def __init__(self, moved: Callable[[], None], *, show_header: bool = False) -> None:
        """Make an empty list, which calls `moved` whenever its cursor has moved."""
        super().__init__(cursor_type="row", show_header=show_header)
        self._moved = moved

    def step(self, rows: int) -> None:
        """Move the cursor down by this many rows, and report that at once, so that the next key finds it."""
        self.move_cursor(row=max(0, self.cursor_row + rows))
        self._moved()

    def on_data_table_row_highlighted(self) -> None:
        self._moved()

    def show(self, rows: Sequence[Sequence[Text]]) -> None:
        """Replace the rows.

        The columns get fixed widths, because Textual measures them only later, and keeps any line that it has
        drawn before then.
        """
        self.clear(columns=True)
        for cells in zip(*rows, strict=True):
            self.add_column("", width=max(1, *(cell.cell_len for cell in cells)))
        self.add_rows(rows)
