"""Explains the rules in a few lines, for the help page and line mode. The numbers come from `Rules`."""

from typing import NamedTuple

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.cards import NUMBERS
from ono99_tui.engine.turn import Turn, turn_after
from ono99_tui.i18n import N_, _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.twists import twist_words

WHAT_COUNTS = N_("A hint, the tutor or a chosen seed earns no rung, stake or rating.")
"""This says which games earn no progress, for the help of each feature that keeps some."""


class CardKind(NamedTuple):
    """Describes one kind of card for the help page: how many there are, and what it does."""

    card: Card
    label: str
    """This is a range such as "2-9" if the card stands for several numbers, and is otherwise empty."""
    copies: int
    effect: str


def goal(rules: Rules) -> list[str]:
    """Return the sentences that say how to play, win and lose under these rules."""
    lines = [
        *([twist_words(rules.twist)] if rules.twist else []),
        _("Take turns to play one card. It changes the total, and you draw a new one."),
        _("Keep the total at {limit} or under. The last player left wins.").format(limit=rules.limit),
    ]
    if not rules.can_bust:
        return [*lines, _("If it is your turn and no card of yours fits, you are out.")]
    if rules.kits:
        return [*lines, _("Go over and you bust: that costs a token. Bust with none left, and you are out.")]
    if not rules.tokens:
        return [*lines, _("Go over and you bust: you are out, and the others get new cards.")]
    tokens = ngettext(
        "Go over and you bust: that costs your {count} token. Bust again, and you are out.",
        "Go over and you bust: that costs 1 of your {count} tokens. "
        "Bust with no token left, and you are out.",
        rules.tokens,
    )
    return [*lines, tokens.format(count=rules.tokens)]


def card_effects(rules: Rules, players_left: int) -> list[CardKind]:
    """Return an entry for each kind of card in the deck. One entry stands for all numbers under 10."""
    if rules.swaps_99s:
        ninety_nine = _("Cannot be played. Trade in four of them for new cards.")
    elif rules.has_dead_99:
        ninety_nine = _("Sets the total to 99, which is a bust. Never play it.")
    else:
        ninety_nine = _("Sets the total to 99, which is still safe.")
    effects = {
        Card.TEN: _("Adds {number}.").format(number=10),
        Card.MINUS_TEN: _("Takes 10 off, but not below 0.") if rules.stops_at_zero else _("Takes 10 off."),
        Card.ZERO: _("Adds nothing."),
        Card.HOLD: _("Adds nothing."),
        Card.REVERSE: _("Adds nothing, and play turns around.") if players_left > 2 else _("Adds nothing."),
        Card.DOUBLE: _("Adds nothing, and the next player must play two cards."),
        Card.NINETY_NINE: ninety_nine,
    }
    numbers = [NUMBERS[card] for card in rules.deck if NUMBERS.get(card, 10) < 10]
    shown = Card.SEVEN if Card.SEVEN in rules.deck else Card(str(numbers[0]))
    adds = _("Adds that number. {count} of each.").format(count=rules.deck.count(shown))
    if min(numbers) == max(numbers):
        small = CardKind(shown, "", len(numbers), _("Adds {number}.").format(number=shown))
    else:
        small = CardKind(shown, f"{min(numbers)}-{max(numbers)}", len(numbers), adds)
    return [
        small,
        *(
            CardKind(card, "", rules.deck.count(card), does)
            for card, does in effects.items()
            if card in rules.deck
        ),
    ]


def deck_size(rules: Rules) -> str:
    return _("The deck has {count} cards:").format(count=len(rules.deck))


def tip(rules: Rules, players_left: int) -> str:
    """Return a tip that suits these rules.

    It is for seat 0. Seats differ only at tables with kits, where the player sits in seat 0.
    """

    def passes_on(card: Card) -> bool:
        return (
            turn_after(Turn(0, plays_owed=2), card, players_left, frozenset(), rules.passes_for(0)).seat != 0
        )

    passing = [card_name(card) for card in Card if card in rules.deck and passes_on(card)]
    if passing:
        message = _("Must you play two cards? You can pass both on with {cards}.")
        return message.format(cards=_(" or ").join(passing))
    return _("Tip: most of the time, play a number and save your special cards.")


def edition_summary(rules: Rules) -> str:
    if not rules.can_bust:
        return _("One deal and no tokens. Stay under 99; if no card fits, you are out.")
    if rules.has_dead_99:
        return _("The first edition: 99 is already a bust, and the 99 card is a dead card.")
    return _("Exactly 99 is safe, and the 99 card jumps straight there.")
