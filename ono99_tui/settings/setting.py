"""What the declaration of a setting can say."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any, Literal, NamedTuple, TypeVar

from ono99_tui.text import N_, translate

T = TypeVar("T")
Options = Mapping[Any, str]
"""From each value to its label."""
SWITCH: Options = {False: N_("off"), True: N_("on")}


class Setting(NamedTuple):
    label: str = ""
    help: str = ""
    options: Options | Callable[[], Options] | None = None
    """With `None`, the setting is free text, or a list of texts if its default is a tuple."""
    form: Literal["settings", "rules", None] = None
    """The dialog that has a row for it."""
    starts_group: bool = False
    """Whether a blank line goes above that row."""
    in_lines: bool = False
    """Whether line mode's `settings` command lists it. `set` can change any setting."""
    next_game: bool = False
    """Whether a change waits for the next game."""
    aliases: tuple[str, ...] = ()
    """What else people call it, beside its name and its label."""

    def offered(self) -> dict[Any, str]:
        """The options, with their labels in the player's language."""
        options = self.options() if callable(self.options) else self.options or {}
        return {value: translate(label) for value, label in options.items()}


def declare(default: T, setting: Setting) -> T:
    """A field of `Settings`. One that is true or false needs no options."""
    if isinstance(default, bool):
        setting = setting._replace(options=SWITCH)
    return field(default=default, metadata={Setting: setting})
