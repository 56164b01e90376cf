"""Keeps the charms from before release 1.3 working in a run that has one. None of them is offered now."""

from collections.abc import Collection, Iterable, Sequence

from ono99_tui.engine.cards import DOUBLE, NUMBERS, Cards
from ono99_tui.engine.events import Busted, Event, Played, RoundStarted, Won

_PICKPOCKET, _BULLSEYE, _STING, _PIGGY_BANK = "pickpocket", "bullseye", "sting", "piggy-bank"


def pockets_left(pockets: Cards, bag: Collection[str]) -> Cards:
    """Return an opponent's pocket cards, without the first one if the bag has the Pickpocket."""
    return pockets[_PICKPOCKET in bag :]


def charms_that_paid(bag: Collection[str], seat: int, limit: int, events: Iterable[Event]) -> tuple[str, ...]:
    """Return the charms in a seat's bag that earned a token in a game. Each can do so once."""
    done: list[str] = []
    plays: list[Played] = []
    has_bust = False
    for event in events:
        match event:
            case RoundStarted():
                plays = []
            case Played(player, _, card, total):
                plays.append(event)
                if player == seat and card in NUMBERS and total == limit:
                    done.append(_BULLSEYE)
            case Busted(player) if player == seat:
                has_bust = True
            case Busted() if _follows_a_double_of(seat, plays):
                done.append(_STING)
            case Won(player) if player == seat and not has_bust:
                done.append(_PIGGY_BANK)
    return tuple(charm for charm in dict.fromkeys(done) if charm in bag)


def _follows_a_double_of(seat: int, plays: Sequence[Played]) -> bool:
    """Return whether the last turn came straight after a turn in which this seat played a Double Play."""
    before = list(plays)
    while before and before[-1].seat == plays[-1].seat:
        before.pop()
    while before and before[-1].seat == seat:
        if before.pop().card is DOUBLE:
            return True
    return False
