"""Announces the player's turn in the terminal's title, and with its bell."""

from collections.abc import Callable

from ono99_tui.app.choosing import CardChoice, TurnContext
from ono99_tui.features.friends import SOUND_SWITCH
from ono99_tui.i18n import _
from ono99_tui.settings.declarations import Settings

_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class TurnSignal:
    """A `TurnSignal` announces the player's turn in the terminal's title and with its bell."""

    def __init__(self, write: Callable[[str], None], settings: Callable[[], Settings]) -> None:
        self._write, self._settings = write, settings
        self._raised = False

    def choice(self, context: TurnContext) -> CardChoice:
        """Signal the player's turn, and return a `CardChoice` for it.

        A `Presenter` calls this each time that the player is asked for a card. The bell stays silent if sound
        is off, or if the player also played the previous card.
        """
        view = context.view
        if not self._raised:
            self._raised = True
            self._write(f"{_PUSH_TITLE}\x1b]2;{_('Your turn.').rstrip('.')} - O'NO 99\x1b\\")
        if self._settings().value_of(SOUND_SWITCH) and not (view.plays and view.plays[-1][0] == view.seat):
            self._write("\a")
        return CardChoice(context)

    def lower(self) -> None:
        """Restore the terminal's title. A terminal that cannot do that is left with the game's name."""
        if self._raised:
            self._raised = False
            self._write(f"\x1b]2;O'NO 99\x1b\\{_POP_TITLE}")
