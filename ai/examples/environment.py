"""One round of O'NO 99 as a PettingZoo environment. It needs `pip install pettingzoo`."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ono99_tui.engine import Card, Round, View

CARDS = list(Card)
"""An action is an index into this list."""
MOST_ROOM = 127
Observation = dict[str, NDArray[np.int8]]


def observe(view: View) -> Observation:
    """Return the room under the limit, the plays owed, and how many of each card the hand has."""
    room = min(max(view.rules.limit - view.total, 0), MOST_ROOM)
    return {
        "observation": np.array([room, view.plays_owed, *map(view.hand.count, CARDS)], np.int8),
        "action_mask": np.array([card in (view.safe or view.legal) for card in CARDS], np.int8),
    }


class Ono99Env(AECEnv[str, Any, Any]):
    """An episode is one round. Whoever loses it gets a reward of -1, and the others share +1."""

    metadata = {"name": "ono99_v0", "render_modes": []}

    def __init__(self, players: int = 2, rules: str = "standard") -> None:
        self.possible_agents = [f"seat_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(len(CARDS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MOST_ROOM, (2 + len(CARDS),), np.int8),
                action_mask=spaces.Box(0, 1, (len(CARDS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rules, self._rng = rules, Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(seed)
        self.agents = list(self.possible_agents)
        self._round = Round.deal(self._rng, players=len(self.agents), rules=self._rules)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0), dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._round.view().seat]

    def observe(self, agent: str) -> Observation:
        return observe(self._round.view(self.possible_agents.index(agent)))

    def step(self, action: int | None) -> None:
        if action is None:  # Once the round is over, each agent takes one last, empty step.
            self._was_dead_step(action)
            return
        self._round.play(CARDS[action])
        self.agent_selection = self.agents[self._round.view().seat]
        if (loser := self._round.loser) is not None:
            share = 1 / (len(self.agents) - 1)
            self.rewards = {agent: -1 if seat == loser else share for seat, agent in enumerate(self.agents)}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
