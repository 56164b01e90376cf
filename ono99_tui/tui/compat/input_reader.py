"""Keeps stray input from crashing the game or playing a card.

Textual's reader crashes on a byte that is not UTF-8, and types out any sequence that it does not know: a
terminal's `ESC[?1;2c` would play cards 1 and 2. So this cuts the bytes into whole characters and sequences
first, and Textual's parser gets one at a time.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

_WHOLE = re.compile(
    rb"""\x1b(?:
        \[200~ (?P<paste>[^\x03]*?) \x1b\[201~
      | \[M (?P<mouse>...)
      | \[\[[A-E]                                       # a function key on the Linux console
      | \[ (?!M|\[|200~) [0-?]* [ -/]* [@-~]            # a control sequence
      | O [0-9;]* [@-~]
      | [\]PX^_] [^\x03\x07\x1b]* (?:\x07|\x1b\\)       # a string, such as the reply to a query
      | [^\x00-\x1f\[O\]PX^_] [\x80-\xbf]*              # Alt and a key
    )""",
    re.VERBOSE | re.DOTALL,
)
"""This matches a complete escape sequence."""
_BEGUN = re.compile(
    rb"""\x1b(?:
        \[200~ [^\x03]* | \[M .{0,2} | \[\[ | \[ [0-?]* [ -/]*
      | O [0-9;]* | [\]PX^_] [^\x03\x07\x1b]* (?:\x1b\Z)? |
    )""",
    re.VERBOSE | re.DOTALL,
)
"""This matches the start of an escape sequence, which may be the escape byte alone."""
_LONGEST = 32
"""A sequence with more bytes than this is dropped, because Textual's parser would type it out."""
_WANTED = (
    events.Key,
    events.MouseEvent,
    events.AppFocus,
    events.AppBlur,
    messages.TerminalSupportsSynchronizedOutput,
)


class InputReader:
    """An `InputReader` turns the terminal's bytes into Textual's messages, and drops unknown sequences."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._pending = b""
        self._after_escape = False

    @property
    def patience(self) -> float | None:
        """Return how many seconds to wait for the rest of a character or sequence, or `None` if none is due.

        After that much silence, call `time_out`.
        """
        if len(self._pending) > 1:
            return 1.0
        return 0.1 if self._pending or self._decoder.getstate()[0] else None

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the messages in these bytes, and keep an unfinished character or sequence for next time."""
        if self._after_escape and len(data) > 1 and data.startswith(b"["):
            data = b"\x1b" + data  # A slow connection split a sequence right after its first byte.
        data, self._pending, self._after_escape = self._pending + data, b"", False
        at = 0
        while at < len(data):
            if data[at] != 0x1B:
                yield from self._typed(self._decoder.decode(data[at : at + 1]))
                at += 1
                continue
            yield from self._typed(self._decoder.decode(b"", final=True))
            if whole := _WHOLE.match(data, at):
                yield from self._sequence(whole)
                at = whole.end()
                continue
            begun = _BEGUN.match(data, at)
            assert begun
            if begun.end() == len(data):
                self._pending = data[at:]
            elif begun[0] == b"\x1b":
                yield events.Key("escape", "\x1b")
            at = begun.end()

    def time_out(self) -> Iterator[Message]:
        """Stop waiting for the rest of the input. A lone escape byte then counts as the Escape key."""
        yield from self._typed(self._decoder.decode(b"", final=True))
        if self._pending == b"\x1b":
            self._after_escape = True
            yield events.Key("escape", "\x1b")
        self._pending = b""

    def _typed(self, text: str) -> Iterator[Message]:
        for character in text:
            yield from _parsed(character)

    def _sequence(self, whole: re.Match[bytes]) -> Iterator[Message]:
        if whole["paste"] is not None:
            yield events.Paste(whole["paste"].decode(self._encoding, "replace"))
        elif whole["mouse"]:
            button, x, y = whole["mouse"]
            yield from _old_style_mouse(button, x - 32, y - 32)
        elif len(whole[0]) <= _LONGEST and whole[0][1:2] in b"[O":
            yield from _control_sequence(whole[0].decode("ascii"))


_LAST_LATIN, _CTRL = 0x24F, 0b100


def _control_sequence(sequence: str) -> Iterator[Message]:
    """Yield the messages for one sequence, after rewriting it in a form that Textual can parse."""
    if mouse := re.fullmatch(r"\x1b\[(\d+);(\d+);(\d+)M", sequence):
        yield from _old_style_mouse(*map(int, mouse.groups()))
    elif xterm_key := re.fullmatch(r"\x1b\[27;(\d+);(\d+)~", sequence):
        yield from _parsed(f"\x1b[{xterm_key[2]};{xterm_key[1]}u")
    elif not re.match(r"\x1b\[[\d:]*;\d*:3", sequence):  # That pattern reports the release of a key.
        # With Ctrl, a key of another script counts as the Latin letter in its place, if that is reported.
        if (placed := re.fullmatch(r"\x1b\[(\d+):\d*:(\d+);(\d+)([\d:;]*u)", sequence)) and (
            int(placed[1]) > _LAST_LATIN and (int(placed[3]) - 1) & _CTRL
        ):
            sequence = f"\x1b[{placed[2]};{placed[3]}{placed[4]}"
        # The kitty protocol may add alternatives to the first two numbers.
        yield from _parsed(re.sub(r"^(\x1b\[\d*)[\d:]*(;\d*)?(:\d)?", r"\1\2", sequence))


def _old_style_mouse(code: int, x: int, y: int) -> Iterator[Message]:
    """Yield the message for a mouse report in the X10 or urxvt format, by rewriting it as an SGR one."""
    button = code - 32
    released = button & 0b1100011 == 3  # These formats do not say which button was released.
    yield from _parsed(f"\x1b[<0;{x};{y}m" if released else f"\x1b[<{button};{x};{y}M")


def _parsed(text: str) -> list[Message]:
    """Return the wanted messages that a new Textual parser finds in the text, or none if it fails."""
    try:
        return [message for message in XTermParser().feed(text) if isinstance(message, _WANTED)]
    except (ValueError, OverflowError):
        return []
