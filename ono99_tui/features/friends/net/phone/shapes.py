"""What the lobby, the table and the result all show on the page."""

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.faces import FACES, USUAL_FACE
from ono99_tui.text import guide
from ono99_tui.text.names import card_label, card_letters, card_name

Shape = dict[str, object]
"""Something for the page to draw, as JSON."""


def guide_shape(rules: Rules, players_left: int) -> Shape:
    kinds = [
        {"kind": str(kind.card), "name": kind.label or card_name(kind.card), "effect": kind.effect}
        for kind in guide.card_effects(rules, players_left)
    ]
    return {"goal": guide.goal(rules), "kinds": kinds, "tip": guide.tip(rules, players_left)}


def likeness(bot: str | None, seat: int | None = None, face: str = "") -> Shape:
    """The page has its own portraits: a person in their seat's colour, and a bot that is no character."""
    if bot in CHARACTERS:
        return {"coat": CHARACTERS[bot].colour, "portrait": " ".join(CHARACTERS[bot].portrait.split())}
    if bot:
        return {"coat": "robot", "portrait": "robot"}
    return {"coat": "robot" if seat is None else f"person-{seat % MAX_PLAYERS}", "portrait": face_shape(face)}


def face_shape(face: str) -> str:
    """The usual face takes its seat's colour."""
    return " ".join(FACES[face].portrait.split()) if face in FACES and face != USUAL_FACE else "person"


def card_shape(card: Card | None) -> Shape | None:
    if card is None:
        return None
    return {
        "card": str(card),
        "label": card_label(card),
        "brief": card_letters(card),
        "says": card_name(card),
    }
