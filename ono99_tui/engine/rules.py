"""The rules as data. Editions and house rules are all values of `Rules`."""

from dataclasses import dataclass, field, replace

from ono99_tui.engine.cards import ADDS, DOUBLE, HAND_SIZE, HOLD, MINUS_TEN, NINETY_NINE, REVERSE, Card, Cards

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_TOKENS = 5
_FOUR_99S = (NINETY_NINE,) * HAND_SIZE


class RulesError(ValueError):
    """A combination that cannot be played."""


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    """The edition, as a label for people. No code may branch on it."""
    deck: Cards = field(hash=False, repr=False)
    max_players: int
    tokens: int
    """How many each player starts with."""
    limit: int
    """The highest safe total."""
    can_bust: bool = True
    """Whether a card that passes the limit may be played. If not, there is one deal and no
    tokens, and a player who cannot play is out."""
    stops_at_zero: bool = False
    swaps_99s: bool = False
    """Whether a hand of four 99 cards may be traded for four new cards."""
    passes_double: frozenset[Card] = frozenset()
    """The cards that, as the first of two owed plays, hand both plays to the next player."""

    def total_after(self, total: int, card: Card) -> int:
        """The 99 card sets the total; every other card adds to it."""
        if card == NINETY_NINE:
            return 99
        total += ADDS[card]
        return 0 if total < 0 and self.stops_at_zero else total

    def busts(self, total: int) -> bool:
        return total > self.limit

    def is_swap(self, hand: Cards) -> bool:
        """Whether this is four 99s that must be traded for new cards, which leaves the total alone."""
        return self.swaps_99s and hand == _FOUR_99S

    def legal(self, hand: Cards, total: int) -> Cards:
        """The cards of this hand that may be played."""
        return hand if self.can_bust or self.is_swap(hand) else self.safe(hand, total)

    def safe(self, cards: Cards, total: int) -> Cards:
        """Those of the cards that would not bust."""
        return tuple([card for card in cards if self.total_after(total, card) <= self.limit])

    @property
    def has_dead_99(self) -> bool:
        """Whether the 99 card is never safe to play."""
        return self.busts(self.total_after(0, NINETY_NINE))

    @property
    def has_pass_double(self) -> bool:
        """Whether the house rule "a Double Play can be passed on" is in force."""
        return self.passes_double >= _HOLD_AND_REVERSE

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= self.max_players:
            raise RulesError(
                f"the {self.name} rules seat {MIN_PLAYERS} to {self.max_players} players, not {players}"
            )

    def with_house_rules(
        self, tokens: int | None = None, stop_at_zero: bool = False, pass_double: bool = False
    ) -> "Rules":
        """These rules with house rules on top. A house rule only ever adds to its edition."""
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


def _deck(counts: dict[str, int]) -> Cards:
    return tuple(Card(code) for code, count in counts.items() for _ in range(count))


_HOLD_AND_REVERSE = frozenset({HOLD, REVERSE})

STANDARD = Rules(
    name="standard",
    deck=_deck(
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
            deck=_deck(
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
