"""The games that have been played: reading them without holding up a table, and claiming them."""

import asyncio

from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.ladder import Climb, climb_of
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.summary import Summary
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _, ngettext


async def finished_games(club: Club, notices: Notices) -> list[Summary]:
    """Oldest first. A long history with no index can take a minute."""
    slow = _("Reading your games. That is slow only the first time.")
    apology = asyncio.get_running_loop().call_later(1, notices.say, slow)
    try:
        return list(notices.readable(await in_thread(club.finished)))
    finally:
        apology.cancel()


def climbed_without_a_name(climb: Climb, games: list[Summary]) -> bool:
    """Whether a climb may seem lost to someone who has typed a name since."""
    return climb_of("", games).beaten > climb.beaten


def after_claiming(count: int, problems: list[Problem], notices: Notices) -> str:
    notices.report(*problems)
    if problems:
        return _("Not all of it could be moved. Mend that, and try again.")
    return ngettext("{count} game has become yours.", "{count} games have become yours.", count).format(
        count=count
    )
