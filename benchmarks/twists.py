"""Measures how many two-player rounds the expert wins on each twist, and whether its chances come true.

With `--charms` it does so for each charm, and for random sets of three. Both seats then hold the same charms,
and the twists take turns.

For the chances, it plays against `hard`, and at one random turn plays a random safe card. That position and
all its later ones are counted, in bands of ten points. The figure is the error of the worst band that has
enough positions.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import TWISTS, Kit
from ono99_tui.features.tour.model import CHARM_OF
from ono99_tui.host import bots
from training.wiser import Wiser

ENOUGH = 1000
OFFERED, THREE = list(CHARM_OF.values()), "three charms"


def new_round(twist, number):
    """Return a one-round game and the seat to measure.

    Each deal is played twice, with the seats swapped. No training uses these seeds.
    """
    rng = Random(number // 2)
    rules = TWISTS.get(twist) or rng.choice(list(TWISTS.values()))
    if twist not in TWISTS:
        names = rng.sample(OFFERED, 3) if twist == THREE else [twist]
        rules = rules.with_kits([Kit(0, (), tuple(CHARMS[name] for name in names))] * 2)
    return Game(rules.with_house_rules(tokens=0), 2, Shuffler(f"twists {number // 2}")), number % 2


def share_won(twist, player, rival, rounds):
    won = 0
    for number in range(rounds):
        game, seat = new_round(twist, number)
        while game.winner is None:
            view = game.view(game.turn.seat)
            game.play(view.move, (player if view.seat == seat else rival).choose(view))
        won += game.winner == seat
    return won / rounds


def worst_band(twist, expert, rounds):
    rng, bands = Random(twist), [[] for _ in range(10)]
    hard = bots.load("hard")(rng)
    for number in range(rounds):
        (game, seat), promised, turns_to_go = new_round(twist, number), [], rng.randrange(12)
        while game.winner is None:
            view = game.view(game.turn.seat)
            if view.seat != seat or not view.safe:
                game.play(view.move, hard.choose(view))
                continue
            chances = expert.chances(view)
            card = max(view.safe, key=chances.get)
            if (turns_to_go := turns_to_go - 1) == -1:
                card, promised = rng.choice(view.safe), []
            promised.append(chances[card])
            game.play(view.move, card)
        for chance in promised if turns_to_go < 0 else ():
            bands[min(int(10 * chance), 9)].append((game.winner == seat) - chance)
    return max((100 * sum(band) / len(band) for band in bands if len(band) >= ENOUGH), key=abs)


def expert_row(rounds, twist):
    expert, greedy = (bots.load(name)(Random(0)) for name in ("expert", "greedy"))
    shares = [f"{share_won(twist, expert, rival, rounds):.1%}" for rival in (greedy, Wiser(Random(0)))]
    return f"| `{twist}` | {' | '.join(shares)} | {worst_band(twist, expert, rounds // 2):+.1f} |"


def charm_row(rounds, charm):
    expert = bots.load("expert")(Random(0))
    share = share_won(charm, expert, Wiser(Random(0)), rounds)
    return f"| {charm} | {share:.1%} | {worst_band(charm, expert, rounds):+.1f} |"


def character_row(rounds, bot):
    player, greedy = (bots.load(name)(Random(0)) for name in (bot, "greedy"))
    shares = [share_won(twist, player, greedy, rounds // len(TWISTS)) for twist in TWISTS]
    by_twist = " ".join(f"{share:.0%}" for share in shares)
    return f"| `{bot.removeprefix('cast:')}` | {mean(shares):.1%} | {by_twist} |"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("twists", nargs="*", default=list(TWISTS), help="only these twists")
    parser.add_argument("--cast", action="store_true", help="the cast against greedy: in all, and by twist")
    parser.add_argument("--charms", action="store_true", help="the charms, in place of the twists")
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    row, subjects = (character_row, CAST) if args.cast else (expert_row, args.twists)
    if args.charms:
        row, subjects = charm_row, [THREE, *OFFERED]
    with ProcessPoolExecutor(args.jobs) as cores:
        for line in cores.map(partial(row, args.rounds), subjects):
            print(line, flush=True)
