"""Declares every setting once. The forms, line mode and the file's checks are all made from these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, TypeVar

from ono99_tui.characters.cast import DEFAULT_LEVEL, MIXED, level_of, newcomers, shared_level
from ono99_tui.engine import Rules
from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import EDITIONS, MAX_TOKENS, MIN_PLAYERS, STANDARD, TWISTS
from ono99_tui.i18n import AUTO, N_, language_name, languages, translate
from ono99_tui.storage.people import Person
from ono99_tui.text.twists import TWIST_WORDS

T = TypeVar("T")
Options = Mapping[Any, str]
"""This maps each value that a setting allows to its label."""
SWITCH: Options = {False: N_("off"), True: N_("on")}


class Setting(NamedTuple):
    """A `Setting` describes one field of `Settings`: its texts, its options, and where it is shown."""

    label: str = ""
    help: str = ""
    options: Options | Callable[[], Options] | None = None
    """These are the values to choose from. With `None`, it takes any text, or a list for a tuple default."""
    form: Literal["settings", "rules", None] = None
    """This names the form that has a row for the setting, if any."""
    starts_group: bool = False
    """If this is true, a blank line goes above that row."""
    in_lines: bool = False
    """If this is true, line mode's `settings` command lists it. `set` can change any setting."""
    next_game: bool = False
    """If this is true, a change takes effect only in the next game."""
    aliases: tuple[str, ...] = ()
    """These are other names that people may type for it, beside its name and its label."""

    def offered(self) -> dict[Any, str]:
        """Return the options, with their labels in the player's language."""
        options = self.options() if callable(self.options) else self.options or {}
        return {value: translate(label) for value, label in options.items()}


def declare(default: T, setting: Setting) -> T:
    """Return a field for `Settings` that carries this description. A true or false field needs no options."""
    if isinstance(default, bool):
        setting = setting._replace(options=SWITCH)
    return field(default=default, metadata={Setting: setting})


Switches = Callable[[], Mapping[str, Setting]]
"""This returns the features' own settings. It imports every feature, so it is called only if needed."""


def switch(label: str, help: str, *aliases: str) -> Setting:
    """Declare a feature's own setting, which is on or off. It shows in the settings form and in line mode."""
    return Setting(label, help, SWITCH, form="settings", in_lines=True, aliases=aliases)


TEMPO = {"slow": 2.2, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""This maps each speed to the factor by which it multiplies a length of time."""

NO_TWIST = "none"


def _twists() -> dict[str, str]:
    return {NO_TWIST: N_("none")} | {name: words.title for name, words in TWIST_WORDS.items()}


def _languages() -> dict[str, str]:
    return {AUTO: N_("automatic")} | {code: language_name(code) for code in languages()}


@dataclass(frozen=True)
class Settings:
    """Holds the value of every setting. It is immutable, and `Preferences` holds the current one."""

    seats: tuple[str, ...] = declare((PERSON, *newcomers(DEFAULT_LEVEL, 3)), Setting(next_game=True))
    names: tuple[str, ...] = declare((), Setting(next_game=True, aliases=("name",)))
    """These are the names in the file, which may be out of date. The game uses `people`."""
    people: tuple[int, ...] = ()
    """These are the ids of the people at the table, in seat order. `load_with_people` fills them in."""
    rules: str = declare(
        STANDARD.name,
        Setting(
            N_("Edition"),
            options={name: name for name in EDITIONS},
            form="rules",
            starts_group=True,
            next_game=True,
        ),
    )
    twist: str = declare(
        NO_TWIST,
        Setting(
            N_("Twist"),
            N_("Another deck or limit for the standard rules, as on the tour."),
            _twists,
            form="rules",
            next_game=True,
        ),
    )
    tokens: int = declare(
        STANDARD.tokens,
        Setting(N_("Tokens"), options={count: str(count) for count in range(MAX_TOKENS + 1)}, next_game=True),
    )
    stop_at_zero: bool = declare(
        False,
        Setting(
            N_("The total stops at 0"),
            N_("A -10 cannot take the total below 0."),
            form="rules",
            starts_group=True,
            next_game=True,
        ),
    )
    pass_double: bool = declare(
        False,
        Setting(
            N_("Pass on a Double Play"),
            N_("A Hold or Reverse as your first card passes both plays on."),
            form="rules",
            next_game=True,
        ),
    )
    speed: str = declare(
        "normal",
        Setting(
            N_("Speed"),
            N_("How fast the bots play. At the table, + and - change it."),
            {"slow": N_("slow"), "normal": N_("normal"), "fast": N_("fast"), "instant": N_("instant")},
            form="settings",
            starts_group=True,
        ),
    )
    reduced_motion: bool = declare(
        False,
        Setting(
            N_("Reduced motion"),
            N_("Nothing flies or flashes: the table shows each result at once."),
            form="settings",
            aliases=("reduce motion",),
        ),
    )
    theme: str = declare(
        "dark",
        Setting(
            N_("Colours"),
            N_("Colour is never the only signal, whichever you choose."),
            {"dark": N_("dark"), "light": N_("light"), "contrast": N_("high contrast")},
            form="settings",
            aliases=("colour", "colors", "color"),
        ),
    )
    language: str = declare(
        AUTO,
        Setting(
            N_("Language"),
            N_("Automatic follows the language of your computer."),
            _languages,
            form="settings",
            in_lines=True,
            aliases=("lang",),
        ),
    )
    remarks: bool = declare(
        True,
        Setting(
            N_("Remarks"),
            N_("Now and then an opponent says something."),
            form="settings",
            starts_group=True,
            in_lines=True,
            next_game=True,
        ),
    )
    open_hands: bool = declare(
        False,
        Setting(
            N_("Open hands"),
            N_("People who share the keyboard see each other's cards, so nobody has to look away."),
            form="settings",
            in_lines=True,
            next_game=True,
        ),
    )
    number_row: str = declare(
        AUTO,
        Setting(
            N_("Number row"),
            N_("Your kind of keyboard, so that its top row plays cards without Shift."),
            {
                AUTO: N_("automatic"),
                "digits": "1 2 3 4",
                "azerty": "AZERTY",
                "bepo": "BÉPO",
                "czech": N_("Czech"),
                "slovak": N_("Slovak"),
                "lithuanian": N_("Lithuanian"),
            },
            form="settings",
            starts_group=True,
        ),
    )
    tutor: bool = declare(
        False,
        Setting(
            N_("Tutor"),
            N_("Asks whether you are sure before a big mistake. Such games count as played with help."),
            in_lines=True,
        ),
    )
    sums: bool = declare(
        False,
        Setting(
            N_("Sums mode"),
            N_(
                "The cards hide their totals, and you call the new total yourself. A wrong sum costs nothing."
            ),
            in_lines=True,
        ),
    )
    offer_tutorial: bool = declare(True, Setting())
    switches: Mapping[str, bool] = field(default_factory=dict, hash=False)
    """This has each of the features' own settings that the player has set. Any other is on."""
    keys: tuple[tuple[str, str], ...] = ()
    """This is the file's `[keys]` table, as pairs of a binding's id and its comma-separated new keys."""

    def value_of(self, name: str) -> Any:
        """Return the value of one of the core's settings, or of a feature's switch."""
        return getattr(self, name) if name in DECLARED else self.switches.get(name, True)

    def with_changes(self, changes: Mapping[str, Any]) -> "Settings":
        """Return a copy with these values, which may include the features' switches."""
        own = {name: value for name, value in changes.items() if hasattr(self, name)}
        switches = {name: value for name, value in changes.items() if name not in own}
        return replace(self, **own, switches={**self.switches, **switches})

    @property
    def level(self) -> str | None:
        """Return the bots' level, or `None` unless they all share one."""
        level = shared_level(tuple(who for who in self.seats if who != PERSON))
        return None if level in ("", MIXED) else level

    def for_person(self, person: Person) -> "Settings":
        """Return the settings with this person's own choices in place of the general ones."""
        own: dict[str, Any] = {setting: getattr(person, setting) for setting in PERSONAL}
        return replace(self, **{setting: choice for setting, choice in own.items() if choice is not None})

    @property
    def table_rules(self) -> Rules:
        """Return the rules that these settings give.

        Ignore the twist unless the edition is standard. Ignore tokens in editions that have none.
        """
        edition = TWISTS.get(self.twist, STANDARD) if self.rules == STANDARD.name else EDITIONS[self.rules]
        tokens = self.tokens if edition.can_bust else None
        return edition.with_house_rules(tokens, self.stop_at_zero, self.pass_double)

    @property
    def player_counts(self) -> range:
        return range(MIN_PLAYERS, self.table_rules.max_players + 1)

    @property
    def seated(self) -> tuple[int, ...]:
        """Return the ids of the people who have a seat. Any others in `people` are waiting for one."""
        return self.people[: self.seats.count(PERSON)]

    def seats_for(self, players: int) -> tuple[str, ...]:
        """Return `seats`, cut or filled up with bots to this many players. Bots leave before people do."""
        seats = list(self.seats)
        bot_seats = [number for number, who in enumerate(seats) if who != PERSON]
        last = seats[bot_seats[-1]] if bot_seats else DEFAULT_LEVEL
        seats += newcomers(level_of(last) or last, players - len(seats), seats)
        while len(seats) > players:
            seats.pop(bot_seats.pop() if bot_seats else -1)
        return tuple(seats)

    def seats_at(self, level: str) -> tuple[str, ...]:
        """Return `seats` with every bot replaced by one of this level."""
        bots = iter(newcomers(level, len(self.seats)))
        return tuple(who if who == PERSON else next(bots) for who in self.seats)

    def changes_to_seat(self, people: Sequence[int]) -> dict[str, Any]:
        """Return the new `seats` and `people` that put exactly the people with these ids at the table.

        Extra people take bots' seats, or new seats if no bot is left. People who leave give their seats to
        bots.
        """
        seats, level = list(self.seats), self.level or DEFAULT_LEVEL
        while seats.count(PERSON) < len(people):
            bots = [number for number, who in enumerate(seats) if who != PERSON]
            if bots:
                seats[bots[0]] = PERSON
            else:
                seats.append(PERSON)
        while seats.count(PERSON) > len(people):
            last = max(number for number, who in enumerate(seats) if who == PERSON)
            (seats[last],) = newcomers(level, 1, seats)
        return {"seats": tuple(seats), "people": tuple(people)}

    def people_with_first(self, person: int) -> tuple[int, ...]:
        """Return `people` with this person in the first seat. If they had another, the two swap seats."""
        first, *others = self.people
        return (person, *(first if each == person else each for each in others))


DECLARED: dict[str, Setting] = {
    each.name: each.metadata[Setting] for each in fields(Settings) if each.metadata
}
PERSONAL = ("tutor", "sums")
"""Each person can have their own choice for these settings. Those choices are fields of `Person`."""
SPEEDS = tuple(TEMPO)
THEMES = tuple(DECLARED["theme"].offered())


def all_declared(switches: Switches) -> dict[str, Setting]:
    """Return every setting in the order in which it is shown, with the features' switches among them."""
    core = list(DECLARED.items())
    at = list(DECLARED).index("number_row")
    return dict([*core[:at], *switches().items(), *core[at:]])
