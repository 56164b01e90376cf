"""Chooses what the characters say during a game, and what is said at its end."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ono99_tui.app.choosing import stars_earned
from ono99_tui.app.scores import STRANGER, Rivalry, Score, rivalry_at
from ono99_tui.characters.cast import CAST, CHARACTERS, LEVELS, level_of, rung_of
from ono99_tui.engine import Card, events
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Record, Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _, translate
from ono99_tui.storage.summary import Summary, including, summarise
from ono99_tui.text.narrator import Narrator

_LOOKS_LIKE_ITS_HABIT: Mapping[str, Callable[[Card, Scene], bool]] = {
    "cast:pompom": lambda card, after: card not in NUMBERS and after.total_before < 80,
    "cast:quack": lambda card, after: card is Card.REVERSE,
    "cast:momo": lambda card, after: NUMBERS.get(card) in (1, 2, 3),
    "cast:kiki": lambda card, after: card is Card.DOUBLE,
    "cast:bruno": lambda card, after: card is Card.HOLD and after.total < 90,
    "cast:pixel": lambda card, after: card is Card.MINUS_TEN and after.total_before < 90,
    "cast:ziggy": lambda card, after: card is Card.NINETY_NINE and after.total_before < 90,
    "cast:tango": lambda card, after: card is Card.DOUBLE and after.total >= 80,
    "cast:rocco": lambda card, after: card in NUMBERS and after.total % 10 == 0,
    "cast:vesper": lambda card, after: NUMBERS.get(card) in (1, 2, 3),
    "cast:sultan": lambda card, after: NUMBERS.get(card) in (9, 10),
    "cast:orla": lambda card, after: card in NUMBERS and after.discards[-2:] == (card, card),
}
"""Each character has a test of whether a card, and the scene after it, fit that character's habit."""


class Said(NamedTuple):
    """A `Said` is one remark, with the seat of its speaker."""

    seat: int
    words: str

    @property
    def quoted(self) -> str:
        return f'"{self.words}"'

    def line(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]}: {self.quoted}"


class Banter(NamedTuple):
    """Holds the remarks of one game. They are computed from the events, so a continued game has them too."""

    said: tuple[tuple[int, str], ...] = ()
    """These are the pairs of a seat and an occasion that have had their remark."""
    round: int = 0
    """This is the round of the last remark. A round has at most one remark, plus the winner's."""
    showing: Said | None = None
    """This is the remark on show. It stays until its speaker's next turn, or the next deal."""
    fresh: Said | None = None
    """This is the remark that the latest event caused, if any."""

    def after(
        self, event: Event, before: Scene, seats: Sequence[Seat], rivalry: Rivalry = STRANGER
    ) -> "Banter":
        """Return the state after this event, with a new remark if the event prompts one."""
        if before.round != self.round or isinstance(event, events.Won):
            for seat, occasion in _prompted(event, before, seats):
                if (seat, occasion) not in self.said:
                    said = Said(seat, translate(_remark(str(seats[seat].bot), occasion, rivalry)))
                    return Banter((*self.said, (seat, occasion)), before.round, said, said)
        over = isinstance(event, events.RoundStarted) or (
            isinstance(event, Turn) and self.showing and self.showing.seat == event.seat != before.turn.seat
        )
        return Banter(self.said, self.round, None if over else self.showing)


def _remark(bot: str, occasion: str, rivalry: Rivalry) -> str:
    """Return a character's untranslated remark for an occasion.

    Each game together moves the character on to its next remarks, so two games in a row have none alike.
    """
    remarks, meetings, score = CHARACTERS[bot].remarks, rivalry.meetings.get(bot, 0), rivalry.score(bot)
    if occasion == "bust" and meetings % 2 and score.wins > score.losses:
        return remarks.bust_again
    choices = remarks.at_the_seat[occasion]
    return choices[meetings % len(choices)]


def _prompted(event: Event, before: Scene, seats: Sequence[Seat]) -> Iterator[tuple[int, str]]:
    """Yield each seat that could speak after this event, with the occasion. The best comes first."""
    cast = [number for number, seat in enumerate(seats) if seat.bot in CHARACTERS]
    # Only one move in three gets the minor remarks. It is not random, so that a replay matches.
    chatty = before.move % 3 == 0
    match event:
        case events.Played(seat, card=card, total=total) if seat in cast and not before.rules.busts(total):
            if _LOOKS_LIKE_ITS_HABIT[str(seats[seat].bot)](card, before.after(event)):
                yield seat, "habit"
            if chatty and before.total == before.rules.limit:
                yield seat, "escape"
        case Turn(seat, plays_owed=2) if chatty and seat in cast:
            yield seat, "doubled"
        case events.Busted(loser) | events.Stuck(loser):
            if loser in cast:
                yield loser, "bust"
            if chatty:
                yield from ((seat, "sympathy") for seat in cast if seat not in (loser, *before.out))
        case events.Won(seat) if seat in cast:
            yield seat, "win"


class Ending(NamedTuple):
    """Holds what is said at the end of a game. Any part may be empty."""

    beaten: int | None = None
    """This is the seat of the strongest character, if someone at this keyboard won."""
    feat: int = 0
    """This is the beaten character's rank by strength, from 1 to 12. It is 0 if none was beaten."""
    shout: str = ""
    """This word in capitals replaces the headline when the player has beaten a strong character."""
    cheer: str = ""
    last_word: Said | None = None
    score: str = ""
    stars: str = ""
    stand_ins: str = ""
    """This names the bots that failed or were missing, for which another bot played."""

    def lines(self, names: Sequence[str]) -> list[str]:
        said = self.last_word.line(names) if self.last_word else ""
        return [line for line in (self.cheer, said, self.score, self.stars, self.stand_ins) if line]


def _stand_ins(record: Record, narrator: Narrator) -> str:
    seats = {play.seat for move, play in enumerate(record.plays) if move in record.stand_in_moves}
    seats -= set(record.people)
    names = ", ".join(narrator.names[seat] for seat in sorted(seats))
    return _("A normal bot took over from {names}.").format(names=names) if seats else ""


def ending_of(
    record: Record, games: Sequence[Summary] = (), stars: Mapping[int, int] = {}, *, remarks: bool = False
) -> Ending:
    """Return what to say at the end of this game.

    `games` is the history, with or without this game. `stars` has each seat's stars from sums mode. A
    character gets the last word only with `remarks`.
    """
    narrator, this = Narrator(record.seats, record.own_seats), summarise("", record)
    ending = Ending(stars=stars_earned(stars, narrator), stand_ins=_stand_ins(record, narrator))
    characters = {seat.bot: number for number, seat in enumerate(record.seats) if seat.bot in CHARACTERS}
    if this.won and characters:
        bot = max(characters, key=CAST.index)
        shout, cheer = _praise(bot)
        names = {"winner": narrator.names[this.winning_seat], "name": narrator.names[characters[bot]]}
        if narrator.you is None:
            shout, cheer = "", _("{winner} beat {name}!")
        ending = ending._replace(
            beaten=characters[bot], feat=rung_of(bot), shout=shout, cheer=cheer.format(**names)
        )
    elif (bot := this.winning_bot) not in characters:
        return ending
    seat = ending.beaten if ending.beaten is not None else this.winning_seat
    rivalry = rivalry_at(record.seats, record.own_seats, including(games, this))
    score = Score() if this.practice or not this.even else rivalry.score(bot)
    words = _last_word(bot, rivalry.meetings[bot] - 1, score, lost=this.won)
    return ending._replace(
        last_word=Said(seat, words) if remarks else None,
        score=score.words(narrator.names[seat]) if any(score) else "",
    )


def _praise(bot: str) -> tuple[str, str]:
    """Return the shout and the cheer for beating this character."""
    if bot == CAST[-1]:
        return _("LEGEND!"), _("You beat {name}, the best of them all!")
    by_level = [
        ("", _("You beat {name}!")),
        ("", _("Well played! You beat {name}.")),
        (_("BRAVO!"), _("You beat {name}, and that is hard!")),
        (_("SUPERB!"), _("You beat {name}, a true expert!")),
    ]
    return by_level[LEVELS.index(str(level_of(bot)))]


def _last_word(bot: str, meetings: int, score: Score, *, lost: bool) -> str:
    """Return a character's closing remark. `lost` says whether the character lost.

    In every other game it speaks of the score, if someone leads. So no two games in a row end alike.
    """
    remarks, ahead = CHARACTERS[bot].remarks, score.losses > score.wins
    if meetings % 2 and score.wins != score.losses:
        if lost:
            message = remarks.lost_ahead if ahead else remarks.lost_behind
        else:
            message = remarks.won_ahead if ahead else remarks.won_behind
        return translate(message).format(mine=score.losses, yours=score.wins)
    usual = remarks.lost if lost else remarks.won
    return translate(usual[meetings % len(usual)])
