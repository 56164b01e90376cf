"""From a key as Textual reports it, and as the settings spell it, to the key in a binding."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from textual.keys import Keys, key_to_character

from ono99_tui.text import _
from ono99_tui.text.keyboards import normalise_key
from ono99_tui.ui.compat.internals import name_of_key
from ono99_tui.ui.keys import CARDS, KEYS, Keymap

_ALIASES = {"add": "plus", "subtract": "minus", "equal": "equals_sign", "esc": "escape", "return": "enter"}
"""Keypad keys under the kitty protocol, and names that people use."""
_TABLE_ONLY = {*CARDS, "skip", "hold", "hint", "friends", "faster", "slower"}
_CHOOSING, _WATCHING = {*CARDS, "select"}, {"skip", "hold"}
_INDISTINCT = {"ctrl+i", "ctrl+m", "ctrl+h", "ctrl+j"}
"""Most terminals send these as Tab, Enter and Backspace."""
_NEVER_AT_THE_TABLE = {id for id in KEYS if id.startswith(("digit_", "page_"))} | {
    *("minus_sign", "erase", "first", "last", "up", "down", "rematch", "show_hands"),
    *("next_mistake", "previous_mistake", "puzzle"),
}
_GIVE_WAY = {"friends", "let_in", "give_seat", "refuse", "next_mistake", "previous_mistake", "puzzle"}
"""Ids that yield their default key without a complaint, as a user's `[keys]` may already use it."""


def plain_key(key: str, character: str | None, number_row: Mapping[str, str]) -> str:
    """The same key whatever its case, script or protocol."""
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    if name in _ALIASES:
        name = _ALIASES[name]
    elif typed := (name if len(name) == 1 else character if character and character.isprintable() else None):
        name = name_of_key(normalise_key(typed[0], {} if modifiers else number_row))
        if name.isalpha() and "shift" in modifiers:
            modifiers.remove("shift")
    return "+".join([*modifiers, name])


def read_keymap(wishes: Iterable[tuple[str, str]], number_row: Mapping[str, str]) -> tuple[Keymap, list[str]]:
    """The keys that the settings rebind, and a message for each entry that is ignored."""
    keymap, complaints = {}, []
    for id, typed in wishes:
        keys = [_spelled(key, number_row) for key in ([typed] if len(typed) == 1 else typed.split(","))]
        if id not in KEYS or id == "interrupt":
            complaints.append(_("Under [keys], {id} is not a key that can be changed.").format(id=id))
        elif not all(map(_is_a_key, keys)):
            complaints.append(
                _("Under [keys], {id} is ignored: {key} is no key.").format(id=id, key=repr(typed))
            )
        else:
            keymap[id] = ",".join(keys)
    while clash := _first_clash(keymap):
        id, other = clash if clash[0] in keymap else reversed(clash)
        message = _("Under [keys], {id} is ignored: {other} has that key. Give {other} another key too.")
        if other == "interrupt":
            message = _("Under [keys], {id} is ignored: that key always quits.")
        complaints.append(message.format(id=id, other=other))
        del keymap[id]
    if "+" in number_row:  # on this keyboard, + plays card 1
        keymap.setdefault("faster", "equals_sign,plus")
    return keymap, complaints[:3]


def _spelled(key: str, number_row: Mapping[str, str]) -> str:
    key = key if key == " " else key.strip().lower()
    return plain_key(key, None, number_row) if key else ""


def _is_a_key(key: str) -> bool:
    *modifiers, name = key.split("+")
    known = name in {each.value for each in Keys} | {"plus", "minus"} or bool(key_to_character(name))
    return known and key not in _INDISTINCT and set(modifiers) <= {"ctrl", "shift"}


def _first_clash(keymap: Keymap) -> tuple[str, str] | None:
    keys = {id: set(keymap.get(id, usual).split(",")) for id, usual in KEYS.items()}
    for pair in combinations(KEYS, 2) if keymap else ():
        ids = set(pair)
        apart = (ids & _TABLE_ONLY and ids & _NEVER_AT_THE_TABLE) or (ids & _WATCHING and ids & _CHOOSING)
        if keys[pair[0]] & keys[pair[1]] and not apart and not (ids & _GIVE_WAY).difference(keymap):
            return pair
    return None
