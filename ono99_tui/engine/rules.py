"""Defines the rules as data. Every edition, house rule and twist is a value of `Rules`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ono99_tui.engine.cards import (
    ADDS,
    DOUBLE,
    HAND_SIZE,
    HOLD,
    MINUS_TEN,
    MOST_ADDED,
    NINETY_NINE,
    REVERSE,
    Card,
    Cards,
)
from ono99_tui.engine.charms import Charm, Effect, apply, firing_order

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_TOKENS = 5
_FOUR_99S = (NINETY_NINE,) * HAND_SIZE


class RulesError(ValueError):
    """Reports a combination of rules, players or kits that cannot be played."""


class Kit(NamedTuple):
    """Holds one seat's own advantages, such as pocket cards or charms. Every player knows them."""

    tokens: int | None = None
    """The seat starts with this many tokens. If it is `None`, the rules' number applies."""
    pockets: Cards = ()
    """These pocket cards are dealt to the seat in every round."""
    charms: tuple[Charm, ...] = ()


_NO_KIT = Kit()


@dataclass(frozen=True, slots=True)
class Rules:
    """Holds the rules of one game, and answers what a card does under them."""

    name: str
    """This is the edition's name, as a label for people. No code may branch on it."""
    deck: Cards = field(hash=False, repr=False)
    max_players: int
    tokens: int
    """Each player starts with this many tokens."""
    limit: int
    """This is the highest safe total."""
    can_bust: bool = True
    """This says whether a card that passes the limit may be played.

    If not, there is one deal and no tokens, and a player who cannot play is out.
    """
    stops_at_zero: bool = False
    swaps_99s: bool = False
    """This says whether a hand of four 99 cards is traded for four new cards."""
    passes_double: frozenset[Card] = frozenset()
    """Each of these cards, as the first of two owed plays, hands both plays to the next player."""
    twist: str = ""
    """This names the twist that the values above include, if any. No code asks which one it is."""
    kits: tuple[Kit, ...] = ()
    """There is one kit for each seat, or none at all if no seat has an advantage."""
    triggers: tuple[Mapping[Card, tuple[Charm, ...]], ...] = field(default=(), compare=False, repr=False)
    """This has, for each seat, the charms that may fire on each of its cards. It is empty if none can.

    `with_kits` works it out from the kits.
    """

    def kit_of(self, seat: int) -> Kit:
        return self.kits[seat] if self.kits else _NO_KIT

    def tokens_of(self, seat: int) -> int:
        """Return how many tokens this seat starts with."""
        tokens = self.kit_of(seat).tokens
        return self.tokens if tokens is None else tokens

    def pockets_held(self, seat: int, plays: Sequence[tuple[int, Card]]) -> Cards:
        """Return the pocket cards that a seat must still hold, as it has played none like them this round."""
        return tuple([card for card in self.kit_of(seat).pockets if (seat, card) not in plays])

    def passes_for(self, seat: int) -> frozenset[Card]:
        """Return the cards with which this seat can pass a Double Play on."""
        if not self.kits:
            return self.passes_double
        return self.passes_double.union(*[charm.passes_double for charm in self.kits[seat].charms])

    @property
    def as_printed(self) -> bool:
        """Return whether these are an edition's rules, with no twist and no kits. House rules may apply."""
        return not (self.twist or self.kits)

    def total_after(self, total: int, card: Card) -> int:
        """Return the total after a card, without charms. The 99 sets the total, and any other card adds."""
        if card == NINETY_NINE:
            return 99
        total += ADDS[card]
        return 0 if total < 0 and self.stops_at_zero else total

    def effect(self, seat: int, total: int, last: Card | None, card: Card) -> Effect:
        """Return what a seat's card does on this total, charms included. `last` is the card before it."""
        after = self.total_after(total, card)
        charms = self.triggers[seat].get(card) if self.triggers else None
        return apply(charms, card, last, total, after, self.limit) if charms else Effect(after, card)

    def owner_of(self, charm: Charm, player: int) -> int:
        """Return the seat that holds a charm which has fired on this player's card."""
        if not charm.theirs:
            return player
        return next(seat for seat, kit in enumerate(self.kits) if seat != player and charm in kit.charms)

    def safe_for(self, seat: int, cards: Cards, total: int, last: Card | None) -> Cards:
        """Return the cards with which a seat would not bust on this total, charms included."""
        return tuple([card for card in cards if self.effect(seat, total, last, card).total <= self.limit])

    def busts(self, total: int) -> bool:
        return total > self.limit

    def is_near(self, total: int) -> bool:
        """Return whether the total is so near the limit that some numbers no longer fit."""
        return self.busts(total + MOST_ADDED)

    def is_swap(self, hand: Cards) -> bool:
        """Return whether the hand is four 99s that must be traded for new cards, leaving the total alone."""
        return self.swaps_99s and hand == _FOUR_99S

    def legal(self, hand: Cards, total: int) -> Cards:
        """Return the cards of this hand that may be played on this total."""
        return hand if self.can_bust or self.is_swap(hand) else self.safe(hand, total)

    def safe(self, cards: Cards, total: int) -> Cards:
        """Return the cards that would not bust on this total, without charms."""
        if total + MOST_ADDED <= self.limit and NINETY_NINE not in cards:
            return cards
        return tuple([card for card in cards if self.total_after(total, card) <= self.limit])

    @property
    def has_dead_99(self) -> bool:
        """Return whether the 99 card is never safe to play."""
        return self.busts(self.total_after(0, NINETY_NINE))

    @property
    def has_pass_double(self) -> bool:
        """Return whether the house rule "a Double Play can be passed on" is in force."""
        return self.passes_double >= _HOLD_AND_REVERSE

    def check_players(self, players: int) -> None:
        """Raise `RulesError` if these rules cannot seat this many players."""
        if not MIN_PLAYERS <= players <= self.max_players:
            name = self.twist or self.name
            raise RulesError(
                f"the {name} rules seat {MIN_PLAYERS} to {self.max_players} players, not {players}"
            )

    def with_kits(self, kits: Sequence[Kit]) -> "Rules":
        """Return these rules with one kit for each seat. Raise `RulesError` if the kits cannot be played."""
        if missing := Counter(card for kit in kits for card in kit.pockets) - Counter(self.deck):
            raise RulesError(f"the deck has too few of {min(missing)} for the pockets")
        if any(len(kit.pockets) > HAND_SIZE for kit in kits):
            raise RulesError(f"a seat has at most {HAND_SIZE} pockets")
        for kit in kits:
            self.with_house_rules(kit.tokens)  # refuses a number of tokens that cannot be played
        triggers = tuple(_triggers(kits, seat) for seat in range(len(kits)))
        if any(triggers) and (self.stops_at_zero or not self.can_bust):
            raise RulesError("charms need a total that can go below 0 and past the limit")
        kept = tuple(kits) if set(kits) != {_NO_KIT} else ()
        return replace(self, kits=kept, triggers=triggers if any(triggers) else ())

    def with_house_rules(
        self, tokens: int | None = None, stop_at_zero: bool = False, pass_double: bool = False
    ) -> "Rules":
        """Return these rules with house rules added. A false argument never turns an edition's rule off."""
        if tokens is None:
            tokens = self.tokens
        if tokens and not self.can_bust:
            raise RulesError(f"the {self.name} rules have no tokens")
        if not 0 <= tokens <= MAX_TOKENS:
            raise RulesError(f"players start with 0 to {MAX_TOKENS} tokens, not {tokens}")
        return replace(
            self,
            tokens=tokens,
            stops_at_zero=self.stops_at_zero or stop_at_zero,
            passes_double=self.passes_double | _HOLD_AND_REVERSE if pass_double else self.passes_double,
        )


def _triggers(kits: Sequence[Kit], seat: int) -> dict[Card, tuple[Charm, ...]]:
    """Return the charms at the table that may fire on each card of this seat, in firing order."""
    felt = {
        charm for owner, kit in enumerate(kits) for charm in kit.charms if charm.theirs == (owner != seat)
    }
    ordered = sorted(felt, key=firing_order)
    return {
        card: tuple(each for each in ordered if card in each.cards)
        for charm in ordered
        for card in charm.cards
    }


def deck_of(counts: dict[str, int]) -> Cards:
    """Return a deck with the given number of copies of each card code."""
    return tuple(Card(code) for code, count in counts.items() for _ in range(count))


_HOLD_AND_REVERSE = frozenset({HOLD, REVERSE})

STANDARD = Rules(
    name="standard",
    deck=deck_of(
        dict.fromkeys("23456789", 3) | {"10": 10, MINUS_TEN: 4, HOLD: 4, REVERSE: 6, DOUBLE: 2, "99": 4}
    ),
    max_players=MAX_PLAYERS,
    tokens=3,
    limit=99,
)

EDITIONS = {
    rules.name: rules
    for rules in (
        STANDARD,
        replace(STANDARD, name="1980", limit=98, passes_double=_HOLD_AND_REVERSE),
        Rules(
            name="2022",
            deck=deck_of(
                {"0": 8}
                | dict.fromkeys("123456789", 6)
                | dict.fromkeys(("10", MINUS_TEN, REVERSE, DOUBLE, NINETY_NINE), 10)
            ),
            max_players=6,
            tokens=0,
            limit=98,
            can_bust=False,
            stops_at_zero=True,
            swaps_99s=True,
            passes_double=frozenset({DOUBLE, REVERSE}),
        ),
    )
}


def _twist(name: str, cards: dict[str, int], **values: Any) -> Rules:
    """Return the standard rules with changes. `cards` has the counts that differ from the standard deck's."""
    return replace(STANDARD, twist=name, deck=deck_of({**Counter(STANDARD.deck), **cards}), **values)


TWISTS = {
    rules.twist: rules
    for rules in (
        _twist("bounce", {"-10": 8, "double": 8}),
        _twist("whirlpool", {"hold": 0, "reverse": 8, "double": 6}, passes_double=frozenset({REVERSE})),
        _twist("slow", {"10": 0, "reverse": 0}),
        _twist("doubles", {"double": 8}, passes_double=frozenset({DOUBLE})),
        _twist("calm", {"99": 0}),
        _twist("tumble", {"-10": 10}),
        _twist("overtime", {}, limit=109),
        _twist("thin-ice", {"hold": 0, "reverse": 0, "double": 4, "-10": 6}),
        _twist("fives", dict.fromkeys("2346789", 0) | {"5": 17, "10": 17, "-10": 6}),
        _twist("trap", {"-10": 8}, limit=98),
        _twist("leaps", dict.fromkeys("2345", 0) | dict.fromkeys("6789", 6) | {"-10": 8}),
        _twist(
            "small-deck",
            dict.fromkeys("23456789", 2) | {"10": 3, "-10": 4, "hold": 2, "reverse": 2, "double": 2, "99": 1},
            max_players=4,
        ),
    )
}


def rules_named(edition: str, twist: str | None = None) -> Rules:
    """Return the rules of an edition or a twist. Raise `RulesError` for a twist on a non-standard edition."""
    if twist and edition != STANDARD.name:
        raise RulesError(f"a twist changes the {STANDARD.name} rules, not those of {edition}")
    return TWISTS[twist] if twist else EDITIONS[edition]


def find_rules(rules: Rules | str) -> Rules:
    """Return the rules of the edition or twist with this name. A `Rules` is returned as it is."""
    if isinstance(rules, Rules):
        return rules
    if not (found := EDITIONS.get(str(rules)) or TWISTS.get(str(rules))):
        raise RulesError(f"there is no edition or twist {rules!r}: choose from {[*EDITIONS, *TWISTS]}")
    return found
