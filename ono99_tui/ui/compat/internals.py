"""Three small things for which Textual has no public API."""

from typing import Any

from textual.app import App
from textual.keys import _character_to_key


def key_name(character: str) -> str:
    """Textual's name for the key that types this character, such as `plus` for "+"."""
    return _character_to_key(character)


def cancel_click(app: App[Any]) -> None:
    """Keep the next release of the mouse button from counting as a click."""
    app._mouse_down_widget = None


def suspend_job(app: App[Any]) -> None:
    """Stop the game as Ctrl+Z does. Only our POSIX driver can; with any other this does nothing."""
    if suspend := getattr(app._driver, "suspend_job", None):
        suspend()
