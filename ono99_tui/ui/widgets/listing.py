"""A table of rows in a dialog."""

from rich.text import Text
from textual.widgets import DataTable


class Listing(DataTable[Text], can_focus=False):
    """It takes no focus: the dialog's buttons keep it, so Enter and the arrows work without a Tab."""
