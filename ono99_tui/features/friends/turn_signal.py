"""Getting a player's attention when their turn comes: the terminal's bell, and its title."""

from collections.abc import Callable

from ono99_tui.frontend.choosing import CardChoice, TurnContext
from ono99_tui.settings.declarations import Settings
from ono99_tui.text import _

_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class TurnSignal:
    def __init__(self, write: Callable[[str], None], settings: Callable[[], Settings]) -> None:
        self._write, self._settings = write, settings
        self._raised = False

    def choice(self, context: TurnContext) -> CardChoice:
        """For a `Presenter`, which calls it each time that the player is asked for a card."""
        view = context.view
        if not self._raised:
            self._raised = True
            self._write(f"{_PUSH_TITLE}\x1b]2;{_('Your turn.').rstrip('.')} - O'NO 99\x1b\\")
        if self._settings().sound and not (view.plays and view.plays[-1][0] == view.seat):
            self._write("\a")
        return CardChoice(context)

    def lower(self) -> None:
        """A terminal that cannot bring its earlier title back is left with the game's name."""
        if self._raised:
            self._raised = False
            self._write(f"\x1b]2;O'NO 99\x1b\\{_POP_TITLE}")
