"""What the characters say, and when. It depends only on public events, so it reveals no cards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ono99_tui.engine import Card, events
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.events import Event
from ono99_tui.engine.seats import Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.frontend.rivalry import STRANGER, Rivalry
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.scene import Scene
from ono99_tui.text import translate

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


class Said(NamedTuple):
    seat: int
    words: str

    @property
    def quoted(self) -> str:
        return f'"{self.words}"'

    def line(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]}: {self.quoted}"


class Banter(NamedTuple):
    """The remarks of one game. They are computed from the events, so a continued game has them too."""

    said: tuple[tuple[int, str], ...] = ()
    """Each seat and occasion that has had its remark."""
    round: int = 0
    """The round of the last remark. A round has at most one remark, plus the winner's."""
    showing: Said | None = None
    """The remark on show. It stays until its speaker's next turn, or the next deal."""
    fresh: Said | None = None
    """The remark that the latest event caused, if any."""

    def after(
        self, event: Event, before: Scene, seats: Sequence[Seat], rivalry: Rivalry = STRANGER
    ) -> "Banter":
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
    """Each game together moves a character on to its next remarks, so two in a row have none alike."""
    remarks, meetings, score = CHARACTERS[bot].remarks, rivalry.meetings.get(bot, 0), rivalry.score(bot)
    if occasion == "bust" and meetings % 2 and score.wins > score.losses:
        return remarks.bust_again
    choices = remarks.at_the_seat[occasion]
    return choices[meetings % len(choices)]


def _prompted(event: Event, before: Scene, seats: Sequence[Seat]) -> Iterator[tuple[int, str]]:
    """Who could speak now, and on what occasion, best first."""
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
