"""What a win can bring: a pocket card, a charm or a token. Each is a word, as a run's file stores it."""

from collections.abc import Iterable, Sequence

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, NUMBERS, REVERSE, Cards
from ono99_tui.engine.events import Busted, Event, Played, RoundStarted, Won
from ono99_tui.engine.rules import MIRROR

YOU = 0
"""The player's seat."""
ROOM = 3
"""How many pocket cards and charms fit in the bag."""

TOKEN = "token"
POCKETS: Cards = (NINETY_NINE, DOUBLE, HOLD, REVERSE, MINUS_TEN)
PICKPOCKET, BULLSEYE, STING, PIGGY_BANK = "pickpocket", "bullseye", "sting", "piggy-bank"
CHARMS = (MIRROR, PICKPOCKET, BULLSEYE, STING, PIGGY_BANK)


def pockets_in(bag: Iterable[str]) -> Cards:
    return tuple(Card(thing) for thing in bag if thing in POCKETS)


def charms_in(bag: Iterable[str]) -> tuple[str, ...]:
    return tuple(thing for thing in bag if thing in CHARMS)


def earned(rules: Rules, events: Iterable[Event]) -> list[str]:
    """The player's charms that have earned a token in this game so far. Each can do so once."""
    done: list[str] = []
    plays: list[Played] = []
    has_bust = False
    for event in events:
        match event:
            case RoundStarted():
                plays = []
            case Played(seat, _, card, total):
                plays.append(event)
                if seat == YOU and card in NUMBERS and total == rules.limit:
                    done.append(BULLSEYE)
            case Busted(seat) if seat == YOU:
                has_bust = True
            case Busted() if _follows_your_double(plays):
                done.append(STING)
            case Won(seat) if seat == YOU and not has_bust:
                done.append(PIGGY_BANK)
    return [charm for charm in dict.fromkeys(done) if charm in rules.kit_of(YOU).perks]


def _follows_your_double(plays: Sequence[Played]) -> bool:
    """Whether the last turn came straight after a turn of the player's that had a Double Play in it."""
    before = list(plays)
    while before and before[-1].seat == plays[-1].seat:
        before.pop()
    while before and before[-1].seat == YOU:
        if before.pop().card is DOUBLE:
            return True
    return False
