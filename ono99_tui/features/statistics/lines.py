"""Tells the statistics as text: in line mode, and for the `stats` command."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ono99_tui.app.album import AlbumPart
from ono99_tui.app.scores import streaks
from ono99_tui.app.session import Session
from ono99_tui.cli.launcher import Launcher
from ono99_tui.features.statistics import STATISTICS
from ono99_tui.features.statistics.model import (
    PersonResults,
    Scores,
    by_opponents,
    by_table_size,
    first_shown,
    headline,
    improvement,
    in_perspective,
    nothing_yet,
    out_of,
    player_for,
    players,
    score,
    scoreboard,
    verdict,
    wins_in_a_row,
    with_opponents,
)
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _
from ono99_tui.i18n.typed import tidy_name
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Console
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary

_LAST_GAMES = 10


async def tell_statistics(lines: LineMode, player: Person) -> None:
    await tell(lines.console, await lines.session.history(), lines.session, player)


async def tell(
    console: Console, finished: Sequence[Summary], session: Session, whose: Person, *, asked_for: bool = False
) -> None:
    """Tell one person's statistics, and then the family's. The slow parts are worked out in a thread.

    Unless the person was `asked_for` by name, `first_shown` may pick someone else in their place.
    """
    everyone = await in_thread(lambda: players(finished))
    albums = await in_thread(lambda: _albums(finished, everyone, session))
    person = (player_for if asked_for else first_shown)(whose, [each for each, _parts in albums])
    parts = next((parts for each, parts in albums if each.id == person.id), {})
    elsewhere = [f"{part.title}: {part.words}." for name, part in parts.items() if name != STATISTICS.name]
    if person.results:
        console.say(*_results(person), "", *elsewhere, "", _("Are you getting better?"))
        found = await in_thread(lambda: improvement(person.results, session.games.record_of))
        session.notices.report(*found.problems)
        console.say("  " + verdict(found))
    else:
        console.say(*nothing_yet(person), *elsewhere)
    if any(each is not person for each in everyone):
        console.say(*_listed(*scoreboard(everyone)))


def _results(person: PersonResults) -> Iterator[str]:
    """Yield the lines on a person's wins: in all, lately, in a row, by opponents and by table size."""
    yield f"{headline(person)} {in_perspective(person)}".strip()
    latest = [_("won") if result.won else _("lost") for result in person.results[-_LAST_GAMES:]]
    yield _("The last games, oldest first: {results}.").format(results=", ".join(latest))
    yield ": ".join(wins_in_a_row(person)) + "."
    yield from _listed(*by_opponents(person))
    yield from _listed(*by_table_size(person))


def _listed(heading: str, scores: Scores) -> list[str]:
    """Return a blank line, the heading, and a line for each score."""
    line = _("{who}: won {score}")
    return ["", heading, *("  " + line.format(who=who, score=out_of(score)) for who, score in scores)]


def print_statistics(args: Namespace) -> int:
    """Print one person's statistics, or everyone's figures with `--json`. Return the exit status."""
    session = Launcher(args).bare_session()
    games = list(session.notices.readable(session.games.finished()))
    if args.json:
        print(json.dumps(_figures(games, session)))
        return 0
    console = Console(ascii_only=getattr(args, "ascii", False), number_row={})
    whose = (
        session.player()
        if args.name is None
        else session.people.find(args.name) or Person(0, tidy_name(args.name))
    )
    asyncio.run(tell(console, games, session, whose, asked_for=args.name is not None))
    return 0


def _albums(
    games: Sequence[Summary], everyone: Sequence[PersonResults], session: Session
) -> list[tuple[PersonResults, dict[str, AlbumPart]]]:
    """Return each person with their album's parts: first `everyone`, and then those with other progress."""
    people = {each.id: Person(each.id, each.name) for each in everyone} | {
        each.id: each for each in session.people.all()
    }
    albums = (
        (player_for(person, everyone), session.features.album_parts(session.database, games, person))
        for person in people.values()
    )
    return [(person, parts) for person, parts in albums if any(part.begun for part in parts.values())]


def _figures(games: Sequence[Summary], session: Session) -> dict[str, object]:
    """Return the data that `stats --json` prints."""
    together = with_opponents(games)
    streak, best_streak = streaks(game.won for game in together)
    return score(together)._asdict() | {
        "streak": streak,
        "best_streak": best_streak,
        "people": [
            {"name": person.name}
            | person.score._asdict()
            | {name: figure for part in parts.values() for name, figure in part.figures.items()}
            for person, parts in _albums(games, players(games), session)
        ],
    }
