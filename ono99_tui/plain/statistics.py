"""The statistics, in lines."""

from collections.abc import Iterator, Sequence

from ono99_tui.coach.progress import progress
from ono99_tui.front.club import Club
from ono99_tui.front.notices import Notices
from ono99_tui.storage.people import identity
from ono99_tui.storage.statistics import Person, first_shown, people, person_named
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _
from ono99_tui.text import statistics as words

_LAST_GAMES = 10


def statistics(games: Sequence[Summary], club: Club, notices: Notices, name: str) -> Iterator[str]:
    """One person's, and then the family's. The coach needs a moment, so each line comes when it is ready."""
    everyone = people(games)
    person = first_shown(name, everyone)
    if not person.results and identity(name) == identity(words.called("")):  # as the scoreboard has it
        person = person_named("", everyone)
    yield from _own(person, club, notices) if person.results else words.nothing_yet(person)
    if any(each is not person for each in everyone):
        yield from _listed(*words.scoreboard(everyone))


def _own(person: Person, club: Club, notices: Notices) -> Iterator[str]:
    yield f"{words.headline(person)} {words.in_perspective(person)}".strip()
    latest = [_("won") if result.won else _("lost") for result in person.results[-_LAST_GAMES:]]
    yield _("The last games, oldest first: {results}.").format(results=", ".join(latest))
    yield ": ".join(words.wins_in_a_row(person)) + "."
    yield from _listed(*words.by_opponents(person))
    yield from _listed(*words.by_table_size(person))
    yield ""
    yield _("Are you getting better?")
    found = progress(person.results, club.record_of)
    notices.report(*found.problems)
    yield "  " + words.verdict(found.lately.level if found.lately else None, found.change, found.games_to_go)


def _listed(heading: str, scores: words.Scores) -> list[str]:
    line = _("{who}: won {score}")
    return ["", heading, *("  " + line.format(who=who, score=words.out_of(score)) for who, score in scores)]
