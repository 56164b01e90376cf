"""The game in few words, for listening."""

from ono99_tui.engine import Card, View, events
from ono99_tui.engine.cards import ADDS
from ono99_tui.engine.events import Event
from ono99_tui.engine.turn import Turn
from ono99_tui.frontend.appearance import Effect, outcome_of
from ono99_tui.table.scene import Scene
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator


def spoken(card: Card) -> str:
    """A card's name with "minus" spelled out, because a screen reader may skip a minus sign."""
    return _("minus 10") if card is Card.MINUS_TEN else card_name(card)


def tell(narrator: Narrator, event: Event, before: Scene) -> str | None:
    match event:
        case events.Played(seat, card=card, total=total):
            if ADDS[card]:
                you, other = _("You make {total}."), _("{name}: {card} makes {total}.")
            else:
                you, other = _("You play {card}."), _("{name} plays {card}.")
            return narrator.about(seat, you, other, card=spoken(card), total=total)
        case Turn(seat, plays_owed=2) if seat == narrator.you:
            return None  # the prompt says so
        case events.Busted() | events.Reshuffled():
            return narrator.caption(event, before)
        case events.TokenLost(seat, left) if left:
            you = ngettext("You have {count} token left.", "You have {count} tokens left.", left)
            other = ngettext("{name} has {count} token left.", "{name} has {count} tokens left.", left)
            return narrator.about(seat, you, other, count=left)
    return narrator.tell(event, before)


def turn(narrator: Narrator, view: View, *, sums: bool) -> str:
    """The whole prompt, on one line."""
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
    """The total and the hand. With `sums`, it is left to the player to see which cards go over."""
    parts = [_("Total {total}.").format(total=view.total)]
    warnings = {
        Effect.TOO_HIGH: _("Key {key}: {card}, too high."),
        Effect.BUSTS: _("Key {key}: {card} busts."),
    }
    for key, card in enumerate(view.hand, 1):
        message = warnings.get(outcome_of(view, card, sums=sums).effect, _("Key {key}: {card}."))
        parts.append(message.format(key=key, card=spoken(card)))
    return " ".join(parts)
