"""Defines, loads and saves the small value nets that estimate the chance of surviving the round."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ono99_tui.engine import Rules

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
DUEL, CROWD = "duel", "crowd"
TWISTED_WEIGHTS = WEIGHTS.with_name("twisted.npz")
TWISTED_DUEL, TWISTED_CROWD = "twisted duel", "twisted crowd"
CHARMED_WEIGHTS = WEIGHTS.with_name("charmed.npz")
CHARMED_DUEL, CHARMED_CROWD = "charmed duel", "charmed crowd"
_FILES = {
    DUEL: WEIGHTS,
    CROWD: WEIGHTS,
    TWISTED_DUEL: TWISTED_WEIGHTS,
    TWISTED_CROWD: TWISTED_WEIGHTS,
    CHARMED_DUEL: CHARMED_WEIGHTS,
    CHARMED_CROWD: CHARMED_WEIGHTS,
}

ONE = 48
"""A net's inputs are encoded as bytes, and this value stands for 1.0."""


class Net:
    """A `Net` is a fully connected neural network with ReLU layers and one output."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters
        """This list holds the weights and then the biases of each layer in turn."""

    def activations(self, inputs: Floats) -> list[Floats]:
        """Return the inputs, followed by each layer's outputs. The last layer's are the log-odds."""
        layers = [inputs]
        for weights, biases in zip(self.parameters[::2], self.parameters[1::2], strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], 0, out=layers[-1])
            layers.append(layers[-1] @ weights)
            layers[-1] += biases
        return layers

    def chances(self, inputs: Floats) -> Floats:
        """Return the chance of surviving the round for each row of inputs."""
        return chance(self.activations(inputs)[-1][:, 0])


def chance(log_odds: Floats) -> Floats:
    """Return the probabilities for these log-odds, by a logistic function that cannot overflow."""
    return cast(Floats, 0.5 + 0.5 * np.tanh(0.5 * log_odds))


def net_for(rules: Rules, players_left: int) -> str:
    """Return the name of the net to use under these rules, with this many players left.

    Two-player games in which the 99 is not a dead card have their own net, because skill counts most there.
    Games with a twist or pockets have a separate pair of nets, and so do games with charms.
    """
    if rules.triggers:
        return CHARMED_DUEL if players_left == 2 else CHARMED_CROWD
    if not rules.as_printed:
        return TWISTED_DUEL if players_left == 2 else TWISTED_CROWD
    return DUEL if players_left == 2 and not rules.has_dead_99 else CROWD


@cache
def load_net(name: str, path: Path | None = None) -> Net:
    """Return a net from a weights file, by default the expert's.

    It is cached, so copy it before changing it.
    """
    with np.load(path or _FILES[name], allow_pickle=False) as arrays:
        keys = sorted(key for key in arrays if key.partition(".")[0] == name)
        return Net([arrays[key].astype(np.float32) for key in keys])


def save_nets(nets: Mapping[str, Net], path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{name}.{index}": array.astype(np.float16)
        for name, net in nets.items()
        for index, array in enumerate(net.parameters)
    }
    with path.open("wb") as file:
        # No allow_pickle=False: numpy 2.0 would store it as one more array.
        np.savez_compressed(file, **arrays)
