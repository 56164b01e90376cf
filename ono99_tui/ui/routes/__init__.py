"""The ways to a screen that take more than one step. Like a screen, each is imported on first use."""

from typing import TYPE_CHECKING

from ono99_tui.ui.lazy import modules_on_first_use

if TYPE_CHECKING:
    from ono99_tui.ui.routes import after_game, daily, looking_back, studying, together  # noqa: F401
else:
    __getattr__ = modules_on_first_use(__name__)
