"""Scripts the tutorial's round, with its cards and the words for each turn."""

from typing import NamedTuple

from ono99_tui.app.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.cards import Card
from ono99_tui.engine.record import PERSON, PRACTICE
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features import ladder
from ono99_tui.host.games import Games, Setup
from ono99_tui.host.link import Link
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person
from ono99_tui.text.names import bot_name

_LINE_UP = (PERSON, "cast:pompom", "cast:quack")
_CARDS = "7 reverse 10 hold   10 double hold 5   9 10 99 10   8 6 2 -10 3 8 9 6 4 9 4 5"
"""These cards lie on top of the deck: first each seat's hand, and then the draws."""


class TutorialStep(NamedTuple):
    """Holds one play of the scripted round, and what to tell the player about it."""

    card: Card
    lesson: str = ""
    """This says what the player should notice. Only the player's own steps have a lesson and a task."""
    task: str = ""


def start(games: Games, player: Person) -> Link:
    """Start the scripted round as an unsaved game, and return the player's link to it."""
    setup = Setup(STANDARD, take_seats(_LINE_UP, [player.seat]), PRACTICE, deal=0)
    return games.start_scripted(setup, _CARDS, [step.card for step in steps()])


def opening_words() -> str:
    return _(
        "Everyone adds cards to one total. Do not be the one who takes it over 99! "
        "Try a round: it takes a minute."
    )


def closing_words() -> str:
    return _(
        "That is the game! A bust costs a token; bust with none, and you are out. "
        "The last player left wins. Now for a short game: the first of twelve opponents."
    )


def first_duel(session: Session, player: Person) -> Link:
    """Start the ladder's first game, which is short and against the weakest character."""
    return session.start(ladder.MODE, player, CAST[0])


def duel_label() -> str:
    return _("Ladder: play {name}").format(name=bot_name(CAST[0]))


def steps() -> list[TutorialStep]:
    """Return a step for each move of the round, whoever makes it."""
    return [
        TutorialStep(Card.SEVEN, _("Each card adds to the big total."), _("Play the 7")),
        TutorialStep(Card.TEN),
        TutorialStep(Card.NINE),
        TutorialStep(Card.REVERSE, _("A Reverse adds 0, and turns play around."), _("Play the Reverse")),
        TutorialStep(Card.TEN),
        TutorialStep(Card.DOUBLE),
        TutorialStep(Card.TEN, _("A Double Play! You must play two cards."), _("First play the 10")),
        TutorialStep(
            Card.HOLD, _("A Hold adds 0. Gone counts the special cards played."), _("Now play the Hold")
        ),
        TutorialStep(Card.NINETY_NINE),
        TutorialStep(Card.HOLD),
        TutorialStep(
            Card.MINUS_TEN,
            _("O'NO! A 99 card jumps to 99. Now any number busts you."),
            _("Save yourself with the -10"),
        ),
        TutorialStep(Card.TEN),
        TutorialStep(Card.FIVE),
    ]


class TutorialChoice(CardChoice):
    """A `TutorialChoice` accepts only the step's card, and shows the task whichever card is pointed at."""

    def __init__(self, context: TurnContext, *, mouse: bool = True) -> None:
        super().__init__(context._replace(sums=False))
        step = steps()[self.view.move]
        key = context.keys.cards[self.view.hand.index(step.card)]
        message = _("{task}: press {key}, or click it.") if mouse else _("{task}: type {key}.")
        self._task = message.format(task=step.task, key=key)
        self.lesson, self.wanted = step.lesson, step.card
        self.remark = PromptText(f"{_('Your turn.')} {self._task}", Tone.INVITING)

    def point_at(self, slot: int) -> None:
        self.remark = PromptText(self._task, Tone.PLAIN)

    def pick(self, slot: int) -> bool:
        if self.view.hand[slot] is self.wanted:
            return True
        self.remark = PromptText(f"{_('Not that one yet.')} {self._task}", Tone.WARNING)
        return False
