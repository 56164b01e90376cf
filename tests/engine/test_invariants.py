"""Random games, under every edition and house rule, against what must always hold."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ono99_tui.engine import Card, Rules, events
from ono99_tui.engine.events import seen_by
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.host.scene import Scene

every_edition = pytest.mark.parametrize("edition", EDITIONS)
whole_games = settings(max_examples=25)  # each has hundreds of plays


def draw_game(data, edition):
    rules = EDITIONS[edition]
    tokens = data.draw(st.integers(0, 5)) if rules.can_bust else None
    rules = rules.with_house_rules(tokens, data.draw(st.booleans()), data.draw(st.booleans()))
    seed = data.draw(st.integers(0, 10**6))
    return Game(rules, data.draw(st.integers(2, rules.max_players)), Shuffler(seed)), Random(seed)


def random_card(game, rng):
    view = game.view(game.turn.seat)
    return rng.choice(view.safe if view.safe and rng.random() < 0.9 else view.legal)


@every_edition
@whole_games
@given(data=st.data())
def test_every_play_keeps_the_invariants(edition, data):
    game, rng = draw_game(data, edition)
    deck = Counter(game.rules.deck)
    while game.winner is None:
        tokens, out = game.tokens, game.out
        assert game.turn.seat not in out
        assert not game.rules.busts(game.total)
        assert all(len(game.hands[seat]) == 4 for seat in range(game.players) if seat not in out)
        happened = game.play(game.move, random_card(game, rng))
        assert Counter([*game.draw_pile, *game.discards, *sum(game.hands, ())]) == deck
        assert all(0 <= now <= before for now, before in zip(game.tokens, tokens, strict=True))
        assert out <= game.out
        assert not any(isinstance(event, events.Dealt) and event.seat in game.out for event in happened)
    assert game.out == set(range(game.players)) - {game.winner}


@every_edition
@given(data=st.data())
def test_hidden_cards_change_neither_view_nor_events(edition, data):
    game, rng = draw_game(data, edition)
    for _ in range(data.draw(st.integers(0, 40))):
        if game.winner is None:
            game.play(game.move, random_card(game, rng))
    me = data.draw(st.integers(0, game.players - 1))
    twin, player = deepcopy(game), game.turn.seat
    # Shuffle all that `me` cannot see, except the card that is about to be shown or drawn by `me`.
    card = game.view(player).legal[0] if game.winner is None else None
    hidden = [(twin.draw_pile, index) for index in range(len(twin.draw_pile) - (player == me))]
    hands = [list(hand) for hand in twin.hands]
    hidden += [
        (hand, slot)
        for seat, hand in enumerate(hands)
        for slot, held in enumerate(hand)
        if seat != me and (seat, held) != (player, card)
    ]
    shuffled = rng.sample([pile[index] for pile, index in hidden], len(hidden))
    for (pile, index), other in zip(hidden, shuffled, strict=True):
        pile[index] = other
    twin.hands = [tuple(hand) for hand in hands]
    assert twin.view(me) == game.view(me)

    if card and not game.rules.is_swap(game.hands[player]):
        slot = game.hands[player].index(card)
        seen = [[seen_by(event, [me]) for event in each.play(each.move, card, slot)] for each in (game, twin)]
        # The rules themselves show hidden cards at a round's end, and when a player is stuck.
        if not any(isinstance(event, events.RoundEnded | events.Stuck) for event in seen[0] + seen[1]):
            assert seen[0] == seen[1]


@every_edition
@whole_games
@given(data=st.data())
def test_a_scene_built_from_events_agrees_with_the_view(edition, data):
    game, rng = draw_game(data, edition)
    scene = Scene.empty(game.rules, game.players).after_all(seen_by(event, [0]) for event in game.opening)
    while game.winner is None:
        view = game.view(0)
        assert (scene.total, scene.turn, scene.tokens) == (view.total, view.turn, view.tokens)
        assert (scene.hands[0], scene.draw_count, set(scene.out)) == (view.hand, view.draw_count, view.out)
        assert not any(any(hand) for hand in scene.hands[1:])
        scene = scene.after_all(seen_by(event, [0]) for event in game.play(game.move, random_card(game, rng)))
    assert scene.standings[0] == scene.winner == game.winner


def test_a_view_is_frozen_and_holds_only_plain_values():
    view = Game(EDITIONS["standard"], 3, Shuffler(1)).view(0)

    def plain(value):
        if isinstance(value, Rules):
            return all(plain(getattr(value, name)) for name in value.__slots__)
        return all(map(plain, value)) if isinstance(value, tuple | frozenset) else type(value) in PLAIN

    PLAIN = (int, bool, str, Card)
    assert plain(view)
    with pytest.raises(AttributeError):
        view.total = 0
    with pytest.raises(AttributeError):
        view.rules.limit = 200


def test_a_seed_gives_the_same_deals_however_the_game_goes():
    def deals(seed, choices):
        game, rng = Game(EDITIONS["standard"], 8, Shuffler(seed)), Random(choices)
        while game.round < 6:
            game.play(game.move, random_card(game, rng))
        return game.dealer, [shuffle for shuffle in game.shuffler.shuffles if len(shuffle) == 54]

    assert deals(7, choices=1) == deals(7, choices=2) != deals(8, choices=1)
