"""Reviews one player's game: how their chances moved, their mistakes, and a second try at each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ono99_tui.app.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.app.features import Ranking
from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Busted, Event, RoundEnded, Stuck
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.hints import (
    MISTAKE,
    Lesson,
    lesson_for,
    lesson_sentence,
    lesson_title,
    rank,
)
from ono99_tui.host.games import Games
from ono99_tui.host.link import Command, Happened, Update
from ono99_tui.i18n import _
from ono99_tui.text.names import card_name, count_of_mistakes, percent, seat_names


def win_chance(view: View, survival: float) -> float:
    """Return the seat's chance of winning the game, given its chance of surviving this round.

    This assumes that the other players are equally good, and that everyone is equally likely to lose each
    later round.
    """
    if not view.rules.can_bust:
        return survival  # Under these rules the game has only one round.
    lives = {seat: held + 1 for seat, held in enumerate(view.tokens) if seat not in view.out}
    mine = lives.pop(view.seat)
    return _blend(mine, tuple(sorted(lives.values())), survival)


def _blend(mine: int, others: tuple[int, ...], survival: float) -> float:
    """Return the chance of winning with `mine` lives against opponents who have `others` lives each.

    A life is a token, plus one for the bust that puts a player out. The player survives this round with the
    chance `survival`, and then each opponent is equally likely to be the one who busts.
    """
    if_they_bust = [
        _even_chance(mine, tuple(sorted(filter(None, (*others[:index], lives - 1, *others[index + 1 :])))))
        for index, lives in enumerate(others)
    ]
    return survival * sum(if_they_bust) / len(others) + (1 - survival) * _even_chance(mine - 1, others)


@cache
def _even_chance(mine: int, others: tuple[int, ...]) -> float:
    """Return the chance of winning with these lives, if everyone is equally likely to lose each round."""
    if not mine or not others:
        return float(bool(mine))
    return _blend(mine, others, len(others) / (len(others) + 1))


class Decision(NamedTuple):
    """Holds one turn: what the player saw, the card that they played, and the coach's ranking."""

    view: View
    played: Card
    ranking: Ranking

    @property
    def loss(self) -> float:
        """Return the survival chance given up, compared with the best card. It is 0 if no card is safe."""
        return self.ranking.loss(self.played)

    @property
    def lesson(self) -> Lesson | None:
        """Return the lesson that explains the mistake, or `None` if this is no mistake or no lesson fits."""
        return lesson_for(self.view, self.ranking.best, self.played) if self.loss >= MISTAKE else None

    def win_chance(self, card: Card) -> float:
        """Return the chance of winning the game after playing `card` on this turn."""
        return win_chance(self.view, self.ranking.chances[card])


class Review(NamedTuple):
    """Holds the coach's judgement of every turn that one seat played in a game."""

    decisions: list[Decision]
    even_share: float
    """This is the chance of winning at the start: 1 divided by the number of seats."""
    won: bool

    @property
    def mistakes(self) -> list[Decision]:
        """Return the decisions that count as mistakes, with the costliest first."""
        found = [decision for decision in self.decisions if decision.loss >= MISTAKE]
        return sorted(found, key=lambda decision: decision.loss, reverse=True)

    @property
    def swing(self) -> list[float]:
        """Return the chance of winning the game at the start, after each decision, and at the end."""
        return [self.even_share, *(each.win_chance(each.played) for each in self.decisions), float(self.won)]

    @property
    def play(self) -> float:
        """Return how much the mistakes changed the chance of winning, which is 0 or less."""
        return sum(
            each.win_chance(each.played) - each.win_chance(each.ranking.best) for each in self.mistakes
        )

    @property
    def luck(self) -> float:
        """Return the part of the result that mistakes do not explain: the cards, and the others' play."""
        return self.won - self.even_share - self.play


def review(record: Record, seat: int) -> Review:
    """Judge each of the seat's turns in a record, except those that a bot played in the person's place."""
    decisions = [
        Decision(view, card, rank(view))
        for view, card in record.turns_of(seat)
        if view.move not in record.stand_in_moves
    ]
    return Review(decisions, 1 / len(record.seats), record.progress.winner == seat)


def mistakes_by_move(record: Record) -> dict[int, Decision]:
    """Return the people's mistakes, keyed by move and in the order of play.

    In a game of bots alone, return every seat's mistakes.
    """
    seats = record.people or range(len(record.seats))
    found = {each.view.move: each for seat in seats for each in review(record, seat).mistakes}
    return dict(sorted(found.items()))


LETTERS = "ABCDE"


@dataclass
class Mistake:
    """A `Mistake` is a decision that a review lists under a letter, with the sentences that describe it."""

    letter: str
    decision: Decision
    answered: bool = False
    """This is true once the player has retried or asked for the answer, which reveals the better card."""

    @property
    def where(self) -> str:
        """Return a sentence that gives the round and the total at which the mistake was made."""
        view = self.decision.view
        if view.plays_owed == 2:
            return _("Round {round}, at {total}, with two to play.").format(
                round=view.round, total=view.total
            )
        return _("Round {round}, at {total}.").format(round=view.round, total=view.total)

    @property
    def played(self) -> str:
        """Return a sentence that names the card that was played."""
        return _("You played the {card}.").format(card=card_name(self.decision.played))

    @property
    def teaching(self) -> str:
        """Return why another card was better, or an invitation to find that card if it is still hidden."""
        if not self.answered:
            return _("Another card was better. Can you find it?")
        return lesson_in(self.decision) or comparison(self.decision)


class Debrief:
    """A `Debrief` prepares one person's `Review` for a front end to show.

    Its `mistakes` are the costliest few, in the order that they were made.
    """

    def __init__(self, record: Record, seat: int) -> None:
        self.review = review(record, seat)
        costliest = sorted(self.review.mistakes[: len(LETTERS)], key=lambda each: each.view.move)
        self.mistakes = [Mistake(letter, each) for letter, each in zip(LETTERS, costliest, strict=False)]
        name = seat_names(record.seats, record.own_seats)[seat]
        self.title = _("Review for {name}").format(name=name) if len(record.own_seats) > 1 else _("Review")

    @property
    def luck(self) -> str:
        """Return a sentence on how much of the result was luck, and how much was the player's choices."""
        return _luck(self.review)

    @property
    def count(self) -> str:
        """Return the heading of the list, which says how many mistakes there were."""
        count, listed = len(self.review.mistakes), len(self.mistakes)
        if not count:
            return _("No mistakes: every choice was as good as the coach's, or close.")
        if count > listed:
            return _("{listed} of {count} mistakes").format(listed=listed, count=count)
        return count_of_mistakes(count)

    @property
    def habit(self) -> str:
        """Return a sentence on the listed lesson that came up most, or "" if none came up twice.

        The sentence names the lesson only once one of its mistakes is answered, so it gives nothing away.
        """
        listed = {each.decision.lesson for each in self.mistakes}
        lessons = (each.lesson for each in self.review.mistakes)
        for lesson, count in Counter(each for each in lessons if each and each in listed).most_common(1):
            if count > 1:
                cases = [each for each in self.mistakes if each.decision.lesson is lesson]
                words = _("One lesson came up {count} times, as in {letters}.")
                if any(each.answered for each in cases):
                    words = _('"{lesson}" came up {count} times, as in {letters}.')
                letters = ", ".join(each.letter for each in cases)
                return words.format(lesson=lesson_title(lesson), count=count, letters=letters)
        return ""


def lesson_in(decision: Decision) -> str:
    """Return the sentence of this decision's lesson, or "" if no lesson applies."""
    return lesson_sentence(decision.lesson, decision.view.rules) if decision.lesson else ""


def comparison(decision: Decision) -> str:
    """Return a sentence that compares the survival chances of the best card and the played card."""
    _view, played, ranking = decision
    return _("The {best} gave {better} to survive, the {played} only {chance}.").format(
        best=card_name(ranking.best),
        better=percent(ranking.chances[ranking.best]),
        played=card_name(played),
        chance=percent(ranking.chances[played]),
    )


def _luck(review: Review) -> str:
    """Return a sentence on how much of the result was luck, and how much was the player's choices.

    The mistakes count as costly once they have lost more than half of the starting chance of winning.
    """
    costly = review.play < -review.even_share / 2
    if review.won and costly:
        return _("You won, but you needed a lot of luck.")
    if review.won and review.mistakes:
        return _("You won with some luck, and could have chosen better.")
    if review.won:
        return _("You won with good choices and some luck.")
    if review.luck >= 0:
        return _("Luck was not against you: better choices could have won this.")
    if costly:
        return _("You lost partly by bad luck, and partly by your choices.")
    if review.mistakes:
        return _("You lost mostly by bad luck, and only a little by your choices.")
    return _("You chose well, and lost by bad luck.")


class Retry:
    """A `Retry` is a `Link` to an unsaved game that starts at the turn of a mistake.

    It also tracks whether the player loses the round this time.
    """

    def __init__(self, games: Games, record: Record, mistake: Mistake) -> None:
        self.mistake, self._view = mistake, mistake.decision.view
        self._link = games.retry(record, self._view)
        self.welcome = self._link.welcome
        later = islice(record.replay(), self._view.move + 1, None)
        self._lost_then = self._loses(chain.from_iterable(events for _game, events in later))
        self._lost_now = False

    @property
    def latest_move(self) -> int:
        return self._link.latest_move

    async def receive(self) -> Update:
        update = await self._link.receive()
        if isinstance(update, Happened) and update.move > self._view.move:
            self._lost_now |= self._loses(update.events)
        return update

    def send(self, command: Command) -> None:
        self._link.send(command)

    def save(self) -> bool:
        return self._link.save()

    def close(self) -> None:
        self._link.close()

    def choice(self, context: TurnContext) -> CardChoice:
        """Return a `RetryChoice` for the turn of the mistake, and an ordinary `CardChoice` for any other."""
        return (
            RetryChoice(self.mistake, context)
            if context.view.move == self._view.move
            else CardChoice(context)
        )

    @property
    def outcome(self) -> str:
        """Return a sentence that compares how the round ended this time with the real game."""
        if self._lost_now and self._lost_then:
            return _("You lost this round, as in the real game.")
        if self._lost_now:
            return _("You lost this round, but in the real game you survived it.")
        if self._lost_then:
            return _("You survived! In the real game you lost this round.")
        return _("You survived this round, as in the real game.")

    def _loses(self, events: Iterable[Event]) -> bool:
        """Return whether the player busts or gets stuck in these events, before the round ends."""
        this_round = takewhile(lambda event: not isinstance(event, RoundEnded), events)
        return any(isinstance(each, Busted | Stuck) and each.seat == self._view.seat for each in this_round)


class RetryChoice(CardChoice):
    """A `RetryChoice` gives the coach's verdict on a picked card, and plays it only if it is picked again."""

    def __init__(self, mistake: Mistake, context: TurnContext) -> None:
        super().__init__(context._replace(sums=False))
        self._mistake = mistake
        self._tried: int | None = None
        words = _("Your turn again. Last time you chose the {card}. Can you do better?")
        self.remark = PromptText(words.format(card=card_name(mistake.decision.played)), Tone.INVITING)

    def hint(self) -> Ranking | None:
        """Give a hint, but only after the player has tried a card."""
        if self._tried is None:
            self.remark = PromptText(_("Try a card first. Then the coach will tell."), Tone.ADVICE)
            return None
        return super().hint()

    def pick(self, slot: int) -> bool:
        card, ranking = self.view.hand[slot], self._mistake.decision.ranking
        if card not in self.view.legal:
            return super().pick(slot)
        if slot == self._tried:
            return True
        self._tried, self._mistake.answered = slot, True
        if (loss := ranking.loss(card)) >= MISTAKE:
            words, tone = _("There is a better card. Try another, or {key} again to play on."), Tone.WARNING
        elif loss:
            words, tone = _("Good: nearly the coach's choice. Press {key} again to play on."), Tone.ADVICE
        else:
            words, tone = _("Yes! The coach's choice too. Press {key} again to play on."), Tone.ADVICE
        self.remark = PromptText(words.format(key=self.context.keys.cards[slot]), tone)
        if loss < MISTAKE:
            self.ranking = ranking
        return False
