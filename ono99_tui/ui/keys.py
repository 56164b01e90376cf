"""Every key, declared once. Screens bind them by id; the key bar and the help are made from the bindings."""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase

from textual.binding import Binding
from textual.keys import key_to_character

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.text import N_, _, translate

CARDS = [f"card_{number}" for number in range(1, HAND_SIZE + 1)]

KEYS = {
    **{card: str(number) for number, card in enumerate(CARDS, 1)},
    "confirm": "enter",
    "select": "space",
    "hold": "space",
    "left": "left",
    "right": "right",
    "up": "up",
    "down": "down",
    "page_up": "pageup",
    "page_down": "pagedown",
    "first": "home",
    "last": "end",
    **{f"digit_{digit}": str(digit) for digit in range(10)},
    "minus_sign": "minus",
    "erase": "backspace",
    "skip": "s",
    "next_mistake": "n",
    "previous_mistake": "p",
    "hint": "h",
    "rematch": "r",
    "show_hands": "f",
    "friends": "f",
    "let_in": "y",
    "give_seat": "g",
    "refuse": "n",
    "puzzle": "z",
    "log": "l",
    "faster": "plus,equals_sign",
    "slower": "minus",
    "help": "question_mark",
    "back": "escape",
    "quit": "q",
    "interrupt": "ctrl+c,ctrl+q",
    "suspend": "ctrl+z",
    "redraw": "ctrl+l",
}
"""From id to keys, in the order that the key bar shows them."""

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_NAMES = _ARROWS | {"plus": "+", "minus": "-", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}

Keymap = Mapping[str, str]
ANY_KEY = "any"


def bind(id: str, action: str, in_key_bar: str = "", in_help: str = "") -> Binding:
    return Binding(KEYS[id], action, in_key_bar, tooltip=in_help, id=id)


def bind_any_key(action: str) -> Binding:
    """It gets each key that has no binding of its own."""
    return Binding(ANY_KEY, action)


QUIT = bind("quit", "app.quit", N_("quit"), N_("save and quit"))


SHORTCUTS = [Binding(letter, f"shortcut('{letter}')") for letter in ascii_lowercase]
"""For a screen whose letters come from the list of places. Its `check_action` says which ones count."""
_ON_EVERY_MENU = (
    "confirm",
    "select",
    "left",
    "right",
    "up",
    "down",
    "help",
    "back",
    "quit",
    "suspend",
    "redraw",
)


def is_free(letter: str, keymap: Keymap) -> bool:
    """Whether a menu can use it as a shortcut. The player's own choice of keys comes first."""
    return all(letter not in keymap.get(id, KEYS[id]).split(",") for id in _ON_EVERY_MENU)


def key_name(id: str, keymap: Keymap) -> str:
    """What is printed on the first key that has this id."""
    key = keymap.get(id, KEYS[id]).split(",")[0]
    if key == "space":
        return _("Space")
    if key in _NAMES:
        return _NAMES[key]
    character = key_to_character(key)
    return character if character and character.strip() and character.isprintable() else key.title()


def legend(bindings: Iterable[Binding], words: Callable[[Binding], str]) -> dict[str, list[str]]:
    """From what keys do, in the player's language, to their ids. Keys that do the same share an entry."""
    described = {binding.id: words(binding) for binding in bindings if words(binding)}
    entries: dict[str, list[str]] = {}
    for id in KEYS:
        if id in described:
            entries.setdefault(translate(described[id]), []).append(id)
    return entries


def spell(ids: list[str], keymap: Keymap) -> list[tuple[str, str | None]]:
    """Keys that share an entry, as short as they can be written: pieces of text, each with its key's id."""
    names = [key_name(id, keymap) for id in ids]
    if len(names) > 2 and "".join(names) in "123456789":
        return [(f"{names[0]}-{names[-1]}", None)]
    between = "" if set(names) <= set(_ARROWS.values()) else "/"
    pieces: list[tuple[str, str | None]] = []
    for name, id in zip(names, ids, strict=True):
        pieces += [(between, None), (name, id)]
    return pieces[1:]
