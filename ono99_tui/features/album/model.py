"""Gathers one person's album from the parts that the features give, and puts it into words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from ono99_tui.app.album import AlbumPart, Goal, Star
from ono99_tui.app.scores import Rivalry, rivalry_of
from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CAST
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _
from ono99_tui.storage.people import Person
from ono99_tui.text.names import bot_name, shown_name


class Album(NamedTuple):
    """An `Album` holds everything that one person has done."""

    person: Person
    parts: Mapping[str, AlbumPart]
    """These are keyed by the name of the entry point that gave each."""
    rivalry: Rivalry

    @classmethod
    async def load(cls, session: Session, person: Person) -> Self:
        games = await session.history()
        parts = await in_thread(lambda: session.features.album_parts(session.database, games, person))
        return cls(person, parts, rivalry_of(person.id, games))

    def stars(self, bot: str) -> list[Star]:
        """Return everything that can be won from this character."""
        return [star for part in self.parts.values() for star in part.stars.get(bot, ())]

    def has_met(self, bot: str) -> bool:
        return bot in self.rivalry.meetings or any(star.won for star in self.stars(bot))

    @property
    def next_goal(self) -> tuple[str, Goal] | None:
        """Return the goal in the feature where the person has done least, with its entry point's name."""
        goals = [(name, part.goal) for name, part in self.parts.items() if part.goal]
        return min(goals, key=lambda each: each[1].done, default=None)

    @property
    def advice(self) -> str:
        """Return the sentence that says what to try for next."""
        return f"{_('Next')}: {self.next_goal[1].words}" if self.next_goal else _("You have done it all!")

    def score_against(self, bot: str) -> str:
        return (
            self.rivalry.score(bot).words(bot_name(bot)) if self.has_met(bot) else _("You have not met yet.")
        )

    def in_words(self) -> Iterator[str]:
        """Yield the whole album as sentences, for line mode."""
        yield f"{title(self.person)}."
        for part in self.parts.values():
            yield f"{part.title}: {part.words}."
            yield from (f"  {sentence}" for sentence in part.details)
        for bot in filter(self.has_met, CAST):
            won = ", ".join(star.words for star in self.stars(bot) if star.won) or _("no star yet")
            yield f"{bot_name(bot)}: {won}. {self.score_against(bot)}"
        if unmet := [bot_name(bot) for bot in CAST if not self.has_met(bot)]:
            yield _("Still to meet: {names}.").format(names=", ".join(unmet))
        yield self.advice


def title(person: Person) -> str:
    return _("The album of {name}").format(name=shown_name(person.name)) if person.name else _("Your album")
