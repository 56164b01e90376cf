"""Defines `Round`, the simulator for bots that search or learn. docs/your-own-bot.md describes it."""

from collections import Counter
from copy import copy
from random import Random

from ono99_tui.engine.cards import HAND_SIZE, Card, Cards
from ono99_tui.engine.events import Event, Stuck
from ono99_tui.engine.game import Game, IllegalPlay, Shuffler
from ono99_tui.engine.rules import STANDARD, Rules, find_rules
from ono99_tui.engine.view import View


class _RoundShuffler(Shuffler):
    """Deals with the caller's generator, and then refills from a seed of its own.

    A refill depends only on that seed and on the discards, so copies of a round can share their shuffler.
    """

    def __init__(self, rng: Random) -> None:
        self._deals, self._seed = rng, rng.random()
        self._dealer, self._given, self.shuffles = None, (), []

    def refill(self, discards: Cards) -> Cards:
        return tuple(Random(f"{self._seed} {''.join(discards)}").sample(discards, len(discards)))


class _OneRound(Game):
    """This game ends with its first round, so it deals no second one."""

    def _end_round(self, starter: int) -> list[Event]:
        self.winner = starter  # Nobody may play once there is a winner. `Round` does not show who it is.
        return []


class Round:
    """A `Round` is one round with all of its cards, which can be played on, and copied to try things out."""

    __slots__ = ("_game", "loser")

    def __init__(self, game: Game, loser: int | None = None) -> None:
        self._game = game
        self.loser = loser
        """This is the seat that has busted or was the first to have no card to play, or else `None`."""

    @classmethod
    def deal(cls, rng: Random, *, players: int = 2, rules: Rules | str = STANDARD.name) -> "Round":
        """Deal a new round. `rules` is the name of an edition or a twist, or a `Rules`."""
        return cls(_OneRound(find_rules(rules), players, _RoundShuffler(rng)))

    @classmethod
    def sample(cls, view: View, rng: Random) -> "Round":
        """Return a round that fits the view of the seat to play, with the hidden cards dealt at random."""
        if not view.legal:
            raise ValueError("a round is sampled from the view of the seat that is to play")
        rules, seats = view.rules, range(len(view.tokens))
        # Where nobody can bust, a seat that is out keeps its cards.
        hidden = [seat for seat in seats if seat != view.seat and not (rules.can_bust and seat in view.out)]
        known = {seat: rules.pockets_held(seat, view.plays) for seat in hidden}
        unseen = Counter(rules.deck)
        unseen.subtract(sum(known.values(), view.hand + view.discards))
        pile = sorted(unseen.elements(), key=lambda _card: rng.random())
        if len(pile) != view.draw_count + sum(HAND_SIZE - len(cards) for cards in known.values()):
            raise ValueError("no deal fits this view")
        hands = {view.seat: view.hand}
        for seat, cards in known.items():
            hands[seat] = (*cards, *(pile.pop() for _card in range(HAND_SIZE - len(cards))))
        return cls(_OneRound.at(view, [hands.get(seat, ()) for seat in seats], pile, _RoundShuffler(rng)))

    def copy(self) -> "Round":
        """Return a round with the same cards, which nothing that happens in this one can change."""
        game = copy(self._game)
        game.hands, game.plays, game.draw_pile = game.hands[:], game.plays[:], game.draw_pile[:]
        return Round(game, self.loser)

    def view(self, seat: int | None = None) -> View:
        """Return all that a seat may know. By default it is the seat that is to play."""
        game = self._game
        if seat is None:
            seat = game.turn.seat
        elif not 0 <= seat < game.players:
            raise ValueError(f"there is no seat {seat!r}: the seats are 0 to {game.players - 1}")
        return game.view(seat)

    def play(self, card: Card | str) -> None:
        """Play a card for the seat whose turn it is. Raise `ValueError` if it is not legal."""
        game = self._game
        seat, out = game.turn.seat, game.out
        try:
            events = game.play(game.move, card)
        except IllegalPlay:
            legal = [str(each) for each in self.view().legal]
            why = f"seat {seat} can play one of {legal}" if legal else "the round is over"
            if not isinstance(card, str):
                why = "a card is a string, such as '10'"
            raise ValueError(f"{card!r} is not legal: {why}") from None
        if game.total > game.rules.limit:
            self.loser = seat
        elif game.out is not out and self.loser is None:
            self.loser = next(event.seat for event in events if isinstance(event, Stuck))
