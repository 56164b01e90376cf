"""Reads from the history how far a person has climbed, and puts that into words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ono99_tui.app.album import AlbumPart, Goal, Star
from ono99_tui.app.scores import Rivalry
from ono99_tui.characters.cast import CAST, CHARACTERS, rung_of
from ono99_tui.host.games import FinishedGames
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bot_name, habit, level_name

LADDER_KIND = "ladder"


class Climb(NamedTuple):
    """A `Climb` is one person's progress on the ladder, on which each character is one rung."""

    beaten: int
    """The person has beaten this many rungs."""
    wins: Counter[str]
    """This counts the person's wins against each character on the ladder, until they reached the top."""
    losses: Counter[str]
    """This counts their losses in the same way."""

    @property
    def at_the_top(self) -> bool:
        return self.beaten == len(CAST)

    @property
    def open_rungs(self) -> tuple[str, ...]:
        """Return the characters whom the person may play: everyone they have beaten, and the next one."""
        return CAST[: self.beaten + 1]


def climbs(game: Summary) -> bool:
    """Return whether a game beats a rung, which takes a win on the ladder without help."""
    return game.kind == LADDER_KIND and game.won and not game.helped and game.bots[0] in CAST


def climb_of(person: int, games: Iterable[Summary]) -> Climb:
    """Work out a person's progress from their finished games, which come oldest first."""
    beaten, wins, losses = 0, Counter[str](), Counter[str]()
    for game in games:
        if game.kind != LADDER_KIND or beaten == len(CAST):
            continue
        head_to_head = len(game.bots) == len(game.names) == game.players - 1 and game.even
        if head_to_head and game.bots[0] in CAST and game.people == (person,):
            (wins if game.won else losses)[game.bots[0]] += 1
            if climbs(game):
                beaten = max(beaten, rung_of(game.bots[0]))
    return Climb(beaten, wins, losses)


def reaches_the_top(game: Summary) -> bool:
    """Return whether a game beats the last rung."""
    return climbs(game) and game.bots[0] == CAST[-1]


def rung_title(bot: str) -> str:
    words = _("Rung {number} of {count}: {name}, {level}")
    return words.format(
        number=rung_of(bot), count=len(CAST), name=CHARACTERS[bot].name, level=level_name(bot)
    )


def habit_line(bot: str) -> str:
    return _("Habit: {habit}").format(habit=habit(bot))


def score_against(bot: str, rivalry: Rivalry) -> str:
    """Return the player's score against this character, in words."""
    return rivalry.score(bot).words(CHARACTERS[bot].name)


def what_climbs(*, tutor: bool) -> str:
    """Tell the player how to open the next rung, or warn that no win will do so while the tutor is on."""
    if tutor:
        return _("The tutor is on, so a win earns no rung.")
    return _("Win without hints to open the next rung.")


def summit(climb: Climb) -> list[str]:
    """Return the sentences that congratulate a person who has beaten every rung."""
    games = climb.wins.total() + climb.losses.total()
    count = ngettext("You beat all twelve, in {count} game.", "You beat all twelve, in {count} games.", games)
    lines = [count.format(count=games)]
    if climb.losses:
        [(bot, _losses)] = climb.losses.most_common(1)
        lines.append(_("{name} gave you the most trouble.").format(name=CHARACTERS[bot].name))
    return [*lines, _("They all take a bow.")]


def menu_progress(_database: Database, history: FinishedGames, person: Person) -> str:
    """Return the menu's note on a person's rung, or an empty string if they have not begun the ladder."""
    climb = climb_of(person.id, history.each_outcome(person.id, LADDER_KIND))
    if climb.at_the_top:
        return _("Champion: all twelve beaten")
    if not (climb.beaten or climb.losses[climb.open_rungs[-1]]):
        return ""
    return _("Rung {number}: {name}").format(number=climb.beaten + 1, name=bot_name(climb.open_rungs[-1]))


def album_part(_database: Database, games: Sequence[Summary], person: Person) -> AlbumPart:
    """Return a person's rungs for the album, with a star for each character whom they have beaten."""
    climb = climb_of(person.id, games)
    goal = _("Beat {name} on the ladder.").format(name=bot_name(climb.open_rungs[-1]))
    return AlbumPart(
        _("Ladder"),
        _("{count} of {total} beaten").format(count=climb.beaten, total=len(CAST)),
        begun=climb.beaten > 0,
        goal=None if climb.at_the_top else Goal(goal, _("Ladder"), climb.beaten / len(CAST)),
        stars={bot: [Star(_("beaten on the ladder"), rung < climb.beaten)] for rung, bot in enumerate(CAST)},
        figures={"rung": climb.beaten},
    )
