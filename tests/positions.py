"""Ways to put a game where a test needs it."""

from datetime import UTC, datetime

from ono99_ai.greedy import greedy_choice
from ono99_tui.engine import Card
from ono99_tui.engine.game import Game
from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.shuffler import Shuffler
from ono99_tui.engine.turn import Turn
from ono99_tui.table.seating import PERSON, take_seats, with_set_cards
from ono99_tui.table.table import Table

NOON = datetime(2026, 5, 17, 12, tzinfo=UTC)


def cards(codes):
    return tuple(Card(code) for code in codes.split())


def position(rules=STANDARD, players=4, total=0, hands=(), out=(), tokens=None, turn=None):
    """A game with seat 0 to play. `hands` maps seats to codes such as "9 9 10 99"."""
    game = Game(rules, players, Shuffler(1, dealer=players - 1))
    game.total, game.out, game.turn = total, frozenset(out), turn or Turn(0)
    game.tokens = tokens or game.tokens
    for seat, codes in dict(hands).items():
        game.hands[seat] = cards(codes)
    return game


def fresh(players=4, seed=1, rules=STANDARD, names=("",), bot="normal"):
    """The record of a game about to start, with the people in the first seats."""
    line_up = [PERSON] * len(names) + [bot] * (players - len(names))
    return Record(rules, take_seats(line_up, names), seed, NOON)


def stacked(hands, draws="", rules=STANDARD, names=("",), bot="greedy"):
    """A record in which seat 0 starts, and the hands and first draws are the given codes."""
    record = fresh(len(hands), rules=rules, names=names, bot=bot)
    return with_set_cards(record, " ".join([*hands, draws]))


def played(record, until=lambda view: False, choose=greedy_choice):
    """The record played on, to the end or to the first view that `until` accepts."""
    table = Table(record)
    while table.to_play is not None and not until(view := table.view(table.to_play)):
        table.play(view.move, choose(view))
    return table.record
