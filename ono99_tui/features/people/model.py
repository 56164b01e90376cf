"""Lists everyone who plays here, and renames, merges and forgets them. Each change can be undone.

No change deletes any progress. A rename changes a name, a merge points one person at another, and forgetting
hides a person. That is why each can be undone, whatever has been played since.

The `store_` functions change only the database. `rename`, `forget` and `undo` also check the request, update
the settings, and return a sentence for the player.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import count
from typing import NamedTuple, TypeVar

from ono99_tui.app.session import Session
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _, ngettext, translate
from ono99_tui.i18n.typed import name_key, tidy_name
from ono99_tui.settings.declarations import DECLARED, PERSONAL, Settings
from ono99_tui.settings.preferences import load_with_people, with_current_people
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import People, Person
from ono99_tui.storage.problems import CannotSave, DatabaseIgnored
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bad_name_words, name_or_you, name_problem

T = TypeVar("T")

_TABLES_WITH_PROGRESS = """
    SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE columns.name = 'person' AND tables.name != 'person_change'"""
"""This query finds every feature's tables of progress, so that no list of them has to be kept here."""


class RosterEntry(NamedTuple):
    """A `RosterEntry` is one row in the list of people: a person, and how many games they have."""

    person: Person
    games: int
    plays: bool
    """This says whether the person is seated for the next game that is started from the menu."""
    has_progress: bool


async def all_games(session: Session) -> list[Summary]:
    """Return the finished and the unfinished games. Reading them adds any new name in them as a person."""
    return [*await session.history(), *session.notices.readable(session.games.unfinished())]


def roster(session: Session, games: Iterable[Summary]) -> list[RosterEntry]:
    """Return the list of people. The person with no name is in it only if they have progress or play now."""
    counts = Counter(id for game in games if game.scored for id in game.people)
    player, seated = session.player().id, session.settings.seated
    everyone = (
        RosterEntry(person, counts[person.id], person.id in seated, has_progress(session.database, person.id))
        for person in session.people.all()
    )
    return [each for each in everyone if each.person.name or each.person.id == player or each.has_progress]


def has_progress(database: Database, person: int) -> bool:
    """Return whether a person has sat in a game, tried a puzzle, begun a run or done a lesson."""
    ids = People(database).ids_of(person)
    tables = database.select(str, _TABLES_WITH_PROGRESS)
    queries = (f"SELECT 1 FROM {table} WHERE person IN {ids}" for table in tables)
    return bool(database.value(" UNION ALL ".join(queries)))


def about(listed: RosterEntry, settings: Settings) -> list[str]:
    """Return a few words on how many games a person has, and which help is on for them."""
    own = settings.for_person(listed.person)
    games = ngettext("{count} game", "{count} games", listed.games).format(count=listed.games)
    helps = [translate(DECLARED[name].label).lower() for name in PERSONAL if getattr(own, name)]
    return [games if listed.has_progress else _("new"), *helps]


def may_own_the_games(database: Database, history: FinishedGames, person: Person) -> bool:
    """Return whether to ask a person if the games without a name are theirs.

    The question is meant for the first name on this computer, if it came from the settings file or an option.
    The list of people stores a face when it asks, so once anyone has a face the question is not needed.
    """
    people = People(database)
    if not person.name or any(each.face for each in people.all()) or history.has_played_alone(person.id):
        return False
    return (unnamed := people.find("")) is not None and history.has_played_alone(unnamed.id)


def menu_progress(database: Database, history: FinishedGames, person: Person) -> str:
    """Return the question for the menu's first row, or an empty string if there is no need to ask it."""
    return _("Were the games so far yours?") if may_own_the_games(database, history, person) else ""


_TABLES = """
CREATE TABLE person_change (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES person,
    old_name TEXT NOT NULL,
    new_name TEXT NOT NULL,
    left_behind INTEGER REFERENCES person,
    seated TEXT NOT NULL
);
"""
SCHEMA = {1: _TABLES}


class ChangeKind(StrEnum):
    """A `ChangeKind` says what a `Change` did to a person."""

    RENAME = "rename"
    MERGE = "merge"
    FORGET = "forget"


class Change(NamedTuple):
    """A `Change` records one rename, merge or forgetting, with all that is needed to undo it."""

    kind: ChangeKind
    person: int
    old_name: str
    new_name: str = ""
    left_behind: int | None = None
    """This is the id of a new person who keeps the old name, and any games that the merged two shared.

    It is `None` unless the change merged two people who have played each other.
    """
    seated: tuple[int, ...] = ()
    """These are the ids of the people who were seated for the next game before the change."""


def store_rename(database: Database, id: int, name: str, seated: Sequence[int] = ()) -> Change:
    """Give a person another name. If someone else has that name, merge the person into them."""
    people = People(database)

    def work() -> Change:
        person, other = people.get(id), people.find(name)
        if other and other.id != person.id:
            change = Change(
                ChangeKind.MERGE, person.id, person.name, other.name, _merge(database, person, other)
            )
        else:
            people.update(person.id, name=name)
            change = Change(ChangeKind.RENAME, person.id, person.name, tidy_name(name))
        return _log_change(database, change, seated)

    return database.write(work)


def store_forget(database: Database, id: int, seated: Sequence[int] = ()) -> Change:
    """Take a person and their progress off every list, and free their name."""
    people = People(database)

    def work() -> Change:
        person = people.get(id)
        people.update(person.id, forgotten=True)
        return _log_change(database, Change(ChangeKind.FORGET, person.id, person.name), seated)

    return database.write(work)


def last_change(database: Database) -> Change | None:
    """Return the change that `undo` would take back."""

    def change(kind: str, person: int, old: str, new: str, left_behind: int | None, seated: str) -> Change:
        return Change(ChangeKind(kind), person, old, new, left_behind, tuple(json.loads(seated)))

    columns = ", ".join(Change._fields)
    found = database.select(change, f"SELECT {columns} FROM person_change ORDER BY id DESC LIMIT 1")
    return found[0] if found else None


def store_undo(database: Database) -> Change | None:
    """Take back the last change, and return it.

    If someone else has taken the old name and has progress of their own, the two are not mixed: the person
    who comes back gets the name with a number after it.
    """
    people = People(database)

    def work() -> Change | None:
        if not (change := last_change(database)):
            return None
        database.execute("DELETE FROM person_change WHERE id = (SELECT max(id) FROM person_change)")
        if change.left_behind:
            people.update(change.left_behind, merged_into=change.person)
        name = change.old_name
        if (namesake := people.find(name)) and namesake.id != change.person:
            if name and has_progress(database, namesake.id):
                name = next(each for n in count(2) if not people.find(each := f"{change.old_name} {n}"))
            else:
                people.update(namesake.id, merged_into=change.person)
        people.update(change.person, name=name, merged_into=None, forgotten=False)
        return change

    return database.write(work)


def _merge(database: Database, person: Person, other: Person) -> int | None:
    """Merge a person into another. Return the id of a new person who has the games that they shared, if any.

    Nobody can have two seats in one game, so those games stay under the old name.
    """
    people = People(database)
    own, others = people.ids_of(person.id), people.ids_of(other.id)
    shared = f"person IN {own} AND game IN (SELECT game FROM seat WHERE person IN {others})"
    people.update(person.id, merged_into=other.id)
    if not database.value(f"SELECT 1 FROM seat WHERE {shared}"):
        return None
    left_behind = people.named(person.name).id
    database.execute(f"UPDATE seat SET person = ? WHERE {shared}", left_behind)
    return left_behind


def _log_change(database: Database, change: Change, seated: Sequence[int]) -> Change:
    """Add a change to the undo log, and return it with `seated` filled in."""
    database.execute(
        f"INSERT INTO person_change ({', '.join(Change._fields)}) VALUES (?, ?, ?, ?, ?, ?)",
        *change[:-1],
        json.dumps(seated),
    )
    return change._replace(seated=tuple(seated))


class NotChanged(Exception):
    """A `NotChanged` is raised when a change is refused. Its message tells the player why."""


def person_called(session: Session, name: str) -> Person:
    """Return the person with this name, or raise `NotChanged` with a list of the known names."""
    known = [each for each in session.people.all() if each.name or has_progress(session.database, each.id)]
    if (person := session.people.find(name)) and person in known:
        return person
    names = ", ".join(each.name or _("You") for each in known) or _("none")
    message = _("Nobody called {name} plays here. These do: {names}.")
    raise NotChanged(message.format(name=name_or_you(name), names=names))


def rename(session: Session, games: Sequence[Summary], person: Person, name: str) -> str:
    """Rename a person, or merge them with whoever has that name. Return a sentence that says so."""
    if not name_key(name):
        raise NotChanged(bad_name_words())
    if problem := name_problem(name):
        raise NotChanged(problem)
    if tidy_name(name) == person.name:
        raise NotChanged(_("That is their name already."))
    other = session.people.find(name)
    other_id = other.id if other and other.id != person.id else 0
    count = sum(game.scored and person.id in game.people and other_id not in game.people for game in games)
    change = _store(
        session, partial(store_rename, session.database, person.id, name, session.settings.seated)
    )
    message = ngettext(
        "{old} is now {new}, with {count} game.", "{old} is now {new}, with {count} games.", count
    )
    if not count:
        message = _("{old} is now {new}.")
    elif not person.name:
        message = ngettext("{count} game has become {new}'s.", "{count} games have become {new}'s.", count)
    if change.left_behind:
        message += " " + _("Games that they played together stay as they were.")
    return message.format(old=name_or_you(change.old_name), new=name_or_you(change.new_name), count=count)


def forget_question(session: Session, person: Person) -> str:
    """Return what to ask before a person is forgotten. It is empty if they have no progress to lose."""
    if not has_progress(session.database, person.id):
        return ""
    words = _("Forget {name}, with their statistics, ladder, tour, puzzles and lessons? You can undo this.")
    return words.format(name=name_or_you(person.name))


def forget(session: Session, person: Person) -> str:
    """Take a person off the list. Return a sentence that says so."""
    _store(session, partial(store_forget, session.database, person.id, session.settings.seated))
    return _("Taken off the list: {name}.").format(name=name_or_you(person.name))


def undo(session: Session) -> str:
    """Take back the last rename, merge or forgetting. Return a sentence that says so.

    If that change took someone's seat, and nobody has changed seats since, they get it back.
    """
    session.refresh_people()
    settings, last = session.settings, last_change(session.database)
    earlier = replace(settings, **settings.changes_to_seat(last.seated)) if last and last.seated else settings
    same_seats = with_current_people(earlier, session.people).seated == settings.seated
    if not (change := _store(session, partial(store_undo, session.database))):
        raise NotChanged(_("There is no rename or forget to undo."))
    if same_seats and earlier.seated != settings.seated:
        session.preferences.change(seats=earlier.seats, people=earlier.people)
    old, new, now = change.old_name, change.new_name, session.people.get(change.person).name
    words = _("Undone: the rename from {old} to {new}.")
    if change.kind is ChangeKind.FORGET:
        words = _("Back on the list: {old}.")
    if now != old:
        words += " " + _("Someone else is called {old} now, so they are called {now}.")
    return words.format(old=name_or_you(old), new=name_or_you(new), now=now)


def _store(session: Session, change: Callable[[], T]) -> T:
    """Make a change in the database, and then update the names in the settings file and the seats."""

    def work() -> T:
        _refuse_if_unsaved(session)  # If this write is the first to fail, it runs again and is refused.
        return change()

    stored = session.database.write(work)
    load_with_people(session.people, session.features.switches)
    session.refresh_people()
    return stored


def _refuse_if_unsaved(session: Session) -> None:
    """Refuse a change that would last only until the game quits, because that would split a person in two."""
    if isinstance(problem := session.database.problem, CannotSave):
        message = _("Nothing has changed, because the game cannot save in {folder}: {reason}.")
        raise NotChanged(message.format(folder=problem.folder, reason=problem.reason))
    if isinstance(problem, DatabaseIgnored):
        message = _("Nothing has changed, because the game cannot open {path}.")
        raise NotChanged(message.format(path=problem.because.path))
