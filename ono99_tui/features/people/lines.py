"""Who plays, in lines."""

from collections.abc import Callable, Sequence

from ono99_tui.features.people.renaming import NotRenamed, all_games, rename, undo
from ono99_tui.features.people.roster import Person, about, find, is_seated, roster
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import identity
from ono99_tui.text import _
from ono99_tui.text.folding import folded
from ono99_tui.text.names import face_names, name_or_you


async def choose_people(lines: LineMode, _player: str, words: str) -> None:
    """Each is a number from the list, or a name, which may be a new one."""
    session, say = lines.session, lines.console.say
    people = roster(session.settings, await all_games(session))
    numbered = {str(number): each for number, each in enumerate(people, 1)}
    chosen = {}
    for typed in filter(None, _split(words, people)):
        name = person.name if (person := numbered.get(typed) or find(people, typed)) else typed
        chosen[identity(name)] = name
    if not chosen:
        for number, each in numbered.items():
            plays = [_("plays")] if is_seated(session.settings, each.name) else []
            say(f"{number}. {', '.join([name_or_you(each.name), *plays, *about(each, session.settings)])}.")
        say(_("Type people and the numbers or names of those who play, with commas between them."))
    elif len(chosen) > (most := session.settings.table_rules.max_players):
        say(_("At most {count} can play.").format(count=most))
    else:
        session.preferences.change(**session.settings.changes_to_seat([*chosen.values()]))
        names = ", ".join(map(name_or_you, chosen.values()))
        say(
            _("Playing: {names}.").format(names=names), _("That is for the next game. Type new to start one.")
        )
        if not any(identity(each.name) for each in people) and any(chosen):
            say(_("Were the games so far yours? Then type mine."))


async def choose_face(lines: LineMode, player: str, words: str) -> None:
    settings, faces = lines.session.settings, face_names()
    for number, (face, label) in enumerate(faces.items(), 1):
        if folded(words) in (str(number), face, folded(label)):
            lines.session.preferences.change(faces=settings.faces_with(player, face))
            lines.console.say(_("Your face: {face}.").format(face=label))
            return
    lines.console.say(_("Type face and one of these: {faces}.").format(faces=", ".join(faces.values())))


async def rename_person(lines: LineMode, _player: str, words: str) -> None:
    games = await all_games(lines.session)
    names = _split(words, roster(lines.session.settings, games)) if "," in words else words.split()
    if len(names) == 2:
        _try(lines, lambda: rename(lines.session, games, names[0], names[1]))
    else:
        lines.console.say(_("To rename or merge, type rename Anm, Ann."))


async def claim_games(lines: LineMode, _player: str) -> None:
    """For the name in the settings, since the game in progress may have been started without one."""
    if identity(name := lines.session.settings.first_name):
        games = await all_games(lines.session)
        _try(lines, lambda: rename(lines.session, games, "", name, in_a_game=True))
    else:
        lines.console.say(_("First give your name, as in: set name Ann."))


async def undo_rename(lines: LineMode, _player: str) -> None:
    _try(lines, lambda: undo(lines.session))


def _split(words: str, people: Sequence[Person]) -> list[str]:
    """At commas, but not at one that is part of a known name."""
    parts, names = words.split(","), []
    while parts:
        known = (count for count in range(len(parts), 1, -1) if find(people, ",".join(parts[:count])))
        count = next(known, 1)
        names.append(",".join(parts[:count]).strip())
        del parts[:count]
    return names


def _try(lines: LineMode, change: Callable[[], str]) -> None:
    try:
        lines.console.say(change())
    except NotRenamed as why:
        lines.console.say(str(why))
