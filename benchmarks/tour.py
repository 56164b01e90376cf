"""Measures the tour's balance: how many runs each kind of player clears, on the real engine and tables.

A player is a bot that plays the cards, and a picker that chooses the tables and the rewards. The sensible
picker counts in tokens: it takes what saves the most busts at the tables ahead, going by the expert's chances
at the deal.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import math
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import mean

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.events import Played, RoundStarted
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import TWISTS, Kit
from ono99_tui.features.tour.model import (
    BAG_SIZE,
    BULLSEYE,
    CHARMS,
    MIRROR,
    PIGGY_BANK,
    POCKETS,
    STAKES,
    STING,
    TABLES,
    TOKEN,
    TWIST_OF,
    YOU,
    Run,
    Stage,
    TourTable,
    finalist,
    ways,
)
from ono99_tui.host import bots
from ono99_tui.settings.lengths import seconds_for

KINDS = {"pockets": POCKETS, "charms": CHARMS, "tokens": (TOKEN,)}
PLAYERS = [
    "1:greedy:random",
    "1:greedy:sensible",
    "1:expert:random",
    *(f"{stake}:expert:sensible" for stake in STAKES),
    *(f"1:expert:{kind}" for kind in (*KINDS, *POCKETS, *CHARMS)),
]
SECONDS_BETWEEN_TABLES = 15


@cache
def edge(twist, pockets, mirror):
    """Return what a kit is worth against an empty one, in log-odds of winning a round."""
    rules = TWISTS[twist].with_kits([Kit(0, pockets, passes_double=mirror), Kit(0)])
    expert = bots.load("expert")(Random(0))
    views = (Game(rules, 2, Shuffler(f"edge {deal}", dealer=1)).view(YOU) for deal in range(24))
    chance = mean(max(expert.chances(view).values()) for view in views)
    return math.log(chance / (1 - chance))


def cost(table, bag):
    """Return the tokens that a table is expected to cost, less those that it is expected to earn."""
    yours, theirs = table.rules(1, bag).kits[:2]
    lead = edge(table.twist, tuple(sorted(yours.pockets)), MIRROR in bag)
    lead -= edge(table.twist, tuple(sorted(theirs.pockets)), False)
    lead += 0.1 * (len(CAST) - CAST.index(table.opponent))
    busts = (table.tokens + 1 + 0.5 * len(table.others)) * math.exp(-lead)
    if table.number == TABLES:
        return busts
    rates = {BULLSEYE: 0.35, STING: 0.55 if "double" in yours.pockets else 0.2, PIGGY_BANK: math.exp(-busts)}
    return busts - table.prize - sum(rate for charm, rate in rates.items() if charm in bag)


@cache
def usual_cost(stake, number, bag):
    """Estimate the cost of a table that is not known yet, from the cheaper choice in six other runs."""
    return mean(
        min(cost(table, bag) for table in ways(-seed, stake, range(1, number))) for seed in range(1, 7)
    )


def worth(run):
    """Return the run's tokens, less the expected cost of the tables ahead.

    It uses only what the screen shows: the next two tables to choose from, and the finale's opponent.
    """
    if len(run.bag) > BAG_SIZE:
        return max(worth(run.discard(thing)) for thing in run.bag)
    bag, stake = tuple(sorted(run.bag)), STAKES[run.stake]
    ahead = min(cost(table, bag) for table in run.ways)
    ahead += sum(usual_cost(run.stake, number, bag) for number in range(run.wins + 2, TABLES))
    if run.wins + 1 < TABLES:
        pockets = tuple(card for card in POCKETS[1:] if card in TWISTS[TWIST_OF[finalist(run.seed)]].deck)
        finale = TourTable(
            TABLES, finalist(run.seed), (), stake.finale_tokens, pockets[: stake.pockets[-1]], 0, 0
        )
        ahead += cost(finale, bag)
    return run.tokens - ahead


def pick(picker, run, rng):
    """Make the choice that the run now faces, and return the run after it.

    A picker with a favourite reward takes and keeps that reward, and is sensible in all else.
    """
    if run.stage is Stage.FORK:
        tables = run.ways
        return run.sit_at(
            rng.choice(tables) if picker == "random" else min(tables, key=partial(cost, bag=run.bag))
        )
    favourites = KINDS.get(picker, (picker,))
    if run.stage is Stage.REWARD:
        steps = [run.take(each) for each in [each for each in run.offers if each in favourites] or run.offers]
    else:
        steps = [
            run.discard(each) for each in [each for each in run.bag if each not in favourites] or run.bag
        ]
    return rng.choice(steps) if picker == "random" else max(steps, key=worth)


def play(run, bot):
    table = run.table
    rules = run.rules_at(table)
    players = [
        bots.load(name)(bots.rng_for(table.deal, seat))
        for seat, name in enumerate((bot, table.opponent, *table.others))
    ]
    game = Game(rules, len(players), Shuffler(table.deal))
    events = list(game.opening)
    while game.winner is None and YOU not in game.out:
        view = game.view(game.turn.seat)
        events += game.play(view.move, players[view.seat].choose(view))
    plays = [event.seat for event in events if isinstance(event, Played)]
    rounds = sum(isinstance(event, RoundStarted) for event in events)
    return run.after_game(rules, events), seconds_for(len(plays), plays.count(YOU), rounds)


def row(runs, player):
    stake, bot, picker = player.split(":")
    minutes, wins = [], 0
    for seed in range(runs):
        run, rng, seconds = Run.new(0, int(stake), seed), Random(seed), TABLES * SECONDS_BETWEEN_TABLES
        while run.stage is not Stage.OVER:
            if run.stage is Stage.TABLE:
                run, taken = play(run, bot)
                seconds += taken
            else:
                run = pick(picker, run, rng)
        wins += run.wins
        minutes += [seconds / 60] * run.cleared
    length = f"{mean(minutes):.0f}" if minutes else ""
    return f"| {stake} | `{bot}` | {picker} | {len(minutes) / runs:.1%} | {wins / runs:.1f} | {length} |"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "players", nargs="*", default=PLAYERS, help="STAKE:BOT:PICKER; a picker may be a reward"
    )
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    print("| Stake | Cards | Picks | Cleared | Tables won | Minutes to clear |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor(args.jobs) as cores:
        for line in cores.map(partial(row, args.runs), args.players):
            print(line, flush=True)
