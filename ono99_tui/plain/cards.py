"""A card by its name, in English or in the language in use."""

from ono99_tui.engine import Card
from ono99_tui.plain.brief import spoken
from ono99_tui.text import _
from ono99_tui.text.folding import folded
from ono99_tui.text.names import card_name


def card_named(command: str) -> Card | None:
    """The card in `hold`, `7` or `play the 2`. A bare 1 to 4 is a key, so check for those first."""
    words = command.split()
    for filler in (("play", _("play")), ("the", _("the"))):
        if words and words[0] in filler:
            del words[0]
    names = {folded(name): card for card in Card for name in (card, card_name(card), spoken(card))}
    return ({"minus10": Card.MINUS_TEN, "doubleplay": Card.DOUBLE} | names).get(folded("".join(words)))
