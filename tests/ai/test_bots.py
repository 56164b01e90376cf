"""How each bot behaves. How strong each is gets measured in benchmarks/strength.py."""

from itertools import product
from random import Random
from zlib import crc32

import numpy as np
import pytest

from ono99_ai.expert import Expert
from ono99_ai.expert.net import TWISTED_WEIGHTS, WEIGHTS, load_net, save_nets
from ono99_tui.engine import Card
from ono99_tui.engine.charms import CHARMS
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS, STANDARD, TWISTS, Kit
from ono99_tui.host import bots
from tests.positions import cards, position
from training import learner, train


@pytest.mark.parametrize("name", bots.BUILT_IN)
@pytest.mark.parametrize("edition", EDITIONS)
def test_no_bot_busts_while_it_has_a_safe_card(name, edition):
    rules = EDITIONS[edition]
    for players in range(2, rules.max_players + 1):
        game = Game(rules.with_house_rules(0, players % 2, players % 3), players, Shuffler(players))
        bot = bots.load(name)(Random(players))
        while game.winner is None:
            view = game.view(game.turn.seat)
            card = bot.choose(view)
            assert card in (view.safe or view.legal)
            game.play(view.move, card)


@pytest.mark.parametrize(
    ("name", "total", "hand", "choice"),
    [
        ("greedy", 91, "10 8 3 hold", "8"),
        ("greedy", 99, "-10 double reverse hold", "hold"),
        ("greedy", 99, "-10 double 99 hold", "99"),
        ("hard", 20, "10 8 -10 hold", "10"),
        ("hard", 99, "hold 99 -10 4", "-10"),
        ("expert", 10, "10 -10 10 10", "10"),
    ],
)
def test_choices(name, total, hand, choice):
    view = position(players=2, total=total, hands={0: hand}).view(0)
    assert bots.load(name)(Random(1)).choose(view) == choice


def test_the_expert_knows_a_good_hand_from_a_bad_one():
    def chances(hand):
        return Expert(Random(1)).chances(position(players=2, total=99, hands={0: hand}).view(0))

    good, bad = chances("hold hold reverse double"), chances("hold 9 9 9")
    assert bad["9"] == 0 < bad["hold"] < good["hold"] - 0.2 < 1


@pytest.mark.parametrize("path", [WEIGHTS, TWISTED_WEIGHTS])
def test_the_weights_are_small_and_are_only_numbers(path):
    assert path.stat().st_size < 1_000_000
    with np.load(path, allow_pickle=False) as arrays:
        assert {array.dtype for array in arrays.values()} == {np.dtype("float16")}


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(1)
    net = learner.new_net(rng)
    net.parameters = [array.astype(float) for array in net.parameters]
    inputs, targets = rng.random((8, learner.WIDTH)), rng.random(8)

    def loss():
        chances = net.chances(inputs)
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for array, gradient in zip(net.parameters, learner.gradients(net, inputs, targets), strict=True):
        before, nudge = loss(), rng.normal(0, 1e-8, array.shape)
        array += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-2)


@pytest.mark.parametrize("name", ["duel", "crowd", "orla", "response", "twisted duel", "twisted crowd"])
def test_training_is_seeded_and_its_weights_load(tmp_path, monkeypatch, name):
    monkeypatch.setattr(train, "BATCH", 64)
    monkeypatch.setattr(train, "LESSON", train.BATCH)
    monkeypatch.setattr("training.rounds.SIDE_BY_SIDE", 4)
    first, again, other = (train.train(name, 2 * train.BATCH, seed) for seed in (1, 1, 2))
    assert all(map(np.array_equal, first.parameters, again.parameters))
    assert not np.array_equal(first.parameters[0], other.parameters[0])
    save_nets({name: first}, tmp_path / "weights.npz")
    loaded = load_net(name, tmp_path / "weights.npz")
    assert loaded.parameters[0] == pytest.approx(first.parameters[0], abs=1e-3)


def test_under_the_printed_editions_every_bot_plays_as_it_always_has():
    plays = []
    for (number, name), rules in product(enumerate(sorted(bots.BUILT_IN)), EDITIONS.values()):
        game, bot = (
            Game(rules.with_house_rules(0), 2 + number % 2, Shuffler(number)),
            bots.load(name)(Random(1)),
        )
        while game.winner is None:
            plays.append(bot.choose(game.view(game.turn.seat)))
            game.play(game.move, plays[-1])
    assert (len(plays), crc32(" ".join(plays).encode())) == (2094, 2387805760)


@pytest.mark.parametrize("twist", TWISTS)
def test_no_bot_busts_on_a_twist_while_it_has_a_safe_card(twist):
    for number, name in enumerate(bots.BUILT_IN):
        players = 2 + number % 3
        rules = TWISTS[twist].with_kits(
            [Kit(0, (Card.DOUBLE,), (CHARMS["mirror"],)), *[Kit(0)] * (players - 1)]
        )
        game, bot = Game(rules, players, Shuffler(number)), bots.load(name)(Random(1))
        while game.round == 1 and game.winner is None:
            view = game.view(game.turn.seat)
            card = bot.choose(view)
            assert card in (view.safe or view.legal)
            game.play(view.move, card)


def test_the_expert_fears_a_pocket_that_it_knows_of():
    def chance(their_pockets):
        rules = STANDARD.with_kits([Kit(0), Kit(0, cards(their_pockets))])
        view = position(rules, 2, 0, {0: "hold 10 9 5"}).view(0)
        return max(Expert(Random(1)).chances(view).values())

    assert chance("99 hold") < chance("") - 0.1
