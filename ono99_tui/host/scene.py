"""The table as a link sees it, built from events alone."""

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
"""`None` is a card that lies face down."""

T = TypeVar("T")


class LastPlay(NamedTuple):
    card: Card
    total: int


class Scene(NamedTuple):
    """What to draw. The game runs ahead of the animation, so the screen advances a scene of its own."""

    rules: Rules
    tokens: tuple[int, ...]
    hands: tuple[SeenHand, ...]
    last_plays: tuple[LastPlay | None, ...]
    round: int = 0
    total: int = 0
    total_before: int = 0
    turn: Turn = Turn(0)
    in_play: bool = False
    """False during the deal, and once the round has ended."""
    plays: tuple[tuple[int, Card], ...] = ()
    discards: Cards = ()
    move: int = 0
    draw_count: int = 0
    gap: tuple[int, int] | None = None
    """The seat and slot of a card that was played and has not been replaced yet."""
    loser: int | None = None
    """Who busted, or who last had no card to play."""
    out: tuple[int, ...] = ()
    """In the order that they went out."""
    out_rounds: tuple[int, ...] = ()
    winner: int | None = None
    showdown: bool = False
    """Whether the round has ended, and every hand lies face up."""
    standoff: int = 0
    """How many plays in a row have left the total on the limit, after the one that took it there."""

    @classmethod
    def empty(cls, rules: Rules, players: int) -> Self:
        return cls(rules, tuple(map(rules.tokens_of, range(players))), ((),) * players, (None,) * players)

    @classmethod
    def at_the_end_of(cls, record: Record) -> "Scene":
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
        return next_seat(self.turn.seat, self.turn.direction, self.players, self.out)

    @property
    def standings(self) -> tuple[int, ...]:
        """The seats from first to last, once the game is over."""
        return tuple(seat for seat in range(self.players) if seat not in self.out) + self.out[::-1]

    @property
    def specials_gone(self) -> list[tuple[Card, int, int]]:
        """Each special card, how many of it lie on the discard pile, and how many there are."""
        specials = [card for card in Card if card not in NUMBERS and card in self.rules.deck]
        return [(card, self.discards.count(card), self.rules.deck.count(card)) for card in specials]

    def on_last_chance(self, seat: int) -> bool:
        return bool(self.rules.tokens_of(seat)) and not self.tokens[seat] and seat not in self.out

    def pockets_held(self, seat: int) -> Cards:
        """The pocket cards that everyone knows this seat to hold."""
        return self.rules.pockets_held(seat, self.plays) if self.hands[seat] and not self.showdown else ()

    def view(self, seat: int) -> View:
        """The same view that the host has of a seat whose cards lie face up here."""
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
        """The busting card goes back in its slot, so that the cards beside it do not shift."""
        if self.gap is None:
            return hands
        seat, slot = self.gap
        hand: SeenHand = (*hands[seat][:slot], self.top_card, *hands[seat][slot:])
        return _with(hands, seat, hand)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
