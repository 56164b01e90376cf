"""Telling the player what went wrong, and only once."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ono99_tui.storage.problems import CannotOpen, CannotSave, Problem
from ono99_tui.text.names import printable
from ono99_tui.text.problems import describe

T = TypeVar("T")


class Notices:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._said: set[object] = set()

    def say(self, words: str) -> None:
        self._say(printable(words))

    def report(self, *problems: Problem | None) -> None:
        for problem in filter(None, problems):
            # However saving fails, and however often, it is one piece of news.
            subject = CannotSave if isinstance(problem, CannotSave) else problem
            if subject not in self._said:
                self._said.add(subject)
                self.say(describe(problem))

    def opened(self, thing: T | CannotOpen) -> T | None:
        """The thing, or else `None` once the player knows why not."""
        if isinstance(thing, CannotOpen):
            self.report(thing)
            return None
        return thing

    def readable(self, things: Iterable[T | CannotOpen]) -> Iterator[T]:
        for thing in things:
            if isinstance(thing, CannotOpen):
                self.report(thing)
            else:
                yield thing
