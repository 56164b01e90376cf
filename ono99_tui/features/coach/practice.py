"""Lets a person practise a lesson, one position after another."""

from collections.abc import Sequence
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


class LessonPosition(NamedTuple):
    record: Record
    """A game that stops at the turn of its one person."""
    answers: frozenset[Card]
    """The best card, and any other in the hand that does exactly the same."""
    lookalike: bool
    """It looks like the lesson, but here the lesson's card is wrong."""


def positions(lesson: Lesson) -> list[LessonPosition]:
    found = []
    for line in lines_of(lesson):
        _lesson, kind, players, deal, best, _lead, *slots = line.split()
        record = opening(int(players), int(deal), "".join(slots))
        found.append(LessonPosition(record, alike(record.game().view(0), Card(best)), kind == "lookalike"))
    return found


def lines_of(lesson: Lesson) -> list[str]:
    """One for each position, so they can be counted without dealing any."""
    return [line for line in FILE.read_text(encoding="ascii").splitlines() if line.startswith(f"{lesson} ")]


def opening(players: int, deal: int, slots: str) -> Record:
    """A standard game, in which each digit of `slots` is a play: the place of its card in the hand."""
    others = (Seat(CHARACTERS[bot].name, bot) for bot in newcomers(DEFAULT_LEVEL, players - 1))
    now = datetime.now(UTC).replace(microsecond=0)
    record = Record(STANDARD, (Seat(""), *others), deal, now, kind=PRACTICE)
    game, plays = record.game(), []
    for slot in map(int, slots):
        plays.append(play := Play(game.turn.seat, game.hands[game.turn.seat][slot], slot))
        game.play(game.move, play.card, slot)
    return replace(record, dealer=game.dealer, shuffles=tuple(game.shuffler.shuffles), plays=tuple(plays))


MIXED_RUN = "mixed"
_MIXED_LENGTH, _OWN_MISTAKES, _RECENT_GAMES = 10, 5, 10


class Chapter(NamedTuple):
    """A lesson, or the mixed run, as it stands in someone's list."""

    id: str
    title: str
    sentence: str
    length: int
    best: int

    @property
    def pass_mark(self) -> int:
        return ceil(self.length * 3 / 4)

    @property
    def passed(self) -> bool:
        return self.best >= self.pass_mark


class Exercise(NamedTuple):
    record: Record
    view: View
    answers: frozenset[Card]
    lookalike: bool = False
    own: bool = False


def chapters(scores: Scores) -> list[Chapter]:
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
    return next((chapter for chapter in listed if not chapter.passed), listed[-1])


class Practice:
    """One person going through one chapter."""

    def __init__(
        self, person: Person, chapter: Chapter, exercises: Sequence[Exercise], database: Database
    ) -> None:
        self.person, self.chapter, self._exercises, self._database = person, chapter, exercises, database
        self._done = self._right = 0

    @property
    def exercise(self) -> Exercise | None:
        return self._exercises[self._done] if self._done < len(self._exercises) else None

    @property
    def label(self) -> str:
        words = _("{number} of {count}").format(number=self._done + 1, count=len(self._exercises))
        return f"{self.chapter.title}, {words}"

    @property
    def result(self) -> str:
        score = _("{right} of {count} right at the first try.").format(right=self._right, count=self._done)
        if self._right >= self.chapter.pass_mark:
            return f"{score} {_('Well done!')}"
        return f"{score} {_('Go through it again: {count} will pass.').format(count=self.chapter.pass_mark)}"

    def solved(self, *, at_first_try: bool) -> None:
        self._done += 1
        self._right += at_first_try
        note_score(self._database, self.person.id, self.chapter.id, self._right)


async def start_run(player: Person, chapter: Chapter, session: Session) -> Practice:
    notices = session.notices
    if chapter.id != MIXED_RUN:
        return Practice(player, chapter, _exercises(Lesson(chapter.id)), session.database)
    rng, games = Random(), await session.history()
    id = session.people.get(player.id).id
    theirs = [(game, person) for game in games if (person := game.index_of(id)) is not None]
    seats = [
        (notices.or_report(session.games.record_of(game)), person) for game, person in theirs[-_RECENT_GAMES:]
    ]
    mistakes = await in_thread(
        lambda: [
            each for record, person in seats if record for each in _mistakes(record, record.own_seats[person])
        ]
    )
    own = rng.sample(mistakes, min(len(mistakes), _OWN_MISTAKES))
    # One lesson's position can be another's lookalike.
    pool = {each.record.seed: each for each in chain(*map(_exercises, Lesson))}
    mixed = own + rng.sample(list(pool.values()), _MIXED_LENGTH - len(own))
    return Practice(player, chapter, rng.sample(mixed, len(mixed)), session.database)


def _exercises(lesson: Lesson) -> list[Exercise]:
    return [
        Exercise(record, record.game().view(0), answers, lookalike)
        for record, answers, lookalike in positions(lesson)
    ]


def _mistakes(record: Record, seat: int) -> list[Exercise]:
    return [
        Exercise(
            record, view, frozenset(card for card in view.safe if ranking.loss(card) < MISTAKE), own=True
        )
        for view, _played, ranking in review(record, seat).mistakes[:3]
    ]


class ExerciseChoice(CardChoice):
    """Rejects wrong cards. The right card is explained first, and the next pick moves on."""

    def __init__(self, run: Practice, context: TurnContext) -> None:
        super().__init__(context._replace(sums=False))
        assert run.exercise, "the run is over"
        self._run, self._exercise = run, run.exercise
        self._first_try = True
        if self._exercise.own:
            self.lesson = _("This is from one of your own games.")
        elif run.chapter.id != MIXED_RUN:
            self.lesson = run.chapter.sentence
        owed = _("You must play two cards.") + " " if self.view.plays_owed == 2 else ""
        self.remark = PromptText(f"{_('Your turn.')} {owed}{_('Which card is best?')}", Tone.INVITING)

    @property
    def last_resort(self) -> int | None:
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
        self._run.solved(at_first_try=self._first_try)
        ranking = super().hint()
        self.lesson = self.remark.words if ranking and ranking.best in self._exercise.answers else ""
        self.wanted, self.ranking = card, None
        self.remark = PromptText(_("Right! Press Enter to go on."), Tone.INVITING)
        return False

    def _why_not(self, card: Card) -> str:
        if card not in self.view.safe:
            return self.context.narrator.explain(self.view, card)
        if self._exercise.lookalike and self._run.chapter.id != MIXED_RUN:
            return _("A trap! The tip does not work here.")
        return _("There is a better card.")
