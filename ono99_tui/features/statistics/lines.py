"""The statistics, in lines."""

from collections.abc import Iterator, Sequence

from ono99_tui.features.statistics import words
from ono99_tui.features.statistics.milestones import milestones, with_other_progress
from ono99_tui.features.statistics.progress import progress
from ono99_tui.features.statistics.results import Player, first_shown, player_for, players
from ono99_tui.frontend.session import Session
from ono99_tui.plain.console import Console
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.table.threads import in_thread
from ono99_tui.text import _

_LAST_GAMES = 10


async def tell_statistics(lines: LineMode, player: Person) -> None:
    await tell(lines.console, await lines.session.history(), lines.session, player)


async def tell(
    console: Console, finished: Sequence[Summary], session: Session, whose: Person, *, asked_for: bool = False
) -> None:
    """Tell one person's statistics, and then the family's. The slow parts are worked out in a thread."""
    everyone = await in_thread(lambda: players(finished))
    person = (player_for if asked_for else first_shown)(
        whose, with_other_progress(everyone, session.database)
    )
    reached = milestones(person, session.database)
    standing = [f"{each.title}: {each.words}." for each in reached]
    if person.results:
        console.say(*_results(person), "", *standing, "", _("Are you getting better?"))
        found = await in_thread(lambda: progress(person.results, session.games.record_of))
        session.notices.report(*found.problems)
        console.say("  " + words.verdict(found))
    else:
        console.say(*words.nothing_yet(person), *(standing if any(each.begun for each in reached) else []))
    if any(each is not person for each in everyone):
        console.say(*_listed(*words.scoreboard(everyone)))


def _results(person: Player) -> Iterator[str]:
    yield f"{words.headline(person)} {words.in_perspective(person)}".strip()
    latest = [_("won") if result.won else _("lost") for result in person.results[-_LAST_GAMES:]]
    yield _("The last games, oldest first: {results}.").format(results=", ".join(latest))
    yield ": ".join(words.wins_in_a_row(person)) + "."
    yield from _listed(*words.by_opponents(person))
    yield from _listed(*words.by_table_size(person))


def _listed(heading: str, scores: words.Scores) -> list[str]:
    line = _("{who}: won {score}")
    return ["", heading, *("  " + line.format(who=who, score=words.out_of(score)) for who, score in scores)]
