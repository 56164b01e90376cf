"""Checks a host's events. It is trusted to deal fairly, but an impossible event could crash the screen."""

from ono99_tui.engine import events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.events import Event
from ono99_tui.engine.turn import Turn
from ono99_tui.table.scene import Scene


def is_possible(event: Event, scene: Scene, own_seats: tuple[int, ...]) -> bool:
    left = [seat for seat in range(scene.players) if seat not in scene.out]
    between_rounds = scene.showdown or not scene.round
    match event:
        case events.RoundStarted(number, dealer, draw_count):
            fits = (dealer is None or dealer in left) and 0 <= draw_count <= len(scene.rules.deck)
            return fits and between_rounds and number == scene.round + 1 and len(left) > 1
        case events.Won(seat):
            return scene.showdown and scene.winner is None and left == [seat]
    return not between_rounds and getattr(event, "seat", left[0]) in left and _fits(event, scene, own_seats)


def _fits(event: Event, scene: Scene, own_seats: tuple[int, ...]) -> bool:
    """For an event within a round, about a seat that is still in."""
    rules, actor = scene.rules, getattr(event, "seat", None)
    on_turn = scene.in_play and actor == scene.turn.seat
    match event:
        case events.Dealt(seat, hand):
            seen = sum(card is not None for card in hand)
            return (
                not scene.hands[seat] and len(hand) == HAND_SIZE and seen == HAND_SIZE * (seat in own_seats)
            )
        case Turn(seat, direction, owed, next_owes):
            dealt = all(hand or each in scene.out for each, hand in enumerate(scene.hands))
            ready = dealt and not scene.gap and len(scene.out) < scene.players - 1
            if seat in own_seats:
                hand = scene.view(seat).hand
                ready = ready and len(hand) == HAND_SIZE and bool(rules.legal(hand, scene.total))
            return ready and direction in (1, -1) and {owed, next_owes} <= {1, 2}
        case events.Played(seat, slot, card, total):
            held = slot in range(HAND_SIZE) and on_turn and scene.hands[seat][slot] in (card, None)
            return (
                held
                and card in rules.deck
                and not scene.gap
                and total == rules.total_after(scene.total, card)
            )
        case events.Swapped():
            return on_turn and not scene.gap
        case events.Reshuffled(draw_count):
            return scene.in_play and 0 <= draw_count <= len(rules.deck)
        case events.Drew(seat, slot, drawn):
            seen_right = (drawn is not None) == (seat in own_seats)
            return on_turn and slot in range(HAND_SIZE) and seen_right and not rules.busts(scene.total)
        case events.Busted(_, card, total):
            return on_turn and (card, total) == (scene.top_card, scene.total) and rules.busts(total)
        case events.Stuck(seat):
            return not rules.can_bust and bool(scene.hands[seat])
        case events.TokenLost(seat, left):
            return seat == scene.loser and left == scene.tokens[seat] - 1 >= 0
        case events.WentOut(seat):
            return seat == scene.loser and len(scene.out) < scene.players - 1
        case events.RoundEnded(hands):
            sizes = [len(hand) for hand in scene.hands]
            if scene.gap:
                sizes[scene.gap[0]] -= 1
            return list(map(len, hands)) == sizes and scene.loser is not None and bool(scene.discards)
    return False
