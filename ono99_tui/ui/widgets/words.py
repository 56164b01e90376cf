"""Text for menus and dialogs. A string here is always text, never markup."""

from collections.abc import Sequence

from textual.containers import Grid
from textual.content import Content
from textual.widgets import Static

from ono99_tui.engine import Card
from ono99_tui.text.names import card_label
from ono99_tui.ui.art.cards import CHIP_WIDTH, colour_of


def ink(text: str, colour: str, look: str = "") -> Content:
    """Text in one of the palette's colours."""
    return Content.styled(text, f"${colour} {look}")


def chip(card: Card, label: str = "") -> Content:
    return ink(f"{label or card_label(card):^{CHIP_WIDTH}}", colour_of(card), "bold reverse on $card-ink")


class Words(Static):
    def __init__(self, words: str | Content = "", id: str | None = None, classes: str | None = None) -> None:
        super().__init__(words, markup=False, id=id, classes=classes)


class Columns(Grid):
    """Rows of cells that line up. The last column takes the room that is left."""

    def __init__(
        self, rows: Sequence[Sequence[str | Content]], id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(*(Words(cell) for row in rows for cell in row), id=id, classes=classes)
        self.styles.grid_size_columns = len(rows[0])
        self.styles.grid_columns = "auto " * (len(rows[0]) - 1) + "1fr"
