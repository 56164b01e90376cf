"""Assigns the games that were played without a name to a person who has since typed one.

Each file is written on its own, so a claim that is cut short can simply be made again.
"""

from ono99_tui.engine.record import HOSTED
from ono99_tui.features.coach.scores import move_scores
from ono99_tui.frontend.session import Session
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.summary import Summary
from ono99_tui.table.games import Games
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _, ngettext


async def claim(session: Session, name: str) -> str:
    """Returns a sentence that says how it went."""
    count, problems = await in_thread(lambda: claim_all(session.games, name))
    session.notices.report_always(*problems)
    if problems:
        return _("Not all of it could be moved. Mend that, and try again.")
    words = ngettext("{count} game has become yours.", "{count} games have become yours.", count)
    return words.format(count=count)


def claim_all(games: Games, name: str) -> tuple[int, list[Problem]]:
    """How many games are now theirs, and what could not be done."""
    finished = [game for game in games.finished() if isinstance(game, Summary)]
    # Skip unfinished hosted games, because their guests know the seats by their present names.
    saved = [game for game in games.unfinished() if isinstance(game, Summary) and game.kind != HOSTED]
    outcomes = [
        games.name_person(game, name)
        for game in (*finished, *reversed(saved))  # oldest first, so that Continue offers the same one
        if game.person_named("") is not None and game.person_named(name) is None
    ]
    return outcomes.count(None), list(filter(None, (*outcomes, move_scores("", name))))
