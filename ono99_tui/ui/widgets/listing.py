"""A table of rows in a dialog."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import DataTable


class Listing(DataTable[Text], can_focus=False):
    """It takes no focus: the dialog's buttons keep it, so Enter and the arrows work without a Tab."""

    def show(self, rows: Sequence[Sequence[Text]]) -> None:
        """With set widths: Textual measures them later, and keeps any line that it has drawn before then."""
        self.clear(columns=True)
        for cells in zip(*rows, strict=True):
            self.add_column("", width=max(1, *(cell.cell_len for cell in cells)))
        self.add_rows(rows)
