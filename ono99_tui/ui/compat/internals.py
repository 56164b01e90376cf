"""Small things for which Textual has no public API."""

from typing import Any

from textual.app import App
from textual.keys import _character_to_key


def name_of_key(character: str) -> str:
    """Textual's name for the key that types this character, such as `plus` for "+"."""
    return _character_to_key(character)


def cancel_click(app: App[Any]) -> None:
    """Keep the next release of the mouse button from counting as a click."""
    app._mouse_down_widget = None


def suspend_job(app: App[Any]) -> None:
    """Stop the game as Ctrl+Z does. Only our POSIX driver can; with any other this does nothing."""
    if suspend := getattr(app._driver, "suspend_job", None):
        suspend()


def write_to_terminal(app: App[Any], sequence: str) -> None:
    """For a control sequence that draws nothing, such as the window's title."""
    if app._driver and not app.is_headless:
        app._driver.write(sequence)
