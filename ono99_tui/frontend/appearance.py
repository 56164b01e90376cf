"""What a seat and a card in the hand say, in the full screen, in lines and on a phone."""

from enum import Enum, auto
from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.table.scene import Scene
from ono99_tui.text import N_, _, translate


class Status(Enum):
    """Each value is what the seat says."""

    WINNER = N_("WINNER")
    OUT = N_("OUT")
    BUST = N_("BUST")
    TO_PLAY = N_("to play")
    TO_PLAY_TWO = N_("to play ×2")
    NEXT = N_("next")
    NEXT_TWO = N_("next ×2")
    LAST_CHANCE = N_("last chance")

    @property
    def words(self) -> str:
        return translate(self.value)


def just_lost(scene: Scene, seat: int) -> bool:
    """Whether the table is showing that this seat has lost the round."""
    return scene.loser == seat and not scene.in_play and scene.winner is None


def statuses(scene: Scene, seat: int) -> list[Status]:
    """A seat's statuses, the most important first. With room for only one, show the first."""
    if seat in scene.out:
        return [Status.OUT]
    plays, is_next = (scene.in_play and seat == each for each in (scene.turn.seat, scene.next_up))
    head_to_head = scene.players_left == 2  # then "next" is obvious, so it ranks last
    facts = (
        (Status.WINNER, scene.winner == seat),
        (Status.BUST, just_lost(scene, seat) and scene.rules.can_bust),
        (Status.TO_PLAY_TWO if scene.turn.plays_owed == 2 else Status.TO_PLAY, plays),
        (Status.NEXT_TWO, is_next and scene.turn.next_owes == 2),
        (Status.NEXT, is_next and not head_to_head),
        (Status.LAST_CHANCE, scene.on_last_chance(seat)),
        (Status.NEXT, is_next and head_to_head),
    )
    return [status for status, holds in facts if holds]


class Effect(Enum):
    SAFE = auto()
    BUSTS = auto()
    TOO_HIGH = auto()
    """It would bust, and these rules do not allow that."""
    TRADE = auto()
    UNTOLD = auto()
    """In sums mode the player works it out."""


class Outcome(NamedTuple):
    """What playing a card would do."""

    effect: Effect
    total: int

    @property
    def warning(self) -> str:
        return {Effect.BUSTS: _("BUST"), Effect.TOO_HIGH: _("HIGH")}.get(self.effect, "")

    @property
    def label(self) -> str:
        """For the card's face, after any warning."""
        labels = {Effect.SAFE: f"→ {self.total}", Effect.TRADE: _("trade"), Effect.UNTOLD: "→ ?"}
        return labels.get(self.effect, str(self.total))


def outcome_of(view: View, card: Card, *, sums: bool = False) -> Outcome:
    if card not in view.legal:
        effect = Effect.TOO_HIGH
    elif view.rules.is_swap(view.hand):
        effect = Effect.TRADE
    elif sums:
        effect = Effect.UNTOLD
    else:
        effect = Effect.SAFE if card in view.safe else Effect.BUSTS
    return Outcome(effect, view.total_after(card))
