"""What the player asks of the list of people: the checks before a change, and the sentence after it."""

from collections.abc import Sequence
from dataclasses import replace

from ono99_tui.features.people import changes
from ono99_tui.features.people.changes import Kind
from ono99_tui.features.people.roster import has_progress
from ono99_tui.frontend.session import Session
from ono99_tui.settings.seating import caught_up, load_with_people
from ono99_tui.storage.names import name_key, tidy_name
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import CannotSave, DatabaseIgnored
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import name_or_you, name_problem


class NotChanged(Exception):
    """The change was refused, and the message says why."""


def person_called(session: Session, name: str) -> Person:
    """Return the person with this name, or raise `NotChanged` with the names that there are."""
    known = [each for each in session.people.all() if each.name or has_progress(session.database, each.id)]
    if (person := session.people.find(name)) and person in known:
        return person
    names = ", ".join(each.name or _("You") for each in known) or _("none")
    message = _("Nobody called {name} plays here. These do: {names}.")
    raise NotChanged(message.format(name=name_or_you(name), names=names))


def rename(session: Session, games: Sequence[Summary], person: Person, name: str) -> str:
    """Rename a person, or merge them with whoever has that name. Return a sentence that says so."""
    if not name_key(name):
        raise NotChanged(_("The new name cannot be empty, or {you}.").format(you=_("You")))
    if problem := name_problem(name):
        raise NotChanged(problem)
    if tidy_name(name) == person.name:
        raise NotChanged(_("That is their name already."))
    other = session.people.find(name)
    shared = other.id if other and other.id != person.id else 0
    count = sum(person.id in game.people and shared not in game.people for game in games)
    _refuse_if_unsaved(session)
    change = changes.rename(session.database, person.id, name, session.settings.seated)
    _finish(session)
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
    _refuse_if_unsaved(session)
    changes.forget(session.database, person.id, session.settings.seated)
    _finish(session)
    return _("Taken off the list: {name}.").format(name=name_or_you(person.name))


def undo(session: Session) -> str:
    """Take back the last rename, merge or forgetting. Return a sentence that says so.

    If that change took someone's seat, and nobody has changed seats since, they get it back.
    """
    _refuse_if_unsaved(session)
    session.seated()
    settings, last = session.settings, changes.last_change(session.database)
    earlier = replace(settings, **settings.changes_to_seat(last.seated)) if last and last.seated else settings
    same_seats = caught_up(earlier, session.people).seated == settings.seated
    if not (change := changes.undo(session.database)):
        raise NotChanged(_("There is no rename to undo."))
    _finish(session)
    if same_seats and earlier.seated != settings.seated:
        session.preferences.change(seats=earlier.seats, people=earlier.people)
    old, new, now = change.old_name, change.new_name, session.people.get(change.person).name
    words = _("Undone: the rename from {old} to {new}.")
    if change.kind is Kind.FORGET:
        words = _("Back on the list: {old}.")
    if now != old:
        words += " " + _("Someone else is called {old} now, so they are called {now}.")
    return words.format(old=name_or_you(old), new=name_or_you(new), now=now)


def _refuse_if_unsaved(session: Session) -> None:
    """Refuse a change that would last only until the game quits, because that would split a person in two."""
    if isinstance(problem := session.database.problem, CannotSave):
        message = _("Nothing has changed, because the game cannot save in {folder}: {reason}.")
        raise NotChanged(message.format(folder=problem.folder, reason=problem.reason))
    if isinstance(problem, DatabaseIgnored):
        message = _("Nothing has changed, because the game cannot open {path}.")
        raise NotChanged(message.format(path=problem.because.path))


def _finish(session: Session) -> None:
    """Check that the change was stored, and update the names in the settings file and the seats."""
    _refuse_if_unsaved(session)
    load_with_people(session.people)
    session.seated()
