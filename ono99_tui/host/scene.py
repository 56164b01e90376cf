"""Builds the table as one link sees it, from events alone."""

from collections.abc import Iterable
from typing import NamedTuple, Self, TypeVar

from ono99_tui.engine import events
from ono99_tui.engine.cards import HAND_SIZE, NINETY_NINE, NUMBERS, Card, Cards
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.turn import Turn, next_seat
from ono99_tui.engine.view import View

SeenHand = tuple[Card | None, ...]
"""A `SeenHand` is a hand as one link sees it, with `None` for each card that lies face down."""

T = TypeVar("T")


class LastPlay(NamedTuple):
    """Holds a seat's latest card, and the total that it made."""

    card: Card
    total: int


class Scene(NamedTuple):
    """Holds the table as one link sees it. It is immutable, and `after` returns the next scene.

    The game runs ahead of the animation, so the screen advances a scene of its own.
    """

    rules: Rules
    tokens: tuple[int, ...]
    hands: tuple[SeenHand, ...]
    last_plays: tuple[LastPlay | None, ...]
    round: int = 0
    total: int = 0
    total_before: int = 0
    turn: Turn = Turn(0)
    in_play: bool = False
    """This says whether cards are being played. It is false during the deal, and once the round has ended."""
    plays: tuple[tuple[int, Card], ...] = ()
    discards: Cards = ()
    move: int = 0
    draw_count: int = 0
    gap: tuple[int, int] | None = None
    """This is the seat and slot of a card that was played and has not been replaced yet."""
    loser: int | None = None
    """This is the seat that busted, or that last had no card to play."""
    out: tuple[int, ...] = ()
    """These seats are out, in the order in which they went out."""
    out_rounds: tuple[int, ...] = ()
    """This has the round in which each seat of `out` went out."""
    winner: int | None = None
    showdown: bool = False
    """This says whether the round has ended, and every hand lies face up."""
    standoff: int = 0
    """This counts the plays in a row that left the total on the limit, after the one that reached it."""

    @classmethod
    def empty(cls, rules: Rules, players: int) -> Self:
        """Return the table before the first deal."""
        return cls(rules, tuple(map(rules.tokens_of, range(players))), ((),) * players, (None,) * players)

    @classmethod
    def at_the_end_of(cls, record: Record) -> "Scene":
        """Return the table after the record's last play, with no card hidden."""
        happened = (event for _game, each in record.replay() for event in each)
        return cls.empty(record.rules, len(record.seats)).after_all(happened)

    @property
    def players(self) -> int:
        return len(self.tokens)

    @property
    def players_left(self) -> int:
        return self.players - len(self.out)

    @property
    def top_card(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def next_up(self) -> int:
        """Return the seat after the one whose turn it is, in the current direction."""
        return next_seat(self.turn.seat, self.turn.direction, self.players, self.out)

    @property
    def standings(self) -> tuple[int, ...]:
        """Return the seats from first place to last. The order is final once the game is over."""
        return tuple(seat for seat in range(self.players) if seat not in self.out) + self.out[::-1]

    @property
    def specials_gone(self) -> list[tuple[Card, int, int]]:
        """Return each special card, with how many of it are on the discard pile and how many the deck has."""
        specials = [card for card in Card if card not in NUMBERS and card in self.rules.deck]
        return [(card, self.discards.count(card), self.rules.deck.count(card)) for card in specials]

    def on_last_chance(self, seat: int) -> bool:
        """Return whether a seat has lost all of its tokens, and is not out yet."""
        return bool(self.rules.tokens_of(seat)) and not self.tokens[seat] and seat not in self.out

    def pockets_held(self, seat: int) -> Cards:
        """Return the pocket cards that everyone knows this seat to hold."""
        return self.rules.pockets_held(seat, self.plays) if self.hands[seat] and not self.showdown else ()

    def view(self, seat: int) -> View:
        """Return the same view that the host has of this seat, whose cards must lie face up in this scene."""
        hand = tuple(filter(None, self.hands[seat]))
        return View(
            rules=self.rules,
            seat=seat,
            round=self.round,
            hand=hand,
            legal=self.rules.legal(hand, self.total) if self.in_play and seat == self.turn.seat else (),
            total=self.total,
            tokens=self.tokens,
            out=frozenset(self.out),
            plays=self.plays,
            discards=self.discards,
            draw_count=self.draw_count,
            turn=self.turn,
            move=self.move,
        )

    def after_all(self, happened: Iterable[Event]) -> "Scene":
        """Return the scene after all of these events."""
        # `after` copies the round's plays at each play, so in a long round they are set aside until the end.
        scene = self
        earlier: list[tuple[int, Card]] = []
        for event in happened:
            if isinstance(event, events.RoundStarted):
                earlier.clear()
            elif len(scene.plays) > 100:
                earlier += scene.plays
                scene = scene._replace(plays=())
            scene = scene.after(event)
        return scene._replace(plays=(*earlier, *scene.plays)) if earlier else scene

    def after(self, event: Event) -> "Scene":
        """Return the scene after this event."""
        match event:
            case events.RoundStarted(number, _, draw_count):
                return Scene.empty(self.rules, self.players)._replace(
                    tokens=self.tokens,
                    out=self.out,
                    out_rounds=self.out_rounds,
                    move=self.move,
                    round=number,
                    draw_count=draw_count,
                )
            case events.Dealt(seat, hand):
                return self._replace(hands=_with(self.hands, seat, hand))
            case Turn():
                return self._replace(turn=event, in_play=True)
            case events.Played(seat, slot, card, total):
                return self._laid(seat, (card,), total)._replace(gap=(seat, slot))
            case events.Charmed():
                return self
            case events.Swapped(seat):
                face_down = _with(self.hands, seat, (None,) * HAND_SIZE)
                return self._laid(seat, (NINETY_NINE,) * HAND_SIZE, self.total)._replace(hands=face_down)
            case events.Reshuffled(draw_count):
                return self._replace(draw_count=draw_count, discards=self.discards[-1:])
            case events.Drew(seat, slot, drawn):
                hands = _with(self.hands, seat, _with(self.hands[seat], slot, drawn))
                return self._replace(hands=hands, gap=None, draw_count=self.draw_count - 1)
            case events.Busted(seat) | events.Stuck(seat):
                return self._replace(loser=seat, in_play=False)
            case events.TokenLost(seat, left):
                return self._replace(tokens=_with(self.tokens, seat, left))
            case events.WentOut(seat):
                return self._replace(out=(*self.out, seat), out_rounds=(*self.out_rounds, self.round))
            case events.RoundEnded(face_up):
                return self._replace(hands=self._with_gap_filled(face_up), showdown=True)
            case events.Won(seat):
                return self._replace(winner=seat)

    def _laid(self, seat: int, cards: Cards, total: int) -> "Scene":
        """Return the scene after a seat has put these cards on the discard pile."""
        return self._replace(
            total=total,
            total_before=self.total,
            standoff=self.standoff + 1 if total == self.total == self.rules.limit else 0,
            plays=(*self.plays, (seat, cards[0])),
            discards=self.discards + cards,
            move=self.move + 1,
            last_plays=_with(self.last_plays, seat, LastPlay(cards[0], total)),
        )

    def _with_gap_filled(self, hands: tuple[Cards, ...]) -> tuple[SeenHand, ...]:
        """Return the hands with the busting card back in its slot, so that the other cards do not shift."""
        if self.gap is None:
            return hands
        seat, slot = self.gap
        hand: SeenHand = (*hands[seat][:slot], self.top_card, *hands[seat][slot:])
        return _with(hands, seat, hand)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
