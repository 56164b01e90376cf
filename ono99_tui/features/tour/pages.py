"""Builds the pages between the tables of the tour: the choice at each stage, and the end of a run."""

from functools import partial

from ono99_tui.app.features import Answer, Destination, OpenEntry, Page, Route, TextBox
from ono99_tui.app.session import FrontEnd
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.record import Record
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import TABLES, Stage
from ono99_tui.features.tour.session import TourSession
from ono99_tui.features.tour.start import Start
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person
from ono99_tui.text.charms import charm_line


async def open_tour(front_end: FrontEnd, player: Person, start: Start | None) -> Destination:
    """Continue the player's run, or begin one."""
    return next_step(await TourSession.load(front_end.session, player, start))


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
    caveat = words.caveat(run, tutor=tour.settings.tutor)

    async def choose(number: int, _front_end: FrontEnd) -> Destination:
        await tour.choose(number)
        return next_step(tour)

    async def change_stake(_front_end: FrontEnd) -> Destination:
        tour.change_stake()
        return next_step(tour)

    async def ask_to_give_up(_front_end: FrontEnd) -> Page:
        return _give_up_page(tour)

    async def ask_for_a_charm(_front_end: FrontEnd) -> Page:
        return _charm_page(tour)

    async def ask_for_a_seed(_front_end: FrontEnd) -> Page:
        return _seed_page(tour)

    def dialog(page: Page) -> object:
        from ono99_tui.features.tour.screens import ChoiceDialog

        return ChoiceDialog(page, run, subjects, caveat)

    answers = {
        str(number): Answer(
            words.name_of(subject),
            partial(choose, number),
            detail=words.description_of(subject, run),
        )
        for number, subject in enumerate(subjects)
    }
    if tour.can_change_stake:
        answers["stake"] = Answer(_("Other stake"), change_stake)
    if not run.legs and tour.first_charms:
        answers["charm"] = Answer(_("Charm…"), ask_for_a_charm)
    if not run.legs:
        answers["seed"] = Answer(_("Seed…"), ask_for_a_seed, detail=_("Play the same run as a friend."))
    if tour.can_abandon:
        answers["abandon"] = Answer(_("Give up"), ask_to_give_up, returns=True)
    answers |= _review(tour) | {"menu": Answer(_("Close"))}
    won = _("{heading}: {count} of {total} tables won.")
    text = [
        f"{words.seed_line(run)}. " + won.format(heading=words.heading(run), count=run.wins, total=TABLES),
        words.news(run),
        caveat,
        words.carrying(run),
        *(f"{label} {words.home_of(opponent)}" for label, opponent in words.ahead(run)),
    ]
    return Page(words.heading(run), text, words.question(run), answers, dialog=dialog)


def _charm_page(tour: TourSession) -> Page:
    """Return the page on which the player chooses the charm to start a run with, or none."""

    async def choose(charm: str | None, _front_end: FrontEnd) -> Destination:
        tour.run = tour.run.starting_with(charm)
        return next_step(tour)

    def dialog(page: Page) -> object:
        from ono99_tui.features.tour.screens import FirstCharmDialog

        return FirstCharmDialog(page)

    answers = {
        charm: Answer(words.name_of(charm), partial(choose, charm), detail=charm_line(CHARMS[charm]))
        for charm in tour.first_charms
    }
    answers |= {"none": Answer(_("No charm"), partial(choose, None))}
    answers |= {"cancel": Answer(_("Close"), partial(choose, tour.run.first_charm), word="no")}
    text = [_("Beat a character on the ladder, and you may start with their charm.")]
    if tour.run.seeded:
        text = [_("With your own seed, you may start with any charm.")]
    return Page(_("Start with a charm"), text, _("Which one?"), answers, dialog=dialog)


def _seed_page(tour: TourSession) -> Page:
    """Return the page that asks for a seed, or for a friend's line to share."""

    async def restart(start: Start, _front_end: FrontEnd) -> Destination:
        tour.restart(start)
        return next_step(tour)

    async def cancel(_front_end: FrontEnd) -> Destination:
        return next_step(tour)

    def read(text: str) -> Route | None:
        return partial(restart, start) if (start := Start.read(text)) else None

    return Page(
        _("Seed"),
        [_("A seed is a number that decides the whole run. With your own seed, you earn no stake or star.")],
        _("Type a seed, or paste a friend's line."),
        {"use": Answer(_("Play")), "cancel": Answer(_("Close"), cancel)},
        text_box=TextBox(
            _("Seed"), _("a number"), read, _("That has no seed in it. Type a number, such as 48213.")
        ),
    )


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
        from ono99_tui.features.tour.screens import EndDialog, VictoryDialog

        return VictoryDialog(page, run, tour.face, tour.settings) if run.cleared else EndDialog(page, run)

    legs = [f"{number}. {words.leg_line(leg)}" for number, leg in enumerate(run.legs, 1)]
    answers = {
        "again": Answer(_("New run"), start_again, word="yes"),
        "copy": Answer(_("Copy")),
        **_review(tour),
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


def _review(tour: TourSession) -> dict[str, Answer]:
    """Return the answer that reviews the game that has just ended, if there is one."""

    async def review(front_end: FrontEnd) -> Destination:
        return OpenEntry(front_end.session.features.coach.review, tour.last_game)

    return {"review": Answer(_("Review"), review, word="review", returns=True)} if tour.last_game else {}
