"""Telling the player what went wrong. A problem that the game comes across by itself is told only once."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ono99_tui.storage.problems import CannotOpen, CannotSave, Problem
from ono99_tui.text import ngettext
from ono99_tui.text.names import printable
from ono99_tui.text.problems import describe

T = TypeVar("T")

MOST_AT_ONCE = 3
"""Any more problems than this are only counted."""
_SLOW_SECONDS = 1


class Notices:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._said: set[object] = set()

    def say(self, words: str) -> None:
        self._say(printable(words))

    @contextmanager
    def if_slow(self, words: str) -> Iterator[None]:
        """Say this if the block keeps the player waiting."""
        apology = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self.say, words)
        try:
            yield
        finally:
            apology.cancel()

    def report(self, *problems: Problem | None) -> None:
        with self._batch() as tell:
            for problem in filter(None, problems):
                tell(problem)

    def report_always(self, *problems: Problem | None) -> None:
        """Report why the player's request failed. Unlike `report`, it repeats a problem already told."""
        self._said.difference_update(map(_subject, filter(None, problems)))
        self.report(*problems)

    def or_report(self, thing: T | CannotOpen) -> T | None:
        """The thing that the player asked for, or else `None`, after telling them why not."""
        if isinstance(thing, CannotOpen):
            self.report_always(thing)
            return None
        return thing

    def readable(self, things: Iterable[T | CannotOpen]) -> Iterator[T]:
        with self._batch() as tell:
            for thing in things:
                if isinstance(thing, CannotOpen):
                    tell(thing)
                else:
                    yield thing

    @contextmanager
    def _batch(self) -> Iterator[Callable[[Problem], None]]:
        news = 0

        def tell(problem: Problem) -> None:
            nonlocal news
            if (subject := _subject(problem)) not in self._said:
                self._said.add(subject)
                news += 1
                if news <= MOST_AT_ONCE:
                    self.say(describe(problem))

        try:
            yield tell
        finally:  # a reader may stop early
            if (more := news - MOST_AT_ONCE) > 0:
                message = ngettext("There is {count} more problem.", "There are {count} more problems.", more)
                self.say(message.format(count=more))


def _subject(problem: Problem) -> object:
    """The key for spotting a repeated problem. All failures to save count as the same one."""
    return CannotSave if isinstance(problem, CannotSave) else problem
