"""Puts into sentences what the full screen shows at a glance, in full and in brief."""

from collections.abc import Sequence

from ono99_tui.app.appearance import Effect, Status, outcome_of, statuses
from ono99_tui.app.choosing import TurnKeys
from ono99_tui.app.features import Ranking
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine import Card, Rules, View, events
from ono99_tui.engine.cards import ADDS, Cards
from ono99_tui.engine.events import Event, RoundEnded, Won
from ono99_tui.engine.record import Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _, folded, ngettext
from ono99_tui.text import guide
from ono99_tui.text.names import (
    bot_description,
    card_name,
    count_of_tokens,
    direction_name,
    habit,
    level_name,
    percent,
)
from ono99_tui.text.narrator import Narrator, rounds_to_win


def spoken(card: Card) -> str:
    """Return a card's name with "minus" spelled out, because a screen reader may skip a minus sign."""
    return _("minus 10") if card is Card.MINUS_TEN else card_name(card)


def tell_briefly(narrator: Narrator, event: Event, before: Scene) -> str | None:
    """Return the short wording of an event, or `None` if it needs no words."""
    match event:
        case events.Played(seat, card=card, total=total):
            if ADDS[card]:
                you, other = _("You make {total}."), _("{name}: {card} makes {total}.")
            else:
                you, other = _("You play {card}."), _("{name} plays {card}.")
            return narrator.about(seat, you, other, card=spoken(card), total=total)
        case Turn(seat, plays_owed=2) if seat == narrator.you:
            return None  # The prompt already tells the player to play two cards.
        case events.Busted() | events.Reshuffled():
            return narrator.caption(event, before)
        case events.TokenLost(seat, left) if left:
            you = ngettext("You have {count} token left.", "You have {count} tokens left.", left)
            other = ngettext("{name} has {count} token left.", "{name} has {count} tokens left.", left)
            return narrator.about(seat, you, other, count=left)
    return narrator.tell(event, before)


def turn(narrator: Narrator, view: View, *, sums: bool) -> str:
    """Return the whole prompt for a turn, on one line."""
    parts = [narrator.about(view.seat, _("Your turn."), _("Your turn, {name}."))]
    if view.plays_owed == 2:
        parts.append(_("Play two cards."))
    elif view.plays and view.plays[-1][0] == view.seat:
        parts.append(_("Play one more card."))
    parts.append(position(view, sums=sums or not view.safe))
    if not view.safe:
        parts.append(_("No card is safe. Press Enter."))
    elif view.rules.is_swap(view.hand):
        parts.append(narrator.explain(view, view.hand[0]))
    return " ".join(parts)


def position(view: View, *, sums: bool) -> str:
    """Return the total and the hand in words. With `sums`, do not say which cards bust."""
    parts = [_("Total {total}.").format(total=view.total)]
    warnings = {
        Effect.TOO_HIGH: _("Key {key}: {card}, too high."),
        Effect.BUSTS: _("Key {key}: {card} busts."),
    }
    for key, card in enumerate(view.hand, 1):
        outcome = outcome_of(view, card, sums=sums)
        usual = _("Key {key}: {card}, with {charms}.") if outcome.charms else _("Key {key}: {card}.")
        message = warnings.get(outcome.effect, usual)
        parts.append(message.format(key=key, card=spoken(card), charms=outcome.charms))
    return " ".join(parts)


CARD_KEYS = TurnKeys().cards


def slot_named(command: str, hand: Cards) -> int | None:
    """Return the slot that a command plays, by its key or its card's name, or `None` if it is neither."""
    if command in CARD_KEYS:
        return CARD_KEYS.index(command)
    return hand.index(card) if (card := card_named(command)) and card in hand else None


def card_named(command: str) -> Card | None:
    """Return the card that a command such as `hold`, `7` or `play the 2` names, or `None`."""
    words = command.split()
    for filler in (("play", _("play")), ("the", _("the"))):
        if words and words[0] in filler:
            del words[0]
    names = {folded(name): card for card in Card for name in (card, card_name(card), spoken(card))}
    return ({"minus10": Card.MINUS_TEN, "doubleplay": Card.DOUBLE} | names).get(folded("".join(words)))


def tell(narrator: Narrator, event: Event, before: Scene) -> list[str]:
    """Return the long wording of an event, with the hands after a round and the standings after a game."""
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
    """Return a sentence for each card, with its key and, except in sums mode, the total that it makes."""
    messages = {
        Effect.TOO_HIGH: _("Key {key}: the {card}, which is too high."),
        Effect.UNTOLD: _("Key {key}: the {card}."),
        Effect.BUSTS: _("Key {key}: the {card}, which busts with {total}."),
    }
    lines = []
    for key, card in enumerate(view.hand, 1):
        effect, total, _charms = outcome_of(view, card, sums=sums)
        message = messages.get(effect, _("Key {key}: the {card}, which makes {total}."))
        lines.append(message.format(key=key, card=card_name(card), total=total))
    return lines


def total(view: View) -> str:
    """Return a sentence that gives the total, and how far it is below the limit."""
    message = _("The total is {total}, with {count} to spare.")
    return message.format(total=view.total, count=view.rules.limit - view.total)


def players(narrator: Narrator, seats: Sequence[Seat], scene: Scene, *, habits: bool) -> list[str]:
    """Return a line on each seat, and then the direction of play. `habits` adds how each character plays."""
    lines = []
    for number, seat in enumerate(seats):
        facts = [narrator.names[number], *([level_name(seat.bot)] if seat.bot else [])]
        status = statuses(scene, number)
        if Status.OUT in status:
            facts.append(_("out"))
        elif Status.LAST_CHANCE in status:
            facts.append(Status.LAST_CHANCE.words)
        elif held := scene.tokens[number]:
            facts.append(count_of_tokens(held))
        if Status.NEXT in status:
            facts.append(_("plays next"))
        lines.append(", ".join(facts) + ".")
        if habits and seat.bot in CHARACTERS:
            lines[-1] += f" {bot_description(seat.bot)} {habit(seat.bot)}"
        if pockets := scene.pockets_held(number):
            lines[-1] += " " + _("In the pocket: {cards}.").format(cards=", ".join(map(card_name, pockets)))
    if scene.rules.kits and narrator.you is not None:
        lines += [*narrator.charms(scene.rules), rounds_to_win(scene, narrator.you)]
    return [*lines, _("Play goes {direction}.").format(direction=direction_name(scene.turn.direction))]


def chances(view: View, ranking: Ranking) -> list[str]:
    """Return a sentence for each ranked card, with its chance to survive the round."""
    message = _("Key {key}, the {card}: {chance} to survive this round.")
    return [
        message.format(key=view.hand.index(card) + 1, card=card_name(card), chance=percent(chance))
        for card, chance in ranking.chances.items()
    ]


def commands() -> list[str]:
    """Return the help on the commands that work at the table."""
    return [
        _("To play a card, type its key, 1 to 4, or its name, as in hold or play 3. Enter repeats."),
        _("At the table: hand, total, players, gone, last, log, hint. Also: long, short, help, quit."),
    ]


def how_to_play(rules: Rules, players_left: int) -> list[str]:
    line = _("{card}: {effect} The deck has {count}.")
    effects = [
        line.format(card=kind.label or card_name(kind.card), effect=kind.effect, count=kind.copies)
        for kind in guide.card_effects(rules, players_left)
    ]
    return [*guide.goal(rules), *effects, guide.tip(rules, players_left)]
