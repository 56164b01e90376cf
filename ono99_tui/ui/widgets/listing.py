"""A table of rows in a dialog."""

from rich.text import Text
from textual.widgets import DataTable


class Listing(DataTable[Text], can_focus=False):
    """The dialog's buttons keep the focus, so that Enter and the arrows work without a Tab."""
