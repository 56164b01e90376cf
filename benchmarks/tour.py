"""Measures the tour's balance: how many runs each kind of player clears, on the real engine and tables.

A player is a bot that plays the cards, and a picker that chooses the tables and the rewards. The sensible
picker counts in tokens: it takes what saves the most busts at the tables ahead, going by the expert's chances
at the deal. A picker that names a build, such as `cushion+twins+double`, goes for those rewards and keeps
them. No training used these deals.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import math
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import mean

from ono99_tui.app.moments import CHARM_SECONDS
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.events import Charmed, Played, RoundStarted
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.features.tour.model import (
    CHARM_OF,
    MOST_CHARMS,
    SKIP,
    STAKES,
    TABLES,
    TOKEN,
    YOU,
    Run,
    Stage,
    TourTable,
    charms_in,
    finalist,
)
from ono99_tui.host import bots
from ono99_tui.settings.lengths import seconds_for
from training.wiser import Wiser

BUILDS = ("cushion+twins+double", "cushion+snooze+echo", "snooze+trapdoor+99", "snooze+twins+shadow")
PLAYERS = [
    *(f"1:expert:{picker}" for picker in ("sensible", *BUILDS)),
    f"{len(STAKES)}:expert:sensible",
    "1:greedy:random",
]
SECONDS_BETWEEN_TABLES = 15
AT_ONCE = 250
"""One job plays this many runs."""


@cache
def edge(opponent, bag):
    """Return the player's log-odds of winning a round at an opponent's home, by the expert's chances."""
    rules, expert = TourTable(1, opponent, (), 0, (), 0, 0).rules(0, bag), bots.load("expert")(Random(0))
    views = (Game(rules, 2, Shuffler(f"edge {deal}", dealer=1)).view(YOU) for deal in range(6))
    chance = mean(max(expert.chances(view).values()) for view in views)
    return math.log(chance / (1 - chance))


def busts_per_round(opponent, bag, their_pockets):
    """Estimate how often the player busts for each round that they win."""
    weakness = 0.1 * (len(CAST) - CAST.index(opponent))
    return math.exp(0.4 * their_pockets - edge(opponent, bag) - weakness)


def cost(table, bag):
    """Return the tokens that a table is expected to cost, less its prize."""
    rounds = table.tokens + 1 + 0.5 * len(table.others)
    return rounds * busts_per_round(table.opponent, tuple(sorted(bag)), len(table.pockets)) - table.prize


def worth(run, table=None):
    """Return the run's tokens, less the expected cost of the tables ahead. `table` is the next, if chosen.

    It uses only what the screen shows: the next two tables, the finale's opponent, and who has been met.
    """
    if len(charms_in(run.bag)) > MOST_CHARMS:
        return max(worth(run.discard(thing), table) for thing in charms_in(run.bag))
    bag, stake, last = tuple(sorted(run.bag)), STAKES[run.stake], finalist(run.seed)
    ahead = min(cost(each, bag) for each in ([table] if table else run.ways))
    unmet = [bot for bot in CAST if bot not in (last, *(leg.opponent for leg in run.legs))]
    for pockets in stake.pockets[run.wins + 1 : -1]:
        ahead += 1.6 * mean(busts_per_round(bot, bag, pockets) for bot in unmet)
    if run.wins + 1 < TABLES:
        ahead += (stake.finale_tokens + 1) * busts_per_round(last, bag, stake.pockets[-1])
    return run.tokens - ahead


def pick(picker, run, rng):
    """Make the choice that the run now faces, and return the run after it."""
    build = picker.split("+")
    if run.stage is Stage.FORK:
        tables = [each for each in run.ways if CHARM_OF[each.opponent] in build] or run.ways
        return run.sit_at(
            rng.choice(tables) if picker == "random" else min(tables, key=partial(cost, bag=run.bag))
        )
    if run.stage is Stage.REWARD:
        allowed = [each for each in run.offers if run.replaced_by(each) not in build]
        wanted = [each for each in allowed if each in build]
        steps = [run.take(each) for each in wanted or [*allowed, *[SKIP] * (picker != "random")]]
    else:
        steps = [run.discard(each) for each in charms_in(run.bag) if each not in build]
    return rng.choice(steps) if picker == "random" else max(steps, key=worth)


def play(run, bot, tally):
    """Play the run's table, add to the tally, and return the run after it."""
    table = run.table
    rules, wiser = run.rules_at(table), Wiser(Random(0))
    players = [
        bots.load(name)(bots.rng_for(table.deal, seat))
        for seat, name in enumerate((bot, table.opponent, *table.others))
    ]
    game = Game(rules, len(players), Shuffler(table.deal))
    events = list(game.opening)
    while game.winner is None and YOU not in game.out:
        view = game.view(game.turn.seat)
        if view.seat == YOU and bot == "expert" and len(run.bag) > MOST_CHARMS and view.safe:
            chances = players[YOU].chances(view)
            card = max(view.safe, key=chances.get)
            tally["turns"] += 1
            tally["thoughtful turns"] += chances[card] - chances[wiser.choose(view)] >= 0.02
        else:
            card = players[view.seat].choose(view)
        events += game.play(view.move, card)
    plays = [event.seat for event in events if isinstance(event, Played)]
    rounds, fired = (sum(isinstance(event, kind) for event in events) for kind in (RoundStarted, Charmed))
    tally["seconds"] += seconds_for(len(plays), plays.count(YOU), rounds) + fired * CHARM_SECONDS
    return run.after_game(rules, events)


def count(player, seeds):
    """Play a run for each seed, and return a tally of what happened."""
    (stake, bot, picker), total = player.split(":"), Counter()
    for seed in seeds:
        run, rng, tally = Run.new(0, int(stake), seed), Random(seed), Counter()
        while run.stage is not Stage.OVER:
            run = play(run, bot, tally) if run.stage is Stage.TABLE else pick(picker, run, rng)
        seconds, rewards = (
            tally.pop("seconds"),
            [leg.reward for leg in run.legs if leg.reward not in (None, SKIP)],
        )
        total += tally + Counter(runs=1, picks=len(rewards), tokens=rewards.count(TOKEN))
        if run.cleared:
            total.update(f"bag {thing}" for thing in run.bag)
            whole = set(picker.split("+")) <= set(run.bag)
            total.update({"cleared": 1, "whole": whole, "seconds": seconds + TABLES * SECONDS_BETWEEN_TABLES})
    return total


def row(player, tally):
    def share(part, whole):
        return f"{tally[part] / tally[whole]:.1%}" if tally[part] else ""

    in_bags = [key for key, _count in tally.most_common() if key.startswith("bag ")]
    commonest = ", ".join(f"{key[4:]} {tally[key] / tally['cleared']:.0%}" for key in in_bags[:4])
    minutes = f"{tally['seconds'] / tally['cleared'] / 60:.0f}" if tally["cleared"] else ""
    shares = [share("whole", "cleared"), share("tokens", "picks"), share("thoughtful turns", "turns")]
    return (
        "| " + " | ".join([*player.split(":"), share("cleared", "runs"), minutes, *shares, commonest]) + " |"
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=PLAYERS, help="STAKE:BOT:PICKER")
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.runs)
    print(
        "| Stake | Cards | Picks | Cleared | Minutes | Whole build | Tokens | Wiser errs | In winning bags |"
    )
    print("|---" * 9 + "|")
    with ProcessPoolExecutor(args.jobs) as cores:
        for player in args.players:
            batches = [seeds[start : start + AT_ONCE] for start in range(0, args.runs, AT_ONCE)]
            print(row(player, sum(cores.map(partial(count, player), batches), Counter())), flush=True)
