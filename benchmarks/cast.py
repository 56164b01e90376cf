"""Measures each character's strength and habit, and prints the rows of the table in docs/bots.md."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from argparse import ArgumentParser

from strength import SEED

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.arena import jobs as arena_jobs
from ono99_tui.features.arena.games import Arena, interval
from ono99_tui.host import bots

HABIT_GAMES = 300


def strength(bot, games, jobs):
    wins = arena_jobs.wins(Arena([bot, "greedy"], STANDARD, SEED), games, jobs)[0]
    low, high = interval(wins, games)
    return f"{wins / games:.1%} | {100 * low:.1f}–{100 * high:.1f}"


def habit(bot):
    """Return three table cells on a character's habit.

    They say how often in a game it has the choice to follow the habit, how often it then does, and how often
    the expert would in its place.
    """
    character = bots.load(bot)
    choices = own = experts = 0
    for seed in range(HABIT_GAMES):
        game = Game(STANDARD, 2, Shuffler(f"habit {SEED} {seed}"))
        *players, expert = (bots.load(name)(bots.rng_for(seed, 0)) for name in (bot, "greedy", "expert"))
        while game.winner is None:
            view = game.view(game.turn.seat)
            card = players[view.seat].choose(view)
            if view.seat == 0 and len({character.habit(view, each) for each in view.safe}) == 2:
                choices += 1
                own += character.habit(view, card)
                experts += character.habit(view, expert.choose(view))
            game.play(view.move, card)
    return f"{choices / HABIT_GAMES:.1f} | {own / choices:.0%} | {experts / choices:.0%}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these characters")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    print("| Rung | Bot | Wins | 95% interval | Choices a game | Follows its habit | `expert` would |")
    print("|---|---|---|---|---|---|---|")
    for bot in [f"cast:{name}" for name in args.names] or CAST:
        figures = f"{strength(bot, args.games, args.jobs)} | {habit(bot)}"
        print(f"| {CAST.index(bot) + 1} | `{bot.removeprefix('cast:')}` | {figures} |", flush=True)
