"""How a player looks. It follows from what everyone can see, so a face gives no card away."""

from enum import Enum

from ono99_tui.table.scene import Scene

_NEAR = 10
"""Within this of the limit, a number card can bust."""


class Mood(Enum):
    """Each value is the pair of eyes to put on a face. `CALM` leaves the face unchanged."""

    CALM = ""
    PLEASED = "^^"
    WORRIED = "><"
    BUST = "xx"
    OUT = "--"
    WINNER = "**"

    def on(self, face: str) -> str:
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
    near = scene.rules.limit - scene.total < _NEAR
    just_played = bool(scene.plays) and scene.plays[-1][0] == seat
    if scene.turn.seat == seat and not just_played:
        return Mood.WORRIED if near or scene.turn.plays_owed == 2 else Mood.CALM
    return Mood.PLEASED if near and just_played else Mood.CALM
