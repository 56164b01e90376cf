"""Declares the core's keys, applies the player's own keys, and detects a key that is held down."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import combinations
from string import ascii_lowercase

from textual.binding import Binding
from textual.keys import Keys, key_to_character
from textual.message import Message

from ono99_tui.app.choosing import TurnKeys
from ono99_tui.app.features import Key
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.i18n import N_, _, translate
from ono99_tui.i18n.keyboards import ALSO_ON_THE_C_KEY, normalise_key
from ono99_tui.tui.compat.rendering import name_of_key

CARDS = [f"card_{number}" for number in range(1, HAND_SIZE + 1)]

_CORE_KEYS = (
    *(Key(card, str(number), at_the_table=True) for number, card in enumerate(CARDS, 1)),
    Key("confirm", "enter", need=10),
    Key("select", "space", need=10),
    Key("hold", "space", at_the_table=True),
    Key("left", "left", need=5),
    Key("right", "right", need=5),
    Key("up", "up", at_the_table=False, need=4),
    Key("down", "down", at_the_table=False, need=4),
    Key("page_up", "pageup", at_the_table=False),
    Key("page_down", "pagedown", at_the_table=False),
    Key("first", "home", at_the_table=False),
    Key("last", "end", at_the_table=False),
    *(Key(f"digit_{digit}", str(digit), at_the_table=False) for digit in range(10)),
    Key("minus_sign", "minus", at_the_table=False),
    Key("erase", "backspace", at_the_table=False),
    Key("skip", "s", at_the_table=True, need=9),
    Key("hint", "h", at_the_table=True, need=6),
    Key("rematch", "r", at_the_table=False, need=9),
    Key("log", "l", need=2),
    Key("faster", "plus,equals_sign", at_the_table=True, need=2),
    Key("slower", "minus", at_the_table=True, need=2),
    Key("help", "question_mark"),
    Key("back", "escape"),
    Key("quit", "q", need=1),
    Key("interrupt", "ctrl+c,ctrl+q"),
    Key("suspend", "ctrl+z"),
    Key("redraw", "ctrl+l"),
)
KEYS = {key.id: key for key in _CORE_KEYS}
"""These are the core's keys by id, in the order in which the key bar shows them."""

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_NAMES = _ARROWS | {"plus": "+", "minus": "-", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}

ANY_KEY = "any"


class Keymap:
    """A `Keymap` knows every key's declaration, and which keys the player has chosen instead."""

    def __init__(self, feature_keys: Callable[[], Sequence[Key]]) -> None:
        """Start with no chosen keys. `feature_keys` imports every feature, so it is called only if needed."""
        self._feature_keys = feature_keys
        self.chosen: dict[str, str] = {}
        self.number_row: Mapping[str, str] = {}
        """This maps the characters that stand for digits on the player's keyboard to those digits."""

    @cached_property
    def all(self) -> dict[str, Key]:
        """Return the core's and the features' keys by id, in the order in which the key bar shows them."""
        features = self._feature_keys()
        groups = ([*(key for key in features if key.listed_before == core.id), core] for core in _CORE_KEYS)
        return {key.id: key for group in groups for key in group}

    def declared(self, id: str) -> Key:
        return KEYS.get(id) or self.all[id]

    def keys_of(self, id: str) -> list[str]:
        """Return the names of the keys that now do this."""
        return self.chosen.get(id, self.declared(id).default).split(",")


def bind(key: Key | str, action: str, in_key_bar: str = "", in_help: str = "") -> Binding:
    """Return a binding for a key, with its words for the key bar and the help. A core key may be its id."""
    key = KEYS[key] if isinstance(key, str) else key
    return Binding(key.default, action, in_key_bar, tooltip=in_help, id=key.id)


def bind_any_key(action: str) -> Binding:
    """Return a binding that gets each key that has no binding of its own."""
    return Binding(ANY_KEY, action)


QUIT = bind("quit", "app.quit", N_("quit"), N_("save and quit"))


SHORTCUTS = [Binding(letter, f"shortcut('{letter}')") for letter in ascii_lowercase]
"""These bind every letter, for a screen whose shortcuts come from the list of entry points.

The screen's `check_action` says which letters count.
"""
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
    """Return whether a menu can use this letter as a shortcut. The player's own keys take precedence."""
    return all(letter not in keymap.keys_of(id) for id in _ON_EVERY_MENU)


def key_name(id: str, keymap: Keymap) -> str:
    """Return what is printed on the first key that is bound to this id, and does not stand for a digit."""
    return min(map(_printed_on, keymap.keys_of(id)), key=lambda name: name in keymap.number_row)


def turn_keys(keymap: Keymap) -> TurnKeys:
    return TurnKeys([key_name(card, keymap) for card in CARDS], key_name("confirm", keymap))


def _printed_on(key: str) -> str:
    if key == "space":
        return _("Space")
    if key in _NAMES:
        return _NAMES[key]
    character = key_to_character(key)
    return character if character and character.strip() and character.isprintable() else key.title()


def legend(
    bindings: Iterable[Binding], words: Callable[[Binding], str], keymap: Keymap
) -> dict[str, list[str]]:
    """Return a map from what keys do, in the player's language, to their ids.

    `words` describes a binding. Keys with the same description share an entry, and keys with none are left
    out.
    """
    described = {binding.id: words(binding) for binding in bindings if binding.id and words(binding)}
    entries: dict[str, list[str]] = {}
    for id in KEYS if described.keys() <= KEYS.keys() else keymap.all:
        if id in described:
            entries.setdefault(translate(described[id]), []).append(id)
    return entries


def spell(ids: list[str], keymap: Keymap) -> list[tuple[str, str | None]]:
    """Write the keys of one legend entry as briefly as possible, as in "1-4" or "+/-".

    Return pieces of text, each with its key's id, or with `None` if the piece is not a single key.
    """
    names = [key_name(id, keymap) for id in ids]
    if len(names) > 2 and "".join(names) in "123456789":
        return [(f"{names[0]}-{names[-1]}", None)]
    between = "" if set(names) <= set(_ARROWS.values()) else "/"
    pieces: list[tuple[str, str | None]] = []
    for name, id in zip(names, ids, strict=True):
        pieces += [(between, None), (name, id)]
    return pieces[1:]


_ALIASES = {"add": "plus", "subtract": "minus", "equal": "equals_sign", "esc": "escape", "return": "enter"}
"""This maps other names to ours: keypad keys under the kitty protocol, and names that people use."""
_CHOOSING, _WATCHING = {*CARDS, "select"}, {"skip", "hold"}
"""A key for choosing a card may also be one for watching, since the two are never needed together."""
_INDISTINCT = {"ctrl+i", "ctrl+m", "ctrl+h", "ctrl+j"}
"""Most terminals send these as Tab, Enter and Backspace."""


def plain_key(key: str, character: str | None, number_row: Mapping[str, str]) -> str:
    """Return one name for a pressed key, whatever its case, its script or the terminal's protocol."""
    *modifiers, name = key.split("+") if len(key) > 1 else [key]
    if modifiers == ["ctrl"] and name in ALSO_ON_THE_C_KEY:
        name = "c"
    elif name in _ALIASES:
        name = _ALIASES[name]
    elif typed := (name if len(name) == 1 else character if character and character.isprintable() else None):
        name = name_of_key(normalise_key(typed[0], {} if modifiers else number_row))
        if name.isalpha() and "shift" in modifiers:
            modifiers.remove("shift")
    return "+".join([*modifiers, name])


def rebind(keymap: Keymap, chosen: Iterable[tuple[str, str]]) -> list[str]:
    """Put the player's own keys in a keymap. Return messages for the first three that had to be ignored."""
    complaints = []
    for id, typed in chosen:
        keys = [
            _spelled(key, keymap.number_row) for key in ([typed] if len(typed) == 1 else typed.split(","))
        ]
        if (id not in KEYS and id not in keymap.all) or id == "interrupt":
            complaints.append(_("Under [keys], {id} is not a key that can be changed.").format(id=id))
        elif not all(map(_is_a_key, keys)):
            complaints.append(
                _("Under [keys], {id} is ignored: {key} is no key.").format(id=id, key=repr(typed))
            )
        else:
            keymap.chosen[id] = ",".join(keys)
    while clash := _first_clash(keymap):
        id, other = clash if clash[0] in keymap.chosen else reversed(clash)
        message = _("Under [keys], {id} is ignored: {other} has that key. Give {other} another key too.")
        if other == "interrupt":
            message = _("Under [keys], {id} is ignored: that key always quits.")
        complaints.append(message.format(id=id, other=other))
        del keymap.chosen[id]
    return complaints[:3]


def _spelled(key: str, number_row: Mapping[str, str]) -> str:
    """Return the plain name of a key as it was written in the settings."""
    key = key if key == " " else key.strip().lower()
    return plain_key(key, None, number_row) if key else ""


def _is_a_key(key: str) -> bool:
    *modifiers, name = key.split("+")
    known = name in {each.value for each in Keys} | {"plus", "minus"} or bool(key_to_character(name))
    return known and key not in _INDISTINCT and set(modifiers) <= {"ctrl", "shift"}


def _first_clash(keymap: Keymap) -> tuple[str, str] | None:
    """Return the first two ids that share a key and can be active together, or `None`.

    A feature's key counts only if the player has changed it, since it otherwise gives way.
    """
    if not keymap.chosen:
        return None
    keys = [*_CORE_KEYS, *(keymap.all[id] for id in keymap.chosen if id not in KEYS)]
    for one, other in combinations(keys, 2):
        if not (ids := {one.id, other.id}) & keymap.chosen.keys():
            continue
        apart = {one.at_the_table, other.at_the_table} == {True, False} or (
            ids & _WATCHING and ids & _CHOOSING
        )
        if set(keymap.keys_of(one.id)) & set(keymap.keys_of(other.id)) and not apart:
            return one.id, other.id
    return None


class Verdict(Enum):
    """A `Verdict` says whether a key event is a new press, or a repeat of a key that is held down."""

    PRESSED = auto()
    HELD = auto()
    UNSURE = auto()
    """The key counts as pressed if it does not come again within `REPEAT_GAP`."""


class RepeatGuard:
    """A `RepeatGuard` tells a key that is held down from one that is pressed again.

    A terminal reports no key release, only the same key again and again. The first repeat comes late enough
    to look like a second press. Only the repeat right after it shows that the key is held. So a key that
    comes again soon waits a moment before it counts.
    """

    FIRST_REPEAT = 1.1
    """This many seconds is more than the longest common delay before a key starts to repeat."""
    REPEAT_GAP = 0.13
    """This many seconds is more than the gap between repeats, and short enough to go unnoticed."""

    def __init__(self) -> None:
        self._key: str | None = None
        self._time = 0.0
        self._verdict = Verdict.PRESSED

    def judge(self, key: str, time: float) -> Verdict:
        """Record a key event at this time, and return whether it is a press, a repeat or still unclear."""
        gap = time - self._time
        if key != self._key or gap >= self.FIRST_REPEAT:
            verdict = Verdict.PRESSED
        elif gap < self.REPEAT_GAP and self._verdict is not Verdict.PRESSED:
            verdict = Verdict.HELD
        else:
            verdict = Verdict.UNSURE
        self._key, self._time, self._verdict = key, time, verdict
        return verdict


def now() -> float:
    """Return the time by the clock that stamps key presses and clicks."""
    return Message().time
