"""Ways to put a game where a test needs it."""

from dataclasses import replace
from datetime import UTC, datetime

from ono99_ai.simple import greedy_choice
from ono99_tui.engine import Card
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.record import Play, Record, Seat
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.turn import Turn
from ono99_tui.host.local_games import with_set_cards

QUICK = STANDARD.with_house_rules(tokens=0)
BOT_NAMES = ("Mia", "Otto", "Pip", "Rosa", "Sam", "Tess", "Wim", "Zara")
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
    free = [name for name in BOT_NAMES if name not in names][: players - len(names)]
    return Record(rules, (*map(Seat, names), *(Seat(name, bot) for name in free)), seed, NOON)


def stacked(hands, draws="", rules=STANDARD, names=("",), bot="greedy"):
    """A record in which seat 0 starts, and the hands and first draws are the given codes."""
    record = fresh(len(hands), rules=rules, names=names, bot=bot)
    return with_set_cards(record, " ".join([*hands, draws]))


def played(record, until=lambda view: False, choose=greedy_choice):
    """The record played on, to the end or to the first view that `until` accepts."""
    game, plays = record.game(), list(record.plays)
    while game.winner is None and not until(view := game.view(game.turn.seat)):
        card = choose(view)
        plays.append(Play(view.seat, card, view.hand.index(card)))
        game.play(view.move, card)
    return replace(record, dealer=game.dealer, shuffles=tuple(game.shuffler.shuffles), plays=tuple(plays))
