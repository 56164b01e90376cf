"""Defines how a feature plugs into the game: its entry points, its mode, and what it suggests next."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, TypeAlias

from ono99_tui.app.album import AlbumPart
from ono99_tui.characters.cast import LEVELS, shared_level
from ono99_tui.engine import Card, View
from ono99_tui.engine.record import ORDINARY, PRACTICE, ModeData, Record
from ono99_tui.host.games import FinishedGames, Setup
from ono99_tui.host.link import Link, Welcome
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import N_, _, translate
from ono99_tui.settings.declarations import Setting, Settings
from ono99_tui.storage.database import Database, Schema
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Problem
from ono99_tui.storage.summary import Summary, including, summarise
from ono99_tui.text.names import bot_name, deal_number

Destination: TypeAlias = "Link | Record | OpenEntry | Page | None"
"""A destination says where to go next.

It is a game, the result of a finished game, an entry point, a page, or `None` for nowhere.
"""
Route = Callable[..., Awaitable[Destination]]
"""A route is an async function that shows something, and returns where to go next.

It gets the front end (`Navigator` or `LineMode`), and then `OpenEntry.details`.
"""


class MenuRow(NamedTuple):
    """A `MenuRow` declares how an entry point appears on the menu."""

    section: str
    """This says where the row is: on the menu itself, or inside another entry point.

    The menu's own sections are `person`, `newcomer`, `main` and `foot`. The `newcomer` rows disappear once
    the player has started a game. Any other section is the name of an entry point. If that one has no screen,
    it opens a list of its rows.
    """
    label: str
    detail: str = ""
    help: str = ""
    """This text shows below the menu while the row has the focus."""
    key: str = ""
    """This letter opens the row's entry point from the menu, even if the row is inside another."""
    progress: Callable[[Database, FinishedGames, Person], str] | None = None
    """This returns a few words on a person's progress, which replace `detail`.

    A row also shows the words of the rows inside it. It must be quick however many games are stored.
    """


class LineCommand(NamedTuple):
    """A `LineCommand` declares the word that opens an entry point, at any prompt of line mode."""

    word: str
    leaves_game: bool = True
    """If this is false, the entry point prints its output and the player stays at the same prompt."""
    help: str = ""
    """The `commands` command prints this sentence."""
    takes_words: bool = False
    """If this is true, the route also gets the rest of the line. `leaves_game` must then be false."""
    greeting: str = ""
    """Line mode says this sentence to a newcomer when it starts."""


class Subcommand(NamedTuple):
    """A `Subcommand` declares an entry point's command on the command line."""

    summary: str
    configure: Callable[[Any], None] | None = None
    """This adds the options to the parser and sets `run`. With `None`, the command opens the entry point."""


class Key(NamedTuple):
    """A `Key` is something that a key does in the full screen. The player can give it other keys.

    If the player binds the default of a feature's key to something else, that is not reported as a clash.
    """

    id: str
    """The settings file knows it by this name."""
    default: str
    """These are Textual's names of its usual keys, with commas between them."""
    at_the_table: bool | None = None
    """This says whether the key works only during a game (true), never then (false) or anywhere (`None`).

    A key that works only during a game may share its letter with one that never does.
    """
    need: int = 11
    """When the key bar is too narrow, it drops the keys with the lowest need first."""
    listed_before: str = ""
    """The key bar shows it before the core's key with this id. Only a feature's keys need this."""


REVIEW_KEY = Key("review", "v", at_the_table=False, listed_before="log")
"""This key presses the Review button of any dialog, so that it is the same after every kind of game."""


class EntryPoint(NamedTuple):
    """An `EntryPoint` is a way into a feature: a row on the menu, a word in line mode, or a command.

    `screen` is its route on the full screen, and `lines` is its route in line mode. When the player chooses
    the entry point, the route gets their `Person`. Mark its texts with `N_`.
    """

    name: str
    screen: Route | None = None
    lines: Route | None = None
    menu: tuple[MenuRow, ...] = ()
    typed: LineCommand | None = None
    command: Subcommand | None = None
    mode: "Mode[...] | None" = None
    schema: Schema = {}
    """This SQL creates and changes the feature's own tables."""
    album: Callable[[Database, Sequence[Summary], Person], AlbumPart] | None = None
    """This returns the feature's part of a person's album, given the finished games that they played."""
    keys: tuple[Key, ...] = ()
    switches: Mapping[str, Setting] = {}
    """These are the feature's own settings, by name. Each is on until the player turns it off."""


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


class TextBox(NamedTuple):
    """A `TextBox` asks for a line of text on a page, such as a code."""

    label: str
    example: str
    read: Callable[[str], Route | None]
    """This returns the route for what was typed, or `None` if that is of no use."""
    complaint: str
    """The player is told this about text that is of no use, and is asked again."""


class Page(NamedTuple):
    """A `Page` is some text and a question. A route returns one, and either front end can show it."""

    heading: str
    text: Sequence[str]
    question: str
    answers: Mapping[str, Answer]
    """Each answer has a name. Escape gives the one called `menu` or `cancel`, which needs no route.

    In the full screen, the one called `copy` copies `to_copy`.
    """
    prompt: str = ""
    """Line mode asks this in place of the question, if the page has words to type other than yes and no."""
    to_copy: str = ""
    """The player is offered to copy this line."""
    text_box: TextBox | None = None
    """A page with this has two answers: `use`, which gets its route from the box, and `cancel`."""
    dialog: Callable[["Page"], object] | None = None
    """This makes a `PageDialog` with pictures in place of the text. Only the full screen calls it."""


class OpenEntry:
    """An `OpenEntry` is a destination that opens an entry point, and passes `details` to its route."""

    def __init__(self, entry: EntryPoint, *details: object) -> None:
        self.entry, self.details = entry, details


class Failure(Exception):
    """This is raised when a command cannot go on. The message is one line, and the exit status is 1."""


class Ranking(NamedTuple):
    """A `Ranking` is the coach's order of the cards in a hand."""

    chances: dict[Card, float]
    """This maps each card to the chance of surviving the round with it. The best card comes first."""

    @property
    def best(self) -> Card:
        return next(iter(self.chances))

    def loss(self, card: Card) -> float:
        """Return how much lower this card's chance is than the best card's."""
        return self.chances[self.best] - self.chances[card]


class Coach(NamedTuple):
    """Holds what the core needs from the coach feature: hints, the tutor's check and the review."""

    hint: Callable[[View], tuple[Ranking, str]]
    """This returns the ranking, and a sentence that says why its best card is best."""
    is_big_mistake: Callable[[View, Card], bool]
    review: EntryPoint
    """This entry point reviews a finished game. Its routes get the game's record."""


class Level(NamedTuple):
    """A `Level` is a suggested step: a game with the same people and rules, against this level's bots."""

    name: str


class Suggestion(NamedTuple):
    """A `Suggestion` is what the player is invited to do after a game. `Session.follow` does it."""

    step: Literal["rematch", "review"] | Level | OpenEntry
    words: str
    label: str
    """This is the text on its button."""
    first: bool = False
    """If this is true, the button goes before Rematch, so that Enter presses it."""


def suggest_rematch(words: str) -> Suggestion:
    return Suggestion("rematch", words, _("Rematch"))


def after_an_ordinary_game(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest another level after a streak, or else a review after a loss. Otherwise return `None`."""
    this = summarise("", record)
    if change := _another_level(this, games):
        return change
    if this.won:
        return None
    return Suggestion("review", _("See where the game turned, and try those cards again."), _("Review"))


def _another_level(this: Summary, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest the next level up after two wins in a row, or the next one down after five losses.

    Going down takes longer, because at a table of four an average player loses three games in four.
    """
    played = shared_level(this.bots)
    if played not in LEVELS or this.kind != ORDINARY:
        return None
    alike = [
        game.won
        for game in including(games, this)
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
    """Return the setup that these settings describe. If the player chose the deal, the game is practice."""
    kind = ORDINARY if deal is None else PRACTICE
    return Setup(table.table_rules, take_seats(table.seats, [each.seat for each in people]), kind, deal)


def same_again(last: Record) -> Setup:
    """Return the setup for a rematch: the same mode, rules and seats, with a new deal in the same series."""
    return Setup(last.rules, last.seats, last.kind, series=last.series or last.started)


def ordinary_rematch(last: Record) -> Setup:
    """Return the setup for a rematch that is an ordinary game, even if the last one was practice."""
    return same_again(last)._replace(kind=ORDINARY)


@dataclass(frozen=True)
class Mode(Generic[Details]):
    """A `Mode` is a way to play. It says how a game is dealt, and what follows that game.

    A record's `kind` says which mode it belongs to. Mark the mode's texts with `N_`.
    """

    kind: str
    deal: Callable[Details, Setup]
    rematch: Callable[[Record], Setup] = same_again
    suggest: Callable[[Record, Sequence[Summary]], Suggestion | None] = after_an_ordinary_game
    """This says what to do after a game of this mode, given the history.

    If it returns `None`, other modes may `invite`.
    """
    invite: Callable[[Person, Sequence[Summary]], Suggestion | None] = lambda _person, _games: None
    """This may suggest this mode to a person, after a game whose own mode suggested nothing."""
    next_page: Route | None = None
    """This route gets a finished record. If it leads somewhere, that replaces the usual end of a game."""
    result_screen: Route | None = None
    """This route gets the record, and is shown in place of the standings."""
    result_lines: Route | None = None
    """This route gets the record, and runs before line mode suggests what to do next."""
    resume: EntryPoint | None = None
    """A saved game continues at this entry point, whose routes get the game's summary.

    With `None`, it continues at an ordinary table.
    """
    can_delete: bool = True
    after_delete: Callable[[], None] = lambda: None
    title: str = ""
    """The table shows this in place of the deal number."""
    short_title: str = ""
    """The list of games shows this in place of the deal number."""
    deal_name: Callable[[Summary], str] = lambda _game: ""
    """This returns what a game's deal is known by, if that is not its number."""
    saved: str = N_("round {round}, {players} players, deal {seed}")
    """This template describes an unfinished game. `describe_saved` fills it in."""
    hint_cost: str = ""
    """This sentence says what a game with a hint does not earn. The player hears it before the first hint."""
    group: Callable[[Summary], str] = lambda _game: ""
    """Games for which this returns the same key are listed as one row, unless the key is empty."""

    def table_label(self, welcome: Welcome) -> str:
        """Return the table's title: the mode's own, or else the deal number if that is not secret."""
        if self.title or welcome.deal is None:
            return self.title_for(welcome.mode_data)
        return deal_number(welcome.deal)

    def title_for(self, mode_data: ModeData) -> str:
        return translate(self.title).format_map(defaultdict(str, mode_data))

    def describe_saved(self, game: Summary) -> str:
        facts = {**game.mode_data, "round": game.round, "players": game.players, "seed": game.seed}
        return translate(self.saved).format_map(defaultdict(str, facts))


ORDINARY_MODE = Mode(ORDINARY, ordinary_game, ordinary_rematch)


class Features(NamedTuple):
    """Holds all that the core knows of the features. `main.py` fills it in."""

    entry_points: Callable[[], tuple[EntryPoint, ...]]
    """This imports the features, and returns their entry points. A game can start without calling it."""
    coach: Coach
    upgrade: Callable[[Database], list[Problem]]
    """This imports what earlier releases stored, and returns what the player should be told about that."""

    def keys(self) -> list[Key]:
        return [key for entry in self.entry_points() for key in entry.keys]

    def switches(self) -> dict[str, Setting]:
        return {name: setting for entry in self.entry_points() for name, setting in entry.switches.items()}

    def schemas(self) -> Iterator[Schema]:
        return (entry.schema for entry in self.entry_points() if entry.schema)

    def modes(self) -> Iterator[Mode[...]]:
        return (entry.mode for entry in self.entry_points() if entry.mode)

    def mode_of(self, kind: str) -> Mode[...]:
        """Return the mode for a record's `kind`. Practice and unknown kinds get the ordinary mode."""
        others = () if kind in (ORDINARY, PRACTICE) else self.modes()
        return next((mode for mode in others if mode.kind == kind), ORDINARY_MODE)

    def menu_rows(self, section: str) -> dict[str, MenuRow]:
        """Return the rows of one section of the menu, keyed by the name of their entry point."""
        return {
            entry.name: row for entry in self.entry_points() for row in entry.menu if row.section == section
        }

    def album_parts(
        self, database: Database, games: Sequence[Summary], person: Person
    ) -> dict[str, AlbumPart]:
        """Return each feature's part of a person's album, keyed by the name of its entry point."""
        own = [game for game in games if person.id in game.people]
        return {each.name: each.album(database, own, person) for each in self.entry_points() if each.album}

    def entry_point(self, name: str) -> EntryPoint:
        return next(entry for entry in self.entry_points() if entry.name == name)
