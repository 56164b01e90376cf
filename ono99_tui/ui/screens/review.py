"""How a game swung, what was luck, and the costliest choices."""

from textual.app import ComposeResult
from textual.content import Content

from ono99_tui.coach.review import Decision, review
from ono99_tui.engine import Card
from ono99_tui.engine.record import Record
from ono99_tui.text import _
from ono99_tui.text.advice import percent
from ono99_tui.text.names import seat_names
from ono99_tui.ui import requests
from ono99_tui.ui.screens.dialog import Dialog
from ono99_tui.ui.widgets.swing_chart import SwingChart
from ono99_tui.ui.widgets.words import Columns, Words, chip, ink

_BAR = 16


class ReviewDialog(Dialog):
    def __init__(self, record: Record, person: int = 0) -> None:
        self._record, self._person = record, person
        seat, shared = record.own_seats[person], len(record.own_seats) > 1
        self._review = review(record, seat)
        self.mistakes = self._review.mistakes[:3]
        buttons = {str(index): _("Retry") for index in range(len(self.mistakes))}
        buttons |= {"next": _("Next player")} if shared else {}
        name = seat_names(record.seats, record.own_seats)[seat]
        heading = _("Review for {name}").format(name=name) if shared else _("Review")
        super().__init__(heading, buttons | {"close": _("Close")})

    def body(self) -> ComposeResult:
        review = self._review
        yield Words(_("Chance of winning, from the first card to the last"), classes="strong")
        yield SwingChart(
            review.swing, review.even_share, [review.decisions.index(each) + 1 for each in self.mistakes]
        )
        yield Words(_("What raised or lowered that chance"), classes="strong")
        shares = {_("Luck, and the others' play"): review.luck, _("Your own choices"): review.play}
        yield from _table([(Content(label), *_share(change)) for label, change in shares.items()])
        if self.mistakes:
            yield Words(_("Costliest choices, with the chance of surviving that round"), classes="gap strong")
            yield from _table([_mistake(number, each) for number, each in enumerate(self.mistakes, 1)])
        else:
            praise = _("No mistakes: every choice was as good as the coach's, or close.")
            yield Words(praise, classes="centred gap calm strong")

    def act_on(self, name: str) -> None:
        if name == "next":
            self.app.switch_screen(
                ReviewDialog(self._record, (self._person + 1) % len(self._record.own_seats))
            )
        elif name.isdecimal():
            self.post_message(requests.Retry(self._record, self.mistakes[int(name)]))
        else:
            super().act_on(name)


def _table(rows: list[tuple[Content, ...]]) -> ComposeResult:
    """In columns, and for a narrow window with all but the first two cells on lines of their own."""
    yield Columns(rows, classes="if-roomy")
    lines = [line for row in rows for line in (Content(" ").join(row[:2]), *row[2:])]
    yield Words(Content("\n").join(lines), classes="if-narrow")


def _share(change: float) -> tuple[Content, Content]:
    """A bar to the right of the line for what helped, and to the left for what hurt."""
    points, length = round(100 * change), min(_BAR, round(abs(change) * _BAR))
    hurt, helped = (0, length) if change > 0 else (length, 0)
    bar = Content.assemble(
        ink("─" * (_BAR - hurt), "line"),
        ink("━" * hurt, "risky"),
        "│",
        ink("━" * helped, "accent"),
        ink("─" * (_BAR - helped), "line"),
    )
    return ink(f"{points:+}%" if points else "0%", "ink", "bold"), bar


def _mistake(number: int, mistake: Decision) -> tuple[Content, ...]:
    def option(label: str, card: Card) -> Content:
        chance = ink(percent(mistake.ranking.chances[card]), "ink", "bold")
        return Content(" ").join([ink(label, "muted"), chip(card), chance])

    where = _("round {round}, total {total}").format(round=mistake.view.round, total=mistake.view.total)
    return (
        ink(str(number), "risky", "bold"),
        ink(where, "muted"),
        option(_("played"), mistake.played),
        option(_("better"), mistake.ranking.best),
    )
