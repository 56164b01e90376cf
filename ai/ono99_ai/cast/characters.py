"""Who the characters are. It imports nothing, because the table reads it before its first frame."""

from typing import NamedTuple


def N_(message: str) -> str:
    """Marks a sentence for the game's catalogues."""
    return message


class Character(NamedTuple):
    name: str
    colour: str
    face: str
    description: str
    habit: str


CHARACTERS = {
    f"cast:{name.lower()}": Character(name, "calm", "(o_o)", "", "")
    for name in (
        "Pompom",
        "Quack",
        "Momo",
        "Kiki",
        "Bruno",
        "Pixel",
        "Ziggy",
        "Tango",
        "Rocco",
        "Vesper",
        "Sultan",
        "Orla",
    )
}
