"""Creates value nets, and improves them by gradient descent."""

from itertools import pairwise

import numpy as np

from ono99_ai.expert.features import WIDTH
from ono99_ai.expert.net import Floats, Net, chance

LAYERS = (WIDTH, 192, 64, 1)


def new_net(rng: np.random.Generator) -> Net:
    """Return an untrained net with random weights."""
    parameters: list[Floats] = []
    for inputs, outputs in pairwise(LAYERS):
        weights = rng.normal(0, (1 / inputs) ** 0.5, (inputs, outputs))
        parameters += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
    return Net(parameters)


def copy_of(net: Net) -> Net:
    return Net([array.copy() for array in net.parameters])


def widened(net: Net, width: int) -> Net:
    """Return a copy of the net that takes this many inputs. The new ones have zero weights."""
    weights, *rest = copy_of(net).parameters
    return Net([np.pad(weights, ((0, width - len(weights)), (0, 0))), *rest])


def gradients(net: Net, inputs: Floats, targets: Floats) -> list[Floats]:
    """Return the gradients of the mean cross-entropy, a loss that makes the outputs calibrated chances."""
    *layers, log_odds = net.activations(inputs)
    error = (chance(log_odds) - targets[:, None]) / np.float32(len(targets))
    found: list[Floats] = []
    for layer, weights in zip(reversed(layers), net.parameters[-2::-2], strict=True):
        found = [layer.T @ error, error.sum(axis=0), *found]
        if layer is not inputs:
            error = (error @ weights.T) * (layer > 0)
    return found


class Learner:
    """Updates a net's weights in place with the Adam optimiser and a little weight decay."""

    def __init__(self, net: Net) -> None:
        self.net = net
        self._means = [np.zeros_like(array) for array in net.parameters]
        self._squares = [np.zeros_like(array) for array in net.parameters]
        self._steps = 0

    def step(self, inputs: Floats, targets: Floats, rate: float) -> None:
        """Make one update from a batch of examples, at this learning rate."""
        self._steps += 1
        size = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, gradient, mean, square in zip(
            self.net.parameters, gradients(self.net, inputs, targets), self._means, self._squares, strict=True
        ):
            # The tiny terms keep idle weights away from denormal numbers, which are very slow.
            mean += 0.1 * (gradient - mean) + 1e-14
            square += 0.001 * (gradient * gradient - square) + 1e-18
            array -= size * mean / np.sqrt(square) + (0.02 * rate) * array
