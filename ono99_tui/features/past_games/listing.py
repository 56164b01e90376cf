"""Lists a person's games as rows, with a run of the tour as one row. Line mode shows them as pages."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from ono99_tui.app.features import Answer, Destination, Mode, OpenEntry, Page
from ono99_tui.app.session import FrontEnd, Session
from ono99_tui.characters.cast import LEVELS, shared_level
from ono99_tui.features.past_games import REPLAY
from ono99_tui.i18n import _, translate
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bot_name, deal_number, name_or_you, shown_name
from ono99_tui.text.twists import twist_title


class GameRow(NamedTuple):
    """A `GameRow` is one row in the list of games: a game, or a group of finished games such as a run."""

    game: Summary
    """This is the game, or the first one of the group."""
    mode: Mode[...]
    group: Sequence[Summary] = ()
    inside: bool = False
    """This says whether the row is a game of a group that has been opened."""

    @property
    def opened(self) -> list["GameRow"]:
        """Return a row for each game of the group, in the order of play."""
        return [GameRow(game, self.mode, inside=True) for game in self.group]

    @property
    def started(self) -> str:
        return f"{datetime.fromtimestamp(self.game.started):%Y-%m-%d %H:%M}"

    @property
    def title(self) -> str:
        """Return the title of the game's mode, such as "With friends", or else the game's deal number.

        In a mode with one deal a day, the title also says which day's deal it was.
        """
        if self.inside:
            return self.mode.title_for(self.game.mode_data)
        title = self.mode.short_title or self.mode.title
        return (
            f"{translate(title)} {self.mode.deal_name(self.game)}".strip()
            if title
            else deal_number(self.game.seed)
        )

    @property
    def opponents(self) -> str:
        """Return the names of everyone but the first person at this keyboard, or each game's first one."""
        names = [each.opponents[0] for each in self.group] or [*self.game.names[1:], *self.game.opponents]
        return ", ".join(shown_name(name) or _("a friend") for name in names)

    @property
    def outcome(self) -> str:
        if self.group:
            return _("{count} won").format(count=sum(game.won for game in self.group))
        if not self.game.decided:
            return _("unfinished")
        if not self.game.has_opponents:
            return _("finished")
        return _("won") if self.game.won else _("lost")

    @property
    def caveats(self) -> list[str]:
        """Return the notes that qualify a result: the twist, and whether it was practice or had help."""
        twist = [twist_title(self.game.twist)] if self.game.twist and not self.group else []
        if self.game.practice:
            return [*twist, _("practice")]
        return [*twist, _("with help")] if any(game.helped for game in self.group or [self.game]) else twist

    def details(self, *, narrow: bool) -> list[str]:
        """Return the two lines under the list, which say which deal the game was and who played.

        A narrow list has no column for the deal, so there the time and the level are left out.
        """
        game, players = self.game, self.opponents
        if game.names:
            players = _("{name} against {others}").format(name=name_or_you(game.names[0]), others=players)
        level = shared_level(game.bots)
        levels = [bot_name(level)] if level in LEVELS and not (narrow or self.group) else []
        has_no_number = self.group or self.mode.deal_name(game) or game.has_secret_deal
        deal = self.title if has_no_number else deal_number(game.seed)
        time = [] if narrow else self.started.split()[1:]
        return [" · ".join([*time, deal, *levels, *self.caveats]), players]


async def rows_of(session: Session, person: Person) -> list[GameRow]:
    """Return a person's unfinished games, and then the finished ones with the newest first.

    A game that belongs to nobody is in everyone's list.
    """
    mode_of, finished = cache(session.features.mode_of), await session.history()
    rows, groups = [], dict[str, list[Summary]]()
    for game in (*finished, *reversed(list(session.notices.readable(session.games.unfinished())))):
        if person.id not in game.people and any(game.people):
            continue
        mode = mode_of(game.kind)
        if not (key := mode.group(game) if game.decided and game.opponents else ""):
            rows.append(GameRow(game, mode))
        elif key in groups:
            groups[key].append(game)
        else:
            rows.append(GameRow(game, mode, groups.setdefault(key, [game])))
    return rows[::-1]


_AT_ONCE = 9


def page_for_lines(rows: Sequence[GameRow]) -> Page:
    """Return the page on which line mode offers the first few of these rows, and leads to the others."""

    async def choose(row: GameRow, front_end: FrontEnd) -> Destination:
        session = front_end.session
        if row.group:
            return page_for_lines(row.opened)
        if not row.game.decided:
            return session.resume(row.game)
        record = session.notices.or_report(session.games.record_of(row.game))
        return OpenEntry(REPLAY, record) if record else None

    async def older(_front_end: FrontEnd) -> Page:
        return page_for_lines(rows[_AT_ONCE:])

    answers = {
        str(number): Answer(
            f"{row.started}, {row.title}",
            partial(choose, row),
            detail=f"{row.opponents}: {', '.join([row.outcome, *row.caveats])}.",
            returns=True,
        )
        for number, row in enumerate(rows[:_AT_ONCE])
    }
    if len(rows) > _AT_ONCE:
        answers["older"] = Answer(_("Older games"), older, returns=True)
    prompt = (
        _("Type a number to continue, replay or open that one, or type no.") if rows else _("Type new or no.")
    )
    return Page(
        _("Games"), [] if rows else [no_games()], "", answers | {"cancel": Answer("", word="no")}, prompt
    )


def no_games() -> str:
    return _("No games yet. Each one you play is kept here.")
