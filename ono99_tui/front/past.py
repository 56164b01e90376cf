"""Reading the history without holding up a screen, or a table with friends."""

import asyncio

from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.summary import Summary
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _


async def finished_games(club: Club, notices: Notices) -> list[Summary]:
    """Oldest first. A long history with no index can take a minute."""
    slow = _("Reading your games. That is slow only the first time.")
    apology = asyncio.get_running_loop().call_later(1, notices.say, slow)
    try:
        return list(notices.readable(await in_thread(club.finished)))
    finally:
        apology.cancel()
