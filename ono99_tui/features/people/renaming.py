"""Giving one person's games, lessons and settings to another name, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from time import time
from typing import Any

from ono99_tui.features.coach.scores import are_scores, move_scores, move_scores_back, scores_of
from ono99_tui.features.people.roster import find, has_progress, roster
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import PERSONAL, Settings
from ono99_tui.storage.people import identity
from ono99_tui.storage.problems import CannotOpen, Problem
from ono99_tui.storage.renames import Rename, change_renames, load_renames
from ono99_tui.storage.summary import Summary
from ono99_tui.table.faces import FACES
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import name_or_you, printable
from ono99_tui.text.problems import describe


class NotRenamed(Exception):
    """The message says why. Nothing has changed."""


async def all_games(session: Session) -> list[Summary]:
    return [*await session.history(), *session.notices.readable(session.games.unfinished())]


def rename(
    session: Session, games: Sequence[Summary], old_name: str, new: str, *, in_a_game: bool = False
) -> str:
    """`new` may be someone who exists already. Returns a sentence that says what has happened.

    With `in_a_game`, there is one more game than `games`, and it may have been started without a name.
    """
    settings, new = session.settings, " ".join(printable(new).split())
    people = roster(settings, games)
    old = find(people, old_name)
    if not ((old and (old.name or old.games)) or has_progress(old_name) or in_a_game):
        known = ", ".join(name_or_you(each.name) for each in people if each.name or each.games) or _("none")
        message = _("Nobody called {name} plays here. These do: {names}.")
        raise NotRenamed(message.format(name=name_or_you(old_name), names=known))
    if not identity(new):
        raise NotRenamed(_("The new name cannot be empty, or {you}.").format(you=_("You")))
    old_name = old.name if old else old_name
    if new == old_name:
        raise NotRenamed(_("That is their name already."))
    other = None if identity(old_name) == identity(new) else find(people, new)
    new = other.name if other else new
    theirs = [game for game in games if game.person_named(old_name) is not None]
    count = sum(not other or game.person_named(new) is None for game in theirs)
    before = _personal(settings, old_name) | {"merged": bool(other)}
    for key, name in (("lessons", old_name), ("other_lessons", new)):
        before[key] = scores = scores_of(name)
        _check(scores if isinstance(scores, CannotOpen) else None)
    until = max([time(), *(game.started for game in games)])  # the clock may have been put back
    _check(change_renames(lambda renames: [*renames, Rename(old_name, new, until, before)]))
    session.notices.report_always(move_scores(old_name, new))
    _store(session, _with_name_changed(settings, old_name, new, merged=bool(other)))
    message = ngettext(
        "{old} is now {new}, with {count} game.", "{old} is now {new}, with {count} games.", count
    )
    if not identity(old_name):
        message = ngettext("{count} game has become {new}'s.", "{count} games have become {new}'s.", count)
    if count < len(theirs):
        message += " " + _("Games that they played together stay as they were.")
    return message.format(old=name_or_you(old_name), new=name_or_you(new), count=count)


def last_rename() -> Rename | None:
    renames = load_renames()
    return renames[-1] if isinstance(renames, list) and renames else None


def undo(session: Session) -> str:
    """Take back the last rename. Games that were started since keep the name that they have."""
    _check(renames if isinstance(renames := load_renames(), CannotOpen) else None)
    if not (last := last_rename()):
        raise NotRenamed(_("There is no rename to undo."))
    _check(change_renames(lambda renames: [each for each in renames if each != last]))
    old, new, before = last.old, last.new, last.before
    old_scores, other_scores = (before.get(key, {}) for key in ("lessons", "other_lessons"))
    if are_scores(old_scores) and are_scores(other_scores):
        session.notices.report_always(move_scores_back(old, new, old_scores, other_scores))
    if before.get("merged"):
        _store(session, _with_personal(session.settings, old, before))
    else:
        _store(session, _with_name_changed(session.settings, new, old, merged=False))
    return _("Undone: the rename from {old} to {new}.").format(old=name_or_you(old), new=name_or_you(new))


def _check(problem: Problem | None) -> None:
    if problem:
        raise NotRenamed(describe(problem))


def _personal(settings: Settings, name: str) -> dict[str, Any]:
    return {"face": settings.face_of(name)} | {each: settings.own_choice(each, name) for each in PERSONAL}


def _with_personal(settings: Settings, name: str, personal: dict[str, Any]) -> Settings:
    """What `personal` lacks, they lose."""
    face = personal.get("face")
    changes: dict[str, Any] = {"faces": settings.faces_with(name, face if face in [*FACES] else None)}
    for each in PERSONAL:
        changes |= settings.lists_with(each, name, personal.get(each))
    return replace(settings, **changes)


def _with_name_changed(settings: Settings, old: str, new: str, *, merged: bool) -> Settings:
    """Someone who exists already keeps their own face and help, and sits only once."""
    names = list(settings.seated or settings.names[:1])
    known = list(map(identity, names))
    if identity(old) in known and merged and identity(new) in known:
        del names[known.index(identity(old))]
        settings = replace(settings, **settings.changes_to_seat(names))
    elif identity(old) in known:
        names[known.index(identity(old))] = new
        settings = replace(settings, names=tuple(names))
    else:  # their name may be waiting in the list for a seat
        names = [name for name in settings.names if identity(name) != identity(old)]
        settings = replace(settings, names=tuple(names))
    personal = _personal(settings, old)
    settings = _with_personal(settings, old, {})
    return settings if merged else _with_personal(settings, new, personal)


def _store(session: Session, changed: Settings) -> None:
    now = vars(session.settings)
    if changes := {key: value for key, value in vars(changed).items() if value != now[key]}:
        session.preferences.change(**changes)
