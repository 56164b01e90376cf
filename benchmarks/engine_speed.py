"""Measures plays per second with random players, for this engine and two others, on one core.

Each engine makes the acting player's observation at every move. The engines take turns in short spells, so
that a busy machine slows them alike. Install the other two with `pip install open_spiel rlcard`.
"""

import random
import statistics
import time

import pyspiel
import rlcard

from ono99_tui.engine import Round

PLAYERS, SPELLS, SECONDS = 4, 120, 0.03
"""The engines take many short spells in turn, so that a machine whose speed drifts treats all three alike."""
rng = random.Random(1)
crazy_eights = pyspiel.load_game("crazy_eights", {"players": PLAYERS})
uno = rlcard.make("uno", config={"seed": 1})


def play_ono99() -> int:
    round = Round.deal(rng, players=PLAYERS)
    while round.loser is None:
        view = round.view()
        round.play(rng.choice(view.legal))
    return view.move + 1


def play_crazy_eights() -> int:
    """Play one game of OpenSpiel's Crazy Eights, and return the number of plays.

    Deals and draws are chance nodes. As in the other engines, they take time but do not count as plays.
    """
    state, plays = crazy_eights.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor()
            plays += 1
        state.apply_action(rng.choice(state.legal_actions()))
    return plays


def play_uno() -> int:
    (state, _), plays = uno.reset(), 0
    while not uno.is_over():
        state, _ = uno.step(rng.choice(list(state["legal_actions"])))
        plays += 1
    return plays


def rate(play_game) -> float:
    plays, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        plays += play_game()
    return plays / spent


if __name__ == "__main__":
    engines = {"ono99": play_ono99, "OpenSpiel crazy_eights": play_crazy_eights, "RLCard UNO": play_uno}
    spells = [[rate(play_game) for play_game in engines.values()] for _ in range(SPELLS)]
    for index, name in enumerate(engines):
        each = statistics.median(spell[index] for spell in spells)
        ratio = statistics.median(spell[0] / spell[index] for spell in spells)
        print(f"{name:24}{each:>10,.0f} plays/s   ono99 is {ratio:.2f}×")
