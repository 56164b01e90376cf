"""The tour, in lines."""

from ono99_tui.engine.record import Record
from ono99_tui.features.tour import PLACE, words
from ono99_tui.features.tour.run import Stage
from ono99_tui.features.tour.tables import TABLES
from ono99_tui.features.tour.visit import Visit
from ono99_tui.frontend.places import Destination, Lazy, OpenPlace
from ono99_tui.plain.console import Console
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.text import _

_GO_ON = PLACE._replace(lines=Lazy(__package__, "lines.go_on"))


async def open_tour(
    lines: LineMode, player: Person, seed: int | None = None, stake: int | None = None
) -> Destination:
    return await go_on(lines, await Visit.of(lines.session, player, seed, stake))


async def tell_result(lines: LineMode, record: Record) -> Destination:
    visit = Visit.after(lines.session, record)
    return OpenPlace(_GO_ON, visit) if visit else None


async def go_on(lines: LineMode, visit: Visit) -> Destination:
    """Ask for each choice, until a table is chosen or the player has had enough."""
    while visit.run.stage is not Stage.TABLE:
        if visit.run.stage is not Stage.OVER:
            await _choose(lines, visit)
        elif await _wants_another_run(lines, visit):
            await visit.start_again()
        else:
            return None
    return visit.sit_down()


async def _choose(lines: LineMode, visit: Visit) -> None:
    console, run = lines.console, visit.run
    console.say(
        _("{heading}: {count} of {total} tables won.").format(
            heading=words.heading(run), count=run.wins, total=TABLES
        )
    )
    console.say(*filter(None, [words.news(run), words.carrying(run)]))
    console.say(*(f"{label} {words.home_of(host)}" for label, host in words.ahead(run)))
    steps = {str(number): choice for number, choice in enumerate(visit.choices, 1)}
    for number, (subject, _after) in steps.items():
        console.say(
            f"{number}. {words.name_of(subject)}. " + " ".join(map(str, words.facts_of(subject, run)))
        )
    extra = str(len(steps) + 1)
    if visit.can_change_stake or visit.can_abandon:
        console.say(f"{extra}. {_('Give up') if visit.can_abandon else _('Other stake')}.")
    while (answer := await _hear(console, f"{words.question(run)} {_('Type a number.')}")) not in steps:
        if answer == extra and visit.can_change_stake:
            visit.change_stake()
            return
        if answer == extra and visit.can_abandon:
            if await console.ask(f"{words.abandon_warning()} {_('Type yes or no.')}", "no", "yes") == "yes":
                visit.abandon()
            return
        if answer == "review" and visit.last_game:
            await lines.review(visit.last_game)
        else:
            await console.obey(answer)
    await visit.choose(int(answer) - 1)


async def _hear(console: Console, question: str) -> str:
    console.say(question)
    return await console.hear()


async def _wants_another_run(lines: LineMode, visit: Visit) -> bool:
    console, run = lines.console, visit.run
    console.say(
        words.news(run), *(f"{number}. {words.leg_line(leg)}" for number, leg in enumerate(run.legs, 1))
    )
    console.say(*filter(None, [words.carrying(run), words.what_it_opened(run), words.line_to_share(run)]))
    console.offer_to_copy(words.line_to_share(run))
    question = _("A new run? Type yes or no, or review to hear what the coach thinks.")
    while (answer := await console.ask(question, "no", "yes", "review")) == "review":
        if visit.last_game:
            await lines.review(visit.last_game)
    return answer == "yes"
