"""One person choosing one card: what they are told, and when the choice stands."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ono99_tui.coach.judge import BIG_MISTAKE, Ranking, rank
from ono99_tui.coach.lessons import lesson_for
from ono99_tui.engine import Card, View
from ono99_tui.text import _, advice
from ono99_tui.text.narrator import Narrator


class Tone(Enum):
    INVITING = auto()
    PLAIN = auto()
    ADVICE = auto()
    WARNING = auto()


class Remark(NamedTuple):
    words: str
    tone: Tone


class Asked(NamedTuple):
    """What a front end knows when it is one of its people's turn."""

    view: View
    narrator: Narrator
    keys: Sequence[str]
    """The name of the key for each card."""
    tutor: bool
    sums: bool
    used_help: Callable[[], None]
    hints: bool = True


def hint_for(view: View, ranking: Ranking) -> str:
    best, rival = ranking.best, ranking.runner_up(view)
    if rival is None:
        return advice.hint(view, best, None, 0, None)
    return advice.hint(view, best, rival, ranking.loss(rival), lesson_for(view, best, rival))


class CardChoice:
    """A front end passes on what the player does, and shows the attributes here."""

    def __init__(self, asked: Asked) -> None:
        self.asked, self.view = asked, asked.view
        self.remark = Remark(asked.narrator.prompt(asked.view), Tone.INVITING)
        self.lesson = ""
        self.wanted: Card | None = None
        """The card that a lesson asks for."""
        self.ranking: Ranking | None = None
        """The coach's, once it may be shown."""
        self._questioned: Card | None = None

    @property
    def last_resort(self) -> int | None:
        """With no safe card there is nothing to choose, so Enter plays the one that goes over least."""
        view = self.view
        return None if view.safe else view.hand.index(min(view.legal, key=view.total_after))

    def point_at(self, slot: int) -> None:
        self._questioned = None
        words = self.asked.narrator.explain(self.view, self.view.hand[slot], totals=not self.asked.sums)
        self.remark = Remark(words, Tone.PLAIN)

    def hint(self) -> Ranking | None:
        if not self.asked.hints:
            self.remark = Remark(_("The host has turned hints off."), Tone.PLAIN)
            return None
        if not self.view.safe:
            self.remark = Remark(_("No card is safe. Press Enter to get it over with."), Tone.ADVICE)
            return None
        self.asked.used_help()
        self.ranking = rank(self.view)
        self.remark = Remark(hint_for(self.view, self.ranking), Tone.ADVICE)
        return self.ranking

    def pick(self, slot: int) -> bool:
        """Whether the card is to be played. If not, `remark` says why. A doubt is raised only once."""
        card = self.view.hand[slot]
        if self.asked.tutor:
            self.asked.used_help()
        if card not in self.view.legal:
            self.remark = Remark(self.asked.narrator.explain(self.view, card), Tone.WARNING)
            return False
        if card is not self._questioned and (doubt := self.doubt(card)):
            self._questioned = card
            again = _("Sure? Press {key} again.").format(key=self.asked.keys[slot])
            self.remark = Remark(f"{doubt} {again}", Tone.WARNING)
            return False
        return True

    def doubt(self, card: Card) -> str | None:
        if self.view.safe and card not in self.view.safe:
            return _("That card busts, and you have a safe one.")
        if self.asked.tutor and rank(self.view).loss(card) >= BIG_MISTAKE:
            return _("The tutor sees a much better card.")
        return None
