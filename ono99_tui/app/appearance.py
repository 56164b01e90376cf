"""Decides what a seat and a card in the hand show, for every front end."""

from enum import Enum, auto
from typing import NamedTuple

from ono99_tui.engine import Card, View
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import N_, _, translate
from ono99_tui.text.charms import charm_title


class Mood(Enum):
    """A `Mood` is the expression on a seat's face.

    Each value is the pair of eyes to put on the face. `CALM` leaves the face unchanged.
    """

    CALM = ""
    PLEASED = "^^"
    WORRIED = "><"
    BUST = "xx"
    OUT = "--"
    WINNER = "**"

    def on(self, face: str) -> str:
        """Return a five-character face with this mood's eyes in place of its own."""
        return face[0] + self.value[0] + face[2] + self.value[1] + face[4] if self.value else face


def mood_of(scene: Scene, seat: int) -> Mood:
    if scene.winner == seat:
        return Mood.WINNER
    round_lost = scene.loser is not None and not scene.in_play
    if round_lost and scene.loser == seat:
        return Mood.BUST
    if seat in scene.out:
        return Mood.OUT
    if round_lost:
        return Mood.PLEASED
    if not scene.in_play or scene.rules.busts(scene.total):
        return Mood.CALM
    near = scene.rules.is_near(scene.total)
    just_played = bool(scene.plays) and scene.plays[-1][0] == seat
    if scene.turn.seat == seat and not just_played:
        return Mood.WORRIED if near or scene.turn.plays_owed == 2 else Mood.CALM
    return Mood.PLEASED if near and just_played else Mood.CALM


class Status(Enum):
    """A `Status` is a short label on a seat, such as "to play". Each value is its untranslated text."""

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
    """Return whether the table is showing that this seat has lost the round."""
    return scene.loser == seat and not scene.in_play and scene.winner is None


def statuses(scene: Scene, seat: int) -> list[Status]:
    """Return a seat's statuses, the most important first. With room for only one, show the first."""
    if seat in scene.out:
        return [Status.OUT]
    plays, is_next = (scene.in_play and seat == each for each in (scene.turn.seat, scene.next_up))
    head_to_head = scene.players_left == 2  # With two players "next" is obvious, so it ranks last.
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
    """An `Effect` is the kind of outcome that a card in the hand is marked with."""

    SAFE = auto()
    BUSTS = auto()
    TOO_HIGH = auto()
    """The card would bust, and these rules do not allow playing it."""
    TRADE = auto()
    UNTOLD = auto()
    """The outcome is hidden, because in sums mode the player works it out."""


class CardOutcome(NamedTuple):
    """A `CardOutcome` says what playing a card would do: its effect, and the new total."""

    effect: Effect
    total: int
    charms: str = ""
    """This names the charms that the card would fire."""

    @property
    def warning(self) -> str:
        return {Effect.BUSTS: _("BUST"), Effect.TOO_HIGH: _("HIGH")}.get(self.effect, "")

    @property
    def label(self) -> str:
        """Return the text for the card's face, which goes after any warning."""
        labels = {Effect.SAFE: f"→ {self.total}", Effect.TRADE: _("trade"), Effect.UNTOLD: "→ ?"}
        return labels.get(self.effect, str(self.total))


def outcome_of(view: View, card: Card, *, sums: bool = False) -> CardOutcome:
    """Return what playing this card would do. With `sums`, do not reveal whether it is safe or busts."""
    if card not in view.legal:
        effect = Effect.TOO_HIGH
    elif view.rules.is_swap(view.hand):
        effect = Effect.TRADE
    elif sums:
        effect = Effect.UNTOLD
    else:
        effect = Effect.SAFE if card in view.safe else Effect.BUSTS
    return CardOutcome(effect, view.total_after(card), "+".join(map(charm_title, view.effect(card).fired)))
