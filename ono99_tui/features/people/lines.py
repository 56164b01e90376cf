"""Runs the commands of line mode that seat, rename and forget people, choose a face, and undo a change."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ono99_tui.features.people.model import (
    NotChanged,
    about,
    all_games,
    forget,
    forget_question,
    has_progress,
    person_called,
    rename,
    roster,
    undo,
)
from ono99_tui.i18n import _, folded
from ono99_tui.i18n.typed import name_key
from ono99_tui.line_mode.app import LineMode
from ono99_tui.storage.people import People, Person
from ono99_tui.text.names import face_names, name_or_you, name_problem


async def choose_people(lines: LineMode, _player: Person, words: str) -> None:
    """Seat the people who were typed, by name or by number. With none, or an unknown number, say the list."""
    session, say = lines.session, lines.console.say
    listed = roster(session, await all_games(session))
    numbered = {str(number): each.person.name for number, each in enumerate(listed, 1)}
    typed = _split(words, session.people)
    if all(word in numbered or session.people.find(word) for word in words.split()) and len(typed) == 1:
        typed = typed if session.people.find(words) else words.split()
    names = {name_key(name): name for name in (numbered.get(each, each) for each in typed)}
    if not names or any(name.isdecimal() and not session.people.find(name) for name in names.values()):
        for number, each in enumerate(listed, 1):
            facts = [
                name_or_you(each.person.name),
                *[_("plays")] * each.plays,
                *about(each, session.settings),
            ]
            say(f"{number}. {', '.join(facts)}.")
        say(_("Type people and the numbers or names of those who play, with commas between them."))
    elif len(names) > (most := session.settings.table_rules.max_players):
        say(_("At most {count} can play.").format(count=most))
    elif problem := next(filter(None, map(name_problem, names.values())), ""):
        say(problem)
    else:
        chosen = [session.people.named(name) for name in names.values()]
        session.preferences.change(**session.settings.changes_to_seat([each.id for each in chosen]))
        say(_("Playing: {names}.").format(names=", ".join(name_or_you(each.name) for each in chosen)))
        say(_("That is for the next game. Type new to start one."))
        if any(names) and [(each.person.name, each.has_progress) for each in listed] == [("", True)]:
            say(_("Were the games so far yours? Then type mine."))


async def choose_face(lines: LineMode, player: Person, words: str) -> None:
    """Give the player the face that they typed, by name or by number. If none matches, list the faces."""
    faces = face_names()
    for number, (face, label) in enumerate(faces.items(), 1):
        if folded(words) in (str(number), face, folded(label)):
            lines.session.people.update(player.id, face=face)
            lines.console.say(_("Your face: {face}.").format(face=label))
            return
    lines.console.say(_("Type face and one of these: {faces}.").format(faces=", ".join(faces.values())))


async def rename_person(lines: LineMode, _player: Person, words: str) -> None:
    """Rename or merge a person. `words` has the old name and the new one, split by a comma or a space."""
    session, games = lines.session, await all_games(lines.session)
    names = _split_at(",", words, session.people) if "," in words else words.split()
    if len(names) != 2:
        lines.console.say(_("To rename or merge, type rename Anm, Ann."))
        return
    with _saying_refusals(lines):
        lines.console.say(rename(session, games, person_called(session, names[0]), names[1]))


async def forget_person(lines: LineMode, player: Person, name: str) -> None:
    """Take a person off the list, given their name or number. Ask first only if they have progress."""
    session, console = lines.session, lines.console
    if not name.strip():
        console.say(_("To take someone off the list, type forget and their name."))
        return
    numbered = {str(n): each.person for n, each in enumerate(roster(session, await all_games(session)), 1)}
    with _saying_refusals(lines):
        person = numbered.get(name.strip()) or session.people.find(name) or person_called(session, name)
        is_playing = person.id == player.id
        question = forget_question(session, person)
        if not question or await console.confirm(question):
            console.say(forget(session, person))
            if is_playing:
                console.say(_("What you are playing now counts for nobody. Type new for a new game."))


async def claim_games(lines: LineMode, _player: Person) -> None:
    """Give the games without a name to the person in the settings. That includes the game in progress."""
    session = lines.session
    if not (name := session.player().name):
        lines.console.say(_("First give your name, as in: set name Ann."))
        return
    games = await all_games(session)
    if not ((unnamed := session.people.find("")) and has_progress(session.database, unnamed.id)):
        lines.console.say(_("There are no games without a name."))
        return
    with _saying_refusals(lines):
        lines.console.say(rename(session, games, unnamed, name))


async def undo_change(lines: LineMode, _player: Person) -> None:
    with _saying_refusals(lines):
        lines.console.say(undo(lines.session))


def _split(words: str, people: People) -> list[str]:
    """Split a list of people at its commas, and at words such as "and"."""
    return [name for name in _split_at(rf"[,;]|(?<= )(?:&|\+|and|{_('and')}) ", words, people) if name]


def _split_at(separator: str, words: str, people: People) -> list[str]:
    """Split at a regular expression, but not where it is part of someone's name, as in "Smith, Jo"."""
    parts, names = re.split(f"({separator})", words, maxsplit=20, flags=re.IGNORECASE), []
    while parts:
        known = (count for count in range(len(parts), 1, -2) if people.find("".join(parts[:count])))
        count = next(known, 1)
        names.append("".join(parts[:count]).strip())
        del parts[: count + 1]
    return names


@contextmanager
def _saying_refusals(lines: LineMode) -> Iterator[None]:
    """Catch `NotChanged` in the block, and say its message to the player."""
    try:
        yield
    except NotChanged as why:
        lines.console.say(str(why))
