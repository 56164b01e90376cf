"""Claiming games, in lines."""

from ono99_tui.features.people.claiming import claim
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.text import _


async def claim_games(lines: LineMode, _player: str) -> None:
    """Claim for the name in the settings, since the game in progress may have been started without one."""
    if (name := lines.session.settings.first_name).strip():
        lines.console.say(await claim(lines.session, name))
    else:
        lines.console.say(_("First give your name, as in: set name Ann."))
