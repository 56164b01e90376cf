"""Copying in the full screen."""

from collections.abc import Callable

from textual.app import App

from ono99_tui.frontend import clipboard
from ono99_tui.text import _


def copy(app: App[object], text: str, tell: Callable[[str], object]) -> None:
    """Copy it, or else ask the terminal to. `tell` gets the words for the player."""

    async def work() -> None:
        tell(await _copied(app, text))

    app.run_worker(work())


async def _copied(app: App[object], text: str) -> str:
    if not app.is_web and await clipboard.copy(text):
        return _("Copied!")
    app.copy_to_clipboard(text)
    await app.run_action("redraw")  # a clipboard program that fails may print over the screen
    return _("If it will not paste, select it holding Shift (Mac: Fn or Option).")
