"""The table that the player sits at. It stays open below any dialogs, until they leave it."""

from typing import NamedTuple, Protocol

from ono99_tui.table.link import Link
from ono99_tui.text import _


class LeaveQuestion(NamedTuple):
    heading: str
    warning: str
    stay: str
    """The label of the button that says no."""


class OpenTable(Protocol):
    def ask_before_leaving(self) -> LeaveQuestion | None: ...

    def close(self) -> None: ...


class LocalTable(NamedTuple):
    """A game at this keyboard alone."""

    link: Link

    def ask_before_leaving(self) -> LeaveQuestion | None:
        if self.link.save():
            return None
        return LeaveQuestion(
            _("Leave this game?"), _("It could not be saved, so it will be lost."), _("Play on")
        )

    def close(self) -> None:
        self.link.close()
