"""One screen or dialog per module. `screens.menu.MenuScreen` imports its module when it is first used."""

from typing import TYPE_CHECKING

from ono99_tui.ui.lazy import modules_on_first_use

if TYPE_CHECKING:
    from ono99_tui.ui.screens import (  # noqa: F401
        daily,
        dialog,
        game,
        games,
        help,
        join,
        ladder,
        lessons,
        menu,
        more,
        replay,
        retry,
        review,
        rules,
        seats,
        settings,
        standings,
        statistics,
        tutorial,
    )
else:
    __getattr__ = modules_on_first_use(__name__)
