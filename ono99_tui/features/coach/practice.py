"""Lets a person practise a lesson, one position after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

from ono99_tui.app.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.app.features import Ranking
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CHARACTERS, DEFAULT_LEVEL, newcomers
from ono99_tui.engine import Card, View
from ono99_tui.engine.record import PRACTICE, Play, Record, Seat
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.coach.hints import MISTAKE, Lesson, alike, lesson_sentence, lesson_title
from ono99_tui.features.coach.review import review
from ono99_tui.features.coach.scores import Scores, note_score
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person

FILE = Path(__file__).with_name("positions.txt")


class Exercise(NamedTuple):
    """An `Exercise` is one position to practise on, with the cards that count as right."""

    record: Record
    view: View
    answers: frozenset[Card]
    lookalike: bool = False
    """This is true if the position looks like the lesson, but the lesson's card is wrong here."""
    own: bool = False
    """This is true if the position is a mistake from one of the player's own games."""


def positions(lesson: Lesson) -> list[Exercise]:
    """Return the lesson's positions, each dealt and played up to the person's turn."""
    found = []
    for line in lines_of(lesson):
        _lesson, kind, players, deal, best, _lead, *slots = line.split()
        record = opening(int(players), int(deal), "".join(slots))
        view = record.game().view(0)
        found.append(Exercise(record, view, alike(view, Card(best)), kind == "lookalike"))
    return found


def lines_of(lesson: Lesson) -> list[str]:
    """Return the lesson's lines in `positions.txt`.

    Each line is one position, so the positions can be counted without dealing any.
    """
    return [line for line in FILE.read_text(encoding="ascii").splitlines() if line.startswith(f"{lesson} ")]


def opening(players: int, deal: int, slots: str) -> Record:
    """Return the record of a standard game from that deal number, after the plays in `slots`.

    Each digit of `slots` is one play, and gives the index of its card in the hand. The person has seat 0.
    """
    others = (Seat(CHARACTERS[bot].name, bot) for bot in newcomers(DEFAULT_LEVEL, players - 1))
    now = datetime.now(UTC).replace(microsecond=0)
    record = Record(STANDARD, (Seat(""), *others), deal, now, kind=PRACTICE)
    game, plays = record.game(), []
    for slot in map(int, slots):
        plays.append(play := Play(game.turn.seat, game.hands[game.turn.seat][slot], slot))
        game.play(game.move, play.card, slot)
    return replace(record, dealer=game.dealer, shuffles=tuple(game.shuffler.shuffles), plays=tuple(plays))


MIXED_RUN = "mixed"
"""This is the id of the last chapter, which mixes all lessons with the player's own mistakes."""
_MIXED_LENGTH, _OWN_MISTAKES, _RECENT_GAMES = 10, 5, 10


class Chapter(NamedTuple):
    """A `Chapter` is one row in a person's list of lessons: a lesson or the mixed run, with their score."""

    id: str
    title: str
    sentence: str
    length: int
    """This is the number of positions in the chapter."""
    best: int
    """This is the most positions that the person got right at the first try, in one drill."""

    @property
    def pass_mark(self) -> int:
        """Return how many positions must be right at the first try to pass the chapter."""
        return ceil(self.length * 3 / 4)

    @property
    def passed(self) -> bool:
        return self.best >= self.pass_mark


def chapters(scores: Scores) -> list[Chapter]:
    """Return a chapter for each lesson and then the mixed run, each with its best score from `scores`."""
    listed = [
        (str(each), lesson_title(each), lesson_sentence(each, STANDARD), len(lines_of(each)))
        for each in Lesson
    ]
    listed.append(
        (
            MIXED_RUN,
            _("Mixed run"),
            _("A bit of everything, and mistakes from your own games."),
            _MIXED_LENGTH,
        )
    )
    return [
        Chapter(id, title, words, length, min(scores.get(id, 0), length))
        for id, title, words, length in listed
    ]


def next_chapter(listed: Sequence[Chapter]) -> Chapter:
    """Return the first chapter that is not passed yet, or the last one if all are passed."""
    return next((chapter for chapter in listed if not chapter.passed), listed[-1])


class Drill:
    """A `Drill` takes one person through the exercises of one chapter, and keeps their score."""

    def __init__(
        self, person: Person, chapter: Chapter, exercises: Sequence[Exercise], database: Database
    ) -> None:
        self.person, self.chapter, self._exercises, self._database = person, chapter, exercises, database
        self._done = self._right = 0

    @property
    def exercise(self) -> Exercise | None:
        """Return the current exercise, or `None` once all are done."""
        return self._exercises[self._done] if self._done < len(self._exercises) else None

    @property
    def label(self) -> str:
        """Return the chapter's title with the number of the current exercise."""
        words = _("{number} of {count}").format(number=self._done + 1, count=len(self._exercises))
        return f"{self.chapter.title}, {words}"

    @property
    def result(self) -> str:
        """Return sentences that give the score, and say whether it is enough to pass."""
        score = _("{right} of {count} right at the first try.").format(right=self._right, count=self._done)
        if self._right >= self.chapter.pass_mark:
            return f"{score} {_('Well done!')}"
        return f"{score} {_('Go through it again: {count} will pass.').format(count=self.chapter.pass_mark)}"

    def solved(self, *, at_first_try: bool) -> None:
        """Move on to the next exercise, and store the score so far if it is the person's best."""
        self._done += 1
        self._right += at_first_try
        note_score(self._database, self.person.id, self.chapter.id, self._right)


async def start_drill(player: Person, chapter: Chapter, session: Session) -> Drill:
    """Start practising a chapter.

    The mixed run takes up to half of its exercises from mistakes in the player's recent games, and the rest
    at random from the lessons.
    """
    notices = session.notices
    if chapter.id != MIXED_RUN:
        return Drill(player, chapter, positions(Lesson(chapter.id)), session.database)
    rng, games = Random(), await session.history()
    id = session.people.get(player.id).id
    recent = [game for game in games if id in game.people][-_RECENT_GAMES:]
    records = [(notices.or_report(session.games.record_of(game)), game.people.index(id)) for game in recent]
    seats = [(record, record.own_seats[own_index]) for record, own_index in records if record]
    mistakes = await in_thread(lambda: [each for record, seat in seats for each in _mistakes(record, seat)])
    own = rng.sample(mistakes, min(len(mistakes), _OWN_MISTAKES))
    # One lesson's position can be another's lookalike, so the pool keeps each deal only once.
    pool = {each.record.seed: each for each in chain(*map(positions, Lesson))}
    mixed = own + rng.sample(list(pool.values()), _MIXED_LENGTH - len(own))
    return Drill(player, chapter, rng.sample(mixed, len(mixed)), session.database)


def _mistakes(record: Record, seat: int) -> list[Exercise]:
    """Return the seat's three costliest mistakes as exercises. Any safe card that is no mistake is right."""
    return [
        Exercise(
            record, view, frozenset(card for card in view.safe if ranking.loss(card) < MISTAKE), own=True
        )
        for view, _played, ranking in review(record, seat).mistakes[:3]
    ]


class ExerciseChoice(CardChoice):
    """An `ExerciseChoice` rejects wrong cards. It explains a right card, and the next pick then moves on."""

    def __init__(
        self, drill: Drill, context: TurnContext, solved: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(context._replace(sums=False))
        assert drill.exercise, "the drill is over"
        self._drill, self._exercise, self._solved = drill, drill.exercise, solved
        self._first_try = True
        if self._exercise.own:
            self.lesson = _("This is from one of your own games.")
        elif drill.chapter.id != MIXED_RUN:
            self.lesson = drill.chapter.sentence
        owed = _("You must play two cards.") + " " if self.view.plays_owed == 2 else ""
        self.remark = PromptText(f"{_('Your turn.')} {owed}{_('Which card is best?')}", Tone.INVITING)

    @property
    def last_resort(self) -> int | None:
        """Return the slot of the right card once it is found, so that Enter moves on."""
        return self.view.hand.index(self.wanted) if self.wanted else None

    def point_at(self, slot: int) -> None:
        if not self.wanted:
            super().point_at(slot)

    def hint(self) -> Ranking | None:
        self._first_try = False
        return None if self.wanted else super().hint()

    def pick(self, slot: int) -> bool:
        if self.wanted:
            return True
        card = self.view.hand[slot]
        if card not in self._exercise.answers:
            self._first_try = False
            self.remark = PromptText(f"{self._why_not(card)} {_('Try again.')}", Tone.WARNING)
            return False
        self._drill.solved(at_first_try=self._first_try)
        ranking = super().hint()
        self.lesson = self.remark.words if ranking and ranking.best in self._exercise.answers else ""
        self.wanted, self.ranking = card, None
        praise = _("Right! Press {key} to go on.").format(key=self.context.keys.confirm)
        self.remark = PromptText(praise, Tone.INVITING)
        self._solved()
        return False

    def _why_not(self, card: Card) -> str:
        if card not in self.view.safe:
            return self.context.narrator.explain(self.view, card)
        if self._exercise.lookalike and self._drill.chapter.id != MIXED_RUN:
            return _("A trap! The tip does not work here.")
        return _("There is a better card.")
