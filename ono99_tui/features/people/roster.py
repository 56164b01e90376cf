"""Everyone who plays here."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ono99_tui.features.coach.scores import scores_of
from ono99_tui.features.puzzles.progress import progress_or_none_yet, solved_by_name
from ono99_tui.features.tour.run_file import cleared_by_name
from ono99_tui.settings.declarations import DECLARED, PERSONAL, Settings
from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _, ngettext, translate


class Person(NamedTuple):
    name: str
    games: int


def roster(settings: Settings, games: Iterable[Summary]) -> list[Person]:
    """Those in the settings first. The one with no name is there if they have played, or are about to."""
    played = [name for game in games for name in dict.fromkeys(game.names)]
    counts, names = Counter(map(identity, played)), dict[str, str]()
    for name in (
        *settings.known_people,
        *settings.seated[:1],
        *reversed(played),
        *solved_by_name(),
        *cleared_by_name(),
    ):
        names.setdefault(identity(name), name if identity(name) else "")
    if has_progress(""):
        names.setdefault("", "")
    return [Person(name, counts[key]) for key, name in names.items()]


def find(people: Iterable[Person], name: str) -> Person | None:
    return next((each for each in people if identity(each.name) == identity(name)), None)


def has_progress(name: str) -> bool:
    """In the lessons or the puzzles, which leave no game behind."""
    has_scores = isinstance(scores := scores_of(name), dict) and bool(scores)
    return has_scores or progress_or_none_yet(name).tried > 0


def is_seated(settings: Settings, name: str) -> bool:
    return identity(name) in map(identity, settings.seated)


def about(person: Person, settings: Settings) -> list[str]:
    """Their games, and the help that they have."""
    own = settings.for_person(person.name)
    games = ngettext("{count} game", "{count} games", person.games).format(count=person.games)
    helps = [translate(DECLARED[name].label).lower() for name in PERSONAL if getattr(own, name)]
    return [games if person.games else _("new"), *helps]
