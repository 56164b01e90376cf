"""Holds the full state of a game, shuffles its cards, and applies each play."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, repeat, starmap
from random import Random
from typing import Self

from ono99_tui.engine.cards import HAND_SIZE, NINETY_NINE, NUMBERS, Card, Cards
from ono99_tui.engine.charms import Effect
from ono99_tui.engine.events import (
    Busted,
    Charmed,
    Dealt,
    Drew,
    Event,
    Played,
    Reshuffled,
    RoundEnded,
    RoundStarted,
    Stuck,
    Swapped,
    TokenLost,
    WentOut,
    Won,
)
from ono99_tui.engine.rules import Rules
from ono99_tui.engine.turn import CLOCKWISE, Turn, next_seat, turn_after
from ono99_tui.engine.view import View


class ShuffleError(ValueError):
    """Reports that a given shuffle does not hold the right cards, or does not deal a seat its pockets."""


class Shuffler:
    """Shuffles from a seed, and remembers each result for the record.

    Deals have a stream of their own, so a seed gives every round the same order of cards however
    the rounds before it went. Only `Random.random` is used: it is the one method that Python
    promises to keep the same.

    A `dealer` and `given` shuffles, from a record or a lesson, overrule the seed. The streams
    still advance, so a continued game gets the shuffles that it would have got anyway.
    """

    def __init__(self, seed: int | str, dealer: int | None = None, given: Sequence[Cards] = ()) -> None:
        self._deals = Random(f"deals {seed}")
        self._refills = Random(f"refills {seed}")
        self._dealer = dealer
        self._given = given
        self.shuffles: list[Cards] = []

    def dealer(self, players: int) -> int:
        """Return the seat of the first dealer."""
        drawn = int(self._deals.random() * players)
        return drawn if self._dealer is None else self._dealer

    def deal(self, deck: Cards, pockets: Sequence[Cards] = ()) -> Cards:
        """Return the deck shuffled for a new round, top card first.

        Hands are dealt from the top, and each entry of `pockets` is put at the start of one hand, in order.
        """
        dealt = self._shuffle(deck, self._deals, pockets)
        for hand, cards in enumerate(pockets):
            if Counter(cards) - Counter(dealt[hand * HAND_SIZE :][:HAND_SIZE]):
                raise ShuffleError(f"shuffle {len(self.shuffles)} does not deal a seat its pockets")
        return dealt

    def refill(self, discards: Cards) -> Cards:
        """Return the discards shuffled into a new draw pile, top card first."""
        return self._shuffle(discards, self._refills)

    def _shuffle(self, cards: Cards, stream: Random, pockets: Sequence[Cards] = ()) -> Cards:
        numbers = starmap(stream.random, repeat(()))
        # The key takes the next number for each card. A lambda would cost the engine 5% of its speed.
        mixed = sorted(_without(cards, pockets) if pockets else cards, key=partial(next, numbers))
        for hand, pocketed in enumerate(pockets):
            mixed[hand * HAND_SIZE : hand * HAND_SIZE] = pocketed
        shuffled = tuple(mixed)
        number = len(self.shuffles)
        if number < len(self._given):
            shuffled = self._given[number]
            if sorted(shuffled) != sorted(cards):
                raise ShuffleError(f"shuffle {number + 1} does not hold the right cards")
        self.shuffles.append(shuffled)
        return shuffled


def _without(cards: Cards, pockets: Sequence[Cards]) -> list[Card]:
    return list((Counter(cards) - Counter(chain(*pockets))).elements())


# This builds a named tuple in a third of the usual time. It is used only for the most frequent ones.
# Also for speed, `play` skips a call to `Rules` where one of its fields already gives the answer.
_build = tuple.__new__


class IllegalPlay(ValueError):
    """Reports that a play was refused, and that nothing changed. The message says why."""


class Game:
    """Holds a game's full state, hidden cards included. Bots and widgets get only a `View` of it.

    Most of what a view shows is kept in tuples, which views share instead of copying.
    """

    # These are set anew for each round.
    total: int
    turn: Turn
    plays: list[tuple[int, Card]]
    """These are the seat and card of each play in this round.

    It is a list because a round can be any length, and a tuple would be copied at every play of a replay.
    """
    hands: list[Cards]
    discards: Cards
    draw_pile: list[Card]

    def __init__(self, rules: Rules, players: int, shuffler: Shuffler) -> None:
        rules.check_players(players)
        self._set_up(rules, players, shuffler)
        self.dealer = shuffler.dealer(players)
        self.tokens = tuple(map(rules.tokens_of, range(players)))
        self.out: frozenset[int] = frozenset()
        self.round = 0
        self.move = 0
        self.opening = self._start_round(next_seat(self.dealer, CLOCKWISE, players, self.out))
        """These are the events of the first deal."""

    @classmethod
    def at(cls, view: View, hands: list[Cards], draw_pile: list[Card], shuffler: Shuffler) -> Self:
        """Return a game at the moment that a view shows, with these cards where it hides them."""
        game = cls.__new__(cls)
        game._set_up(view.rules, len(hands), shuffler)
        game.tokens, game.out, game.round, game.move = view.tokens, view.out, view.round, view.move
        game.total, game.turn, game.discards = view.total, view.turn, view.discards
        game.plays, game.hands, game.draw_pile = list(view.plays), hands, draw_pile
        return game

    def _set_up(self, rules: Rules, players: int, shuffler: Shuffler) -> None:
        self.rules, self.players, self.shuffler = rules, players, shuffler
        self._passes = tuple(map(rules.passes_for, range(players)))
        self.winner: int | None = None

    def view(self, seat: int) -> View:
        """Return all that this seat may know now."""
        rules, hand, turn = self.rules, self.hands[seat], self.turn
        legal: Cards = ()
        if seat == turn.seat and self.winner is None:
            legal = hand if rules.can_bust else rules.legal(hand, self.total)
        # fmt: off
        return _build(View, (
            rules, seat, self.round, hand, legal, self.total, self.tokens, self.out,
            tuple(self.plays), self.discards, len(self.draw_pile), turn, self.move,
        ))
        # fmt: on

    def play(self, move: int, card: Card | str, slot: int | None = None) -> list[Event]:
        """Play a card for the seat whose turn it is, and return the events that follow from it.

        `move` is the `View.move` that the play answers. `slot` tells equal cards apart.
        """
        rules, seat = self.rules, self.turn.seat
        hand = self.hands[seat]
        if slot is None and move == self.move and rules.can_bust and self.winner is None and card in hand:
            slot = hand.index(card)  # the fast path for a bot's play: any card that it holds is legal
        else:
            slot = self._check(move, hand, card, slot)
        card = hand[slot]  # a bot may have answered with the card's code
        effect = self._effect(seat, card) if rules.triggers else None
        self.move += 1
        self.plays.append((seat, card))

        events: list[Event]
        if rules.swaps_99s and rules.is_swap(hand):
            self.discards += hand
            events = [Swapped(seat)]
            for each in range(HAND_SIZE):
                self._draw(seat, each, events)
        else:
            self.total = total = effect.total if effect else rules.total_after(self.total, card)
            self.discards += (card,)
            events = [_build(Played, (seat, slot, card, total))]
            if effect:
                events += self._fire(seat, effect)
            if total > rules.limit:
                self.hands[seat] = hand[:slot] + hand[slot + 1 :]
                return events + self._bust(seat, card)
            self._draw(seat, slot, events)

        self.turn = turn_after(
            self.turn, effect.acts_as if effect else card, self.players, self.out, self._passes[seat]
        )
        if not rules.can_bust:
            events += self._put_out_the_stuck()
        if self.winner is None:
            events.append(self.turn)
        return events

    def _effect(self, seat: int, card: Card) -> Effect:
        return self.rules.effect(seat, self.total, self.plays[-1][1] if self.plays else None, card)

    def _fire(self, seat: int, effect: Effect) -> list[Event]:
        """Return an event for each charm that a seat's card has fired, and put a fetched card on top."""
        useless = {*NUMBERS, NINETY_NINE} if self.rules.has_dead_99 else NUMBERS
        if effect.fetches and (
            specials := [at for at, card in enumerate(self.draw_pile) if card not in useless]
        ):
            self.draw_pile.append(self.draw_pile.pop(specials[-1]))
        return [Charmed(self.rules.owner_of(charm, seat), charm) for charm in effect.fired]

    def _check(self, move: int, hand: Cards, card: Card | str, slot: int | None) -> int:
        """Return the slot that the card is played from, or raise `IllegalPlay` with the reason."""
        if self.winner is not None:
            raise IllegalPlay("the game is over")
        if move != self.move:
            raise IllegalPlay(f"the play answers move {move}, but the game is at move {self.move}")
        if card not in self.rules.legal(hand, self.total):
            if card not in hand:
                raise IllegalPlay(f"seat {self.turn.seat} holds no {card}")
            raise IllegalPlay(f"{card} would take the total from {self.total} past {self.rules.limit}")
        if slot is None:
            return hand.index(card)
        if not 0 <= slot < HAND_SIZE or hand[slot] != card:
            raise IllegalPlay(f"seat {self.turn.seat} holds no {card} in slot {slot}")
        return slot

    def _start_round(self, starter: int) -> list[Event]:
        self.round += 1
        self.total = 0
        self.turn = Turn(starter)
        self.plays = []
        self.discards = ()
        self.hands = [()] * self.players
        pockets = [kit.pockets for seat, kit in enumerate(self.rules.kits) if seat not in self.out]
        deck = self.shuffler.deal(self.rules.deck, pockets)
        deals: list[Event] = []
        for seat in range(self.players):
            if seat not in self.out:
                dealt = len(deals) * HAND_SIZE
                self.hands[seat] = deck[dealt : dealt + HAND_SIZE]
                deals.append(_build(Dealt, (seat, self.hands[seat])))
        self.draw_pile = list(deck[len(deals) * HAND_SIZE :][::-1])  # top last
        dealer = self.dealer if self.round == 1 else None
        return [RoundStarted(self.round, dealer, len(self.draw_pile)), *deals, self.turn]

    def _draw(self, seat: int, slot: int, events: list[Event]) -> None:
        """Draw a card into this slot, and append to `events`. An empty draw pile is refilled first."""
        if not self.draw_pile:
            self.draw_pile = list(reversed(self.shuffler.refill(self.discards[:-1])))
            self.discards = self.discards[-1:]
            events.append(Reshuffled(len(self.draw_pile)))
        hand = list(self.hands[seat])
        hand[slot] = card = self.draw_pile.pop()
        self.hands[seat] = tuple(hand)
        events.append(_build(Drew, (seat, slot, card)))

    def _bust(self, seat: int, card: Card) -> list[Event]:
        """Take a token from the seat, or put it out if it has none, and end the round."""
        events: list[Event] = [Busted(seat, card, self.total)]
        if self.tokens[seat]:
            self.tokens = (*self.tokens[:seat], self.tokens[seat] - 1, *self.tokens[seat + 1 :])
            events.append(TokenLost(seat, self.tokens[seat]))
            return events + self._end_round(starter=seat)
        self.out |= {seat}
        events.append(WentOut(seat))
        return events + self._end_round(starter=next_seat(seat, CLOCKWISE, self.players, self.out))

    def _put_out_the_stuck(self) -> list[Event]:
        """Put out each player in turn who has no legal card. This applies where busting is not allowed."""
        events: list[Event] = []
        while not self.rules.legal(self.hands[self.turn.seat], self.total):
            seat, direction = self.turn.seat, self.turn.direction
            self.out |= {seat}
            events += [Stuck(seat), WentOut(seat)]
            self.turn = Turn(next_seat(seat, direction, self.players, self.out), direction)
            if self._one_left():
                return events + self._end_round(self.turn.seat)
        return events

    def _end_round(self, starter: int) -> list[Event]:
        """Show all hands. If only `starter` is left, they win, and otherwise they start a new round."""
        ended = RoundEnded(tuple(self.hands))
        if self._one_left():
            self.winner = starter
            return [ended, Won(starter)]
        return [ended, *self._start_round(starter)]

    def _one_left(self) -> bool:
        return len(self.out) == self.players - 1
