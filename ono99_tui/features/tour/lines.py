"""The tour, in lines."""

from ono99_tui.app.features import Destination, OpenEntry
from ono99_tui.engine.record import Record
from ono99_tui.features.tour import TOUR, words
from ono99_tui.features.tour.model import TABLES, Stage
from ono99_tui.features.tour.session import TourSession
from ono99_tui.i18n import _
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Console
from ono99_tui.storage.people import Person


async def open_tour(
    lines: LineMode, player: Person, seed: int | None = None, stake: int | None = None
) -> Destination:
    return await go_on(lines, await TourSession.load(lines.session, player, seed, stake))


async def tell_result(lines: LineMode, record: Record) -> Destination:
    tour = TourSession.after(lines.session, record)
    return OpenEntry(TOUR._replace(lines=go_on), tour) if tour else None


async def go_on(lines: LineMode, tour: TourSession) -> Destination:
    """Ask for each choice, until a table is chosen or the player has had enough."""
    while tour.run.stage is not Stage.TABLE:
        if tour.run.stage is not Stage.OVER:
            await _choose(lines, tour)
        elif await _wants_another_run(lines, tour):
            await tour.start_again()
        else:
            return None
    return tour.sit_down()


async def _choose(lines: LineMode, tour: TourSession) -> None:
    console, run = lines.console, tour.run
    console.say(
        _("{heading}: {count} of {total} tables won.").format(
            heading=words.heading(run), count=run.wins, total=TABLES
        )
    )
    console.say(*filter(None, [words.news(run), words.carrying(run)]))
    console.say(*(f"{label} {words.home_of(host)}" for label, host in words.ahead(run)))
    steps = {str(number): choice for number, choice in enumerate(tour.choices, 1)}
    for number, (subject, _after) in steps.items():
        console.say(
            f"{number}. {words.name_of(subject)}. " + " ".join(map(str, words.facts_of(subject, run)))
        )
    extra = str(len(steps) + 1)
    if tour.can_change_stake or tour.can_abandon:
        console.say(f"{extra}. {_('Give up') if tour.can_abandon else _('Other stake')}.")
    while (answer := await _hear(console, f"{words.question(run)} {_('Type a number.')}")) not in steps:
        if answer == extra and tour.can_change_stake:
            tour.change_stake()
            return
        if answer == extra and tour.can_abandon:
            if await console.ask(f"{words.abandon_warning()} {_('Type yes or no.')}", "no", "yes") == "yes":
                tour.abandon()
            return
        if answer == "review" and tour.last_game:
            await lines.review(tour.last_game)
        else:
            await console.obey(answer)
    await tour.choose(int(answer) - 1)


async def _hear(console: Console, question: str) -> str:
    console.say(question)
    return await console.hear()


async def _wants_another_run(lines: LineMode, tour: TourSession) -> bool:
    console, run = lines.console, tour.run
    console.say(
        words.news(run), *(f"{number}. {words.leg_line(leg)}" for number, leg in enumerate(run.legs, 1))
    )
    console.say(*filter(None, [words.carrying(run), words.what_it_opened(run), words.line_to_share(run)]))
    console.offer_to_copy(words.line_to_share(run))
    question = _("A new run? Type yes or no, or review to hear what the coach thinks.")
    while (answer := await console.ask(question, "no", "yes", "review")) == "review":
        if tour.last_game:
            await lines.review(tour.last_game)
    return answer == "yes"
