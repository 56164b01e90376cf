"""Telling a key that is held down from one that is pressed again."""

from enum import Enum, auto

from textual.message import Message


class Verdict(Enum):
    PRESSED = auto()
    HELD = auto()
    UNSURE = auto()
    """It counts as pressed if the same key does not come again within `REPEAT_GAP`."""


class RepeatGuard:
    """A terminal reports no key release, only the same key again and again.

    The first repeat comes late enough to look like a second press. Only the repeat right after it
    shows that the key is held. So a key that comes again soon waits a moment before it counts.
    """

    FIRST_REPEAT = 1.1
    """Seconds: above the longest common delay before a key starts to repeat."""
    REPEAT_GAP = 0.13
    """Seconds: above the gap between repeats, and short enough to go unnoticed."""

    def __init__(self) -> None:
        self._key: str | None = None
        self._time = 0.0
        self._verdict = Verdict.PRESSED

    def judge(self, key: str, time: float) -> Verdict:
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
    """The time by the clock that stamps key presses and clicks."""
    return Message().time
