"""The list of everyone who plays here, and what each of them has done."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import DECLARED, PERSONAL, Settings
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.summary import Summary
from ono99_tui.table.games import FinishedGames
from ono99_tui.text import _, ngettext, translate

_TABLES_WITH_PROGRESS = ("seat", "puzzle_attempt", "run", "lesson_score")


class Listed(NamedTuple):
    person: Person
    games: int
    plays: bool
    """Whether they have a seat at the menu's table."""


async def all_games(session: Session) -> list[Summary]:
    """Return the finished and the unfinished games. Reading them adds anyone who is new in a record."""
    return [*await session.history(), *session.notices.readable(session.games.unfinished())]


def roster(session: Session, games: Iterable[Summary]) -> list[Listed]:
    """Return everyone. The person with no name is listed only if they have played, or are about to."""
    counts = Counter(id for game in games for id in game.people)
    player, seated = session.player().id, session.settings.seated
    return [
        Listed(person, counts[person.id], person.id in seated)
        for person in session.people.all()
        if person.name or person.id == player or has_progress(session.database, person.id)
    ]


def has_progress(database: Database, person: int) -> bool:
    """Return whether a person has sat in a game, tried a puzzle, begun a run or done a lesson."""
    ids = People(database).ids_of(person)
    queries = (f"SELECT 1 FROM {table} WHERE person IN {ids}" for table in _TABLES_WITH_PROGRESS)
    return bool(database.value(" UNION ALL ".join(queries)))


def about(listed: Listed, settings: Settings) -> list[str]:
    """Return a few words on how many games a person has, and which help is on for them."""
    own = settings.for_person(listed.person)
    games = ngettext("{count} game", "{count} games", listed.games).format(count=listed.games)
    helps = [translate(DECLARED[name].label).lower() for name in PERSONAL if getattr(own, name)]
    return [games if listed.games else _("new"), *helps]


def may_own_the_games(database: Database, history: FinishedGames, person: Person) -> bool:
    """Return whether to ask a person if the games without a name are theirs.

    That is for the first name here, if it came from the settings file or an option. Whoever has been through
    the list of people has a face, and was asked there.
    """
    people = People(database)
    if not person.name or any(each.face for each in people.all()) or history.has_played_alone(person.id):
        return False
    return (unnamed := people.find("")) is not None and history.has_played_alone(unnamed.id)


def standing(database: Database, history: FinishedGames, person: Person) -> str:
    """Return the question for the menu's first row, for as long as it has not been answered."""
    return _("Were the games so far yours?") if may_own_the_games(database, history, person) else ""
