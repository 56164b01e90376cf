"""Copying in the full screen."""

from textual.app import App

from ono99_tui.frontend import clipboard
from ono99_tui.text import _


async def copy(app: App[object], text: str) -> str:
    """Copy it, or else ask the terminal to. Returns what to tell the player."""
    if not app.is_web and await clipboard.copy(text):
        return _("Copied!")
    app.copy_to_clipboard(text)
    await app.run_action("redraw")  # a clipboard program that fails may print over the screen
    return _("If it will not paste, select it holding Shift (Mac: Fn or Option).")
