"""What the full screen shows at a glance, as sentences."""

from collections.abc import Sequence

from ono99_tui.engine import Rules, View
from ono99_tui.engine.events import Event, RoundEnded, Won
from ono99_tui.engine.seats import Seat
from ono99_tui.frontend.appearance import Effect, Status, outcome_of, statuses
from ono99_tui.frontend.coaching import Ranking
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.scene import Scene
from ono99_tui.text import _, counts, guide
from ono99_tui.text.cast import habit, level_name
from ono99_tui.text.counts import percent
from ono99_tui.text.names import bot_description, card_name, direction_name
from ono99_tui.text.narrator import Narrator


def tell(narrator: Narrator, event: Event, before: Scene) -> list[str]:
    sentence = narrator.tell(event, before)
    lines = [sentence] if sentence else []
    if isinstance(event, RoundEnded):
        lines += [
            narrator.about(
                seat, _("You held {cards}."), _("{name} held {cards}."), cards=", ".join(map(card_name, hand))
            )
            for seat, hand in enumerate(event.hands)
            if hand
        ]
    if isinstance(event, Won):
        lines += [
            f"{place}. {narrator.names[seat]}, {narrator.standing(before, seat)}."
            for place, seat in enumerate(before.standings, 1)
        ]
    return lines


def hand(view: View, *, sums: bool) -> list[str]:
    messages = {
        Effect.TOO_HIGH: _("Key {key}: the {card}, which is too high."),
        Effect.UNTOLD: _("Key {key}: the {card}."),
        Effect.BUSTS: _("Key {key}: the {card}, which busts with {total}."),
    }
    lines = []
    for key, card in enumerate(view.hand, 1):
        effect, total = outcome_of(view, card, sums=sums)
        message = messages.get(effect, _("Key {key}: the {card}, which makes {total}."))
        lines.append(message.format(key=key, card=card_name(card), total=total))
    return lines


def total(view: View) -> str:
    message = _("The total is {total}, with {count} to spare.")
    return message.format(total=view.total, count=view.rules.limit - view.total)


def players(narrator: Narrator, seats: Sequence[Seat], scene: Scene, *, habits: bool) -> list[str]:
    lines = []
    for number, seat in enumerate(seats):
        facts = [narrator.names[number], *([level_name(seat.bot)] if seat.bot else [])]
        status = statuses(scene, number)
        if Status.OUT in status:
            facts.append(_("out"))
        elif Status.LAST_CHANCE in status:
            facts.append(Status.LAST_CHANCE.words)
        elif held := scene.tokens[number]:
            facts.append(counts.tokens(held))
        if Status.NEXT in status:
            facts.append(_("plays next"))
        lines.append(", ".join(facts) + ".")
        if habits and seat.bot in CHARACTERS:
            lines[-1] += f" {bot_description(seat.bot)} {habit(seat.bot)}"
        if pockets := scene.pockets_held(number):
            lines[-1] += " " + _("In the pocket: {cards}.").format(cards=", ".join(map(card_name, pockets)))
    return [*lines, _("Play goes {direction}.").format(direction=direction_name(scene.turn.direction))]


def chances(view: View, ranking: Ranking) -> list[str]:
    message = _("Key {key}, the {card}: {chance} to survive this round.")
    return [
        message.format(key=view.hand.index(card) + 1, card=card_name(card), chance=percent(chance))
        for card, chance in ranking.chances.items()
    ]


def commands() -> list[str]:
    return [
        _("To play a card, type its key, 1 to 4, or its name, as in hold or play 7. Enter repeats."),
        _("At the table: hand, total, players, gone, last, log, hint. Also: long, short, help, quit."),
    ]


def how_to_play(rules: Rules, players_left: int) -> list[str]:
    line = _("{card}: {effect} The deck has {count}.")
    effects = [
        line.format(card=kind.label or card_name(kind.card), effect=kind.effect, count=kind.copies)
        for kind in guide.card_effects(rules, players_left)
    ]
    return [*guide.goal(rules), *effects, guide.tip(rules, players_left)]
