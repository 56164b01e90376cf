"""Defines how a feature plugs into the game: its entry points, its mode, and what it suggests next."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, TypeAlias

from ono99_tui.characters.cast import LEVELS, shared_level
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import ORDINARY, PRACTICE, Record
from ono99_tui.host.games import FinishedGames, Setup, take_seats
from ono99_tui.host.link import Link, Welcome
from ono99_tui.i18n import N_, _, translate
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.text.names import bot_name, deal_number

Destination: TypeAlias = "Link | Record | OpenEntry | Page | None"
"""Where to go next: to a game, to the result of a finished one, to a place, or nowhere."""
Route = Callable[..., Awaitable[Destination]]
"""An async function that gets the front end (`Navigator` or `LineMode`), then `OpenEntry.details`."""
Section = Literal["person", "newcomer", "main", "learn", "games"]
"""The first three are on the menu itself. Learn and Your games, at its foot, each open a list."""


class MenuRow(NamedTuple):
    section: Section
    """The `newcomer` rows disappear once the player has started a game."""
    label: str
    """Rows with the same label share a line, where each shows its detail."""
    detail: str = ""
    help: str = ""
    """It shows below the menu while the row has the focus."""
    key: str = ""
    """A letter that opens it."""
    standing: Callable[[Database, FinishedGames, Person], str] | None = None
    """Returns a few words on where a person stands, to replace `detail`. It must be quick in any home."""


class LineCommand(NamedTuple):
    """The word that leads to a place, at any prompt of line mode."""

    word: str
    leaves_game: bool = True
    """If false, the place prints its output and the player stays at the same prompt."""
    help: str = ""
    """A sentence for `commands`."""
    takes_words: bool = False
    """If true, the route also gets the rest of the line. Only for a command that does not leave the game."""
    greeting: str = ""
    """A sentence for a newcomer, at the start."""


class Subcommand(NamedTuple):
    summary: str
    configure: Callable[[Any], None] | None = None
    """Adds the options to the parser and sets `run`. With `None`, the command just opens the place."""


class EntryPoint(NamedTuple):
    """Mark its texts with `N_`. When the player chooses the place, its route gets their `Person`."""

    name: str
    screen: Route | None = None
    lines: Route | None = None
    menu: tuple[MenuRow, ...] = ()
    typed: LineCommand | None = None
    command: Subcommand | None = None
    mode: "Mode[...] | None" = None
    schema: str = ""
    """The SQL that creates the feature's own tables in a new database."""


class Answer(NamedTuple):
    """An `Answer` is one thing that the player can choose on a page."""

    label: str
    """This is the text on its button. With an empty label, only line mode offers the answer."""
    then: Route | None = None
    """This route runs when the answer is chosen. With `None`, the answer only leaves the page."""
    word: str = ""
    """This is what to type in line mode. Without a word, the answer gets a number."""
    detail: str = ""
    """Line mode says this after the number and the label."""
    returns: bool = False
    """If this is true, the player comes back to the page unless the route leads somewhere else."""


class Page(NamedTuple):
    """A `Page` is some text and a question. A route returns one, and either front end can show it."""

    heading: str
    text: Sequence[str]
    question: str
    answers: Mapping[str, Answer]
    """Each answer has a name. Escape gives the one called `menu` or `cancel`, which needs no route."""
    prompt: str = ""
    """Line mode asks this in place of the question, if the page has words to type other than yes and no."""
    to_copy: str = ""
    """The player is offered to copy this line."""
    dialog: Callable[["Page"], object] | None = None
    """It returns a `PageDialog` that draws pictures in place of the text. Only the full screen calls it."""


class OpenEntry:
    def __init__(self, entry: EntryPoint, *details: object) -> None:
        self.entry, self.details = entry, details


class Failure(Exception):
    """A command cannot go on. The message is one line, and the exit status is 1."""


class Ranking(NamedTuple):
    chances: dict[Card, float]
    """Best first."""

    @property
    def best(self) -> Card:
        return next(iter(self.chances))

    def loss(self, card: Card) -> float:
        return self.chances[self.best] - self.chances[card]


class Coach(NamedTuple):
    hint: Callable[[View], tuple[Ranking, str]]
    """The ranking, and a sentence that says why its best card is best."""
    is_big_mistake: Callable[[View, Card], bool]
    review: EntryPoint
    """Its routes get the record of a finished game."""


class Level(NamedTuple):
    """The same people and rules, against the bots of another level."""

    name: str


class Suggestion(NamedTuple):
    step: Literal["rematch", "review"] | Level | OpenEntry
    words: str
    label: str
    """For a button."""
    first: bool = False
    """Whether that button goes before Rematch, so that Enter presses it."""


def suggest_rematch(words: str) -> Suggestion:
    return Suggestion("rematch", words, _("Rematch"))


def after_an_ordinary_game(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    this = summarise("", record)
    if change := _another_level(this, games):
        return change
    if this.won:
        return None
    return Suggestion("review", _("See where the game turned, and try those cards again."), _("Review"))


def _another_level(this: Summary, games: Sequence[Summary]) -> Suggestion | None:
    """The next level up after two wins in a row, or down after five losses.

    Going down takes longer, because at a table of four an average player loses three games in four.
    """
    played = shared_level(this.bots)
    if played not in LEVELS or this.kind != ORDINARY:
        return None
    alike = [
        game.won
        for game in (*(game for game in games if game.identity != this.identity), this)
        if (shared_level(game.bots), game.kind) == (played, ORDINARY) and game.people == this.people
    ]
    if alike[-2:] == [True] * 2 and played != LEVELS[-1]:
        level, words = LEVELS[LEVELS.index(played) + 1], _("Two wins in a row! Ready for {level}?")
    elif alike[-5:] == [False] * 5 and played != LEVELS[0]:
        level, words = LEVELS[LEVELS.index(played) - 1], _("A hard run. How about a game at {level}?")
    else:
        return None
    name = bot_name(level)
    return Suggestion(Level(level), words.format(level=name), _("Play {level}").format(level=name))


Details = ParamSpec("Details")


def ordinary_game(table: Settings, people: Sequence[Person], deal: int | None = None) -> Setup:
    """A game whose deal the player chose is practice."""
    kind = ORDINARY if deal is None else PRACTICE
    return Setup(table.table_rules, take_seats(table.seats, [each.seat for each in people]), kind, deal)


def same_again(last: Record) -> Setup:
    """The same mode and table with a new deal, in the same series."""
    return Setup(last.rules, last.seats, last.kind, series=last.series or last.started)


def ordinary_rematch(last: Record) -> Setup:
    return same_again(last)._replace(kind=ORDINARY)


@dataclass(frozen=True)
class Mode(Generic[Details]):
    """A record's `kind` says which mode it belongs to. The words are marked with `N_`."""

    kind: str
    deal: Callable[Details, Setup]
    rematch: Callable[[Record], Setup] = same_again
    suggest: Callable[[Record, Sequence[Summary]], Suggestion | None] = after_an_ordinary_game
    """What to do after a game of this mode, given the history. With `None`, other modes may `invite`."""
    invite: Callable[[Person, Sequence[Summary]], Suggestion | None] = lambda _person, _games: None
    """A suggestion to play this mode, for that person, after a game of another."""
    next_page: Route | None = None
    """This route gets a finished record. If it leads somewhere, that replaces the usual end of a game."""
    result_screen: Route | None = None
    """A route that gets the record, and is shown in place of the standings."""
    result_lines: Route | None = None
    """A route that gets the record, and runs before line mode's own end-of-game lines."""
    praise: Callable[[Rules, Sequence[Event]], str] = lambda _rules, _events: ""
    """Any praise that the mode has for the last of these events, at the table."""
    resume: EntryPoint | None = None
    """Where a saved game continues, if not at an ordinary table. Its routes get the game's summary."""
    can_delete: bool = True
    after_delete: Callable[[], None] = lambda: None
    title: str = ""
    """Shown on the table in place of the deal number."""
    short_title: str = ""
    """Shown in the list of games in place of the deal number."""
    deal_name: Callable[[Summary], str] = lambda _game: ""
    """Returns what a game's deal is known by, if that is not its number."""
    saved: str = N_("round {round}, {players} players, deal {seed}")
    hint_key: str = N_("hint")

    def table_label(self, welcome: Welcome) -> str:
        if self.title or welcome.deal is None:
            return translate(self.title).format_map(defaultdict(str, welcome.mode_data))
        return deal_number(welcome.deal)

    def describe_saved(self, game: Summary) -> str:
        facts = {**game.mode_data, "round": game.round, "players": game.players, "seed": game.seed}
        return translate(self.saved).format_map(defaultdict(str, facts))


ORDINARY_MODE = Mode(ORDINARY, ordinary_game, ordinary_rematch)


class Features(NamedTuple):
    entry_points: Callable[[], tuple[EntryPoint, ...]]
    """Imports the features, and returns their entry points. A game can start without calling it."""
    coach: Coach
    section_help: Mapping[Section, str]
    """For each of the menu's lists, a sentence that says what is in it."""
    upgrade: Callable[[Database], list[Problem]]
    """Imports what earlier releases stored, and returns what the player should be told about that."""

    def schemas(self) -> Iterator[str]:
        return (entry.schema for entry in self.entry_points() if entry.schema)

    def modes(self) -> Iterator[Mode[...]]:
        return (entry.mode for entry in self.entry_points() if entry.mode)

    def mode_of(self, kind: str) -> Mode[...]:
        others = () if kind in (ORDINARY, PRACTICE) else self.modes()
        return next((mode for mode in others if mode.kind == kind), ORDINARY_MODE)

    def menu_rows(self, section: Section) -> dict[str, MenuRow]:
        """The rows of one section of the menu, keyed by the name of their place."""
        return {
            entry.name: row for entry in self.entry_points() for row in entry.menu if row.section == section
        }

    def entry_point(self, name: str) -> EntryPoint:
        return next(entry for entry in self.entry_points() if entry.name == name)
