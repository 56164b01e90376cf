"""Builds the pages between the tables of the tour: the choice at each stage, and the end of a run."""

from functools import partial

from ono99_tui.app.features import Answer, Destination, OpenEntry, Page
from ono99_tui.app.session import FrontEnd
from ono99_tui.engine.record import Record
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import TABLES, Stage
from ono99_tui.features.tour.session import TourSession
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person


async def open_tour(front_end: FrontEnd, player: Person, seed: int | None, stake: int | None) -> Destination:
    """Continue the player's run, or begin one."""
    return next_step(await TourSession.load(front_end.session, player, seed, stake))


def after_game(front_end: FrontEnd, record: Record) -> Destination:
    """Score a finished game in its run, and return the next page. Return `None` if the game has no run."""
    tour = TourSession.after(front_end.session, record)
    return next_step(tour) if tour else None


def next_step(tour: TourSession) -> Destination:
    """Return the game at the chosen table, or else the page for the stage that the run is at."""
    if tour.run.stage is Stage.TABLE:
        return tour.sit_down()
    return _end_page(tour) if tour.run.stage is Stage.OVER else _choice_page(tour)


def _choice_page(tour: TourSession) -> Page:
    """Return the page on which the player chooses a table, a reward or a thing to give up."""
    run, subjects = tour.run, [choice.subject for choice in tour.choices]
    caveat = words.caveat(run, tutor=tour.tutor)

    async def choose(number: int, _front_end: FrontEnd) -> Destination:
        await tour.choose(number)
        return next_step(tour)

    async def change_stake(_front_end: FrontEnd) -> Destination:
        tour.change_stake()
        return next_step(tour)

    async def ask_to_give_up(_front_end: FrontEnd) -> Page:
        return _give_up_page(tour)

    def dialog(page: Page) -> object:
        from ono99_tui.features.tour.screens import ChoiceDialog

        return ChoiceDialog(page, run, subjects, caveat)

    answers = {
        str(number): Answer(
            words.name_of(subject),
            partial(choose, number),
            detail=" ".join(map(str, words.facts_of(subject, run))),
        )
        for number, subject in enumerate(subjects)
    }
    if tour.can_change_stake:
        answers["stake"] = Answer(_("Other stake"), change_stake)
    if tour.can_abandon:
        answers["abandon"] = Answer(_("Give up"), ask_to_give_up, returns=True)
    answers |= _review(tour, has_button=run.stage is not Stage.FORK) | {"menu": Answer(_("Close"))}
    won = _("{heading}: {count} of {total} tables won.")
    text = [
        won.format(heading=words.heading(run), count=run.wins, total=TABLES),
        words.news(run),
        caveat,
        words.carrying(run),
        *(f"{label} {words.home_of(opponent)}" for label, opponent in words.ahead(run)),
    ]
    return Page(words.heading(run), text, words.question(run), answers, dialog=dialog)


def _give_up_page(tour: TourSession) -> Page:
    """Return the page that asks whether the player really wants to abandon the run."""

    async def give_up(_front_end: FrontEnd) -> Destination:
        tour.abandon()
        return next_step(tour)

    answers = {
        "cancel": Answer(_("Play on"), word="no"),
        "abandon": Answer(_("Give up"), give_up, word="yes"),
    }
    return Page(_("Give up"), [], _("Give up this run? You cannot come back to it."), answers)


def _end_page(tour: TourSession) -> Page:
    """Return the page that sums up a run that is over, and offers a new one."""
    run = tour.run

    async def start_again(_front_end: FrontEnd) -> Destination:
        await tour.start_again()
        return next_step(tour)

    def dialog(page: Page) -> object:
        from ono99_tui.features.tour.screens import EndDialog

        return EndDialog(page, run)

    legs = [f"{number}. {words.leg_line(leg)}" for number, leg in enumerate(run.legs, 1)]
    answers = {
        "again": Answer(_("New run"), start_again, word="yes"),
        "copy": Answer(_("Copy")),
        **_review(tour, has_button=True),
        "menu": Answer(_("Close"), word="no"),
    }
    return Page(
        words.heading(run),
        [words.news(run), *legs, words.carrying(run), words.what_it_opened(run)],
        "",
        answers,
        prompt=_("A new run? Type yes or no, or review to hear what the coach thinks."),
        to_copy=words.line_to_share(run),
        dialog=dialog,
    )


def _review(tour: TourSession, *, has_button: bool) -> dict[str, Answer]:
    """Return the answer that reviews the game that has just ended, if there is one."""

    async def review(front_end: FrontEnd) -> Destination:
        return OpenEntry(front_end.session.features.coach.review, tour.last_game)

    label = _("Review") if has_button else ""
    return {"review": Answer(label, review, word="review", returns=True)} if tour.last_game else {}
