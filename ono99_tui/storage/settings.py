"""What the game remembers between runs."""

from dataclasses import dataclass, replace

from ono99_tui.engine.rules import EDITIONS, MIN_PLAYERS, STANDARD, Rules
from ono99_tui.engine.seats import DEFAULT_LEVEL, PERSON, level_of, newcomers
from ono99_tui.storage.people import identity

TEMPO = {"slow": 2.2, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""What each speed multiplies a length of time by."""
SPEEDS = tuple(TEMPO)
THEMES = ("dark", "light", "contrast")
AUTO = "auto"
NUMBER_ROWS = (AUTO, "digits", "azerty", "bepo", "czech", "slovak", "lithuanian")
PERSONAL = {"tutor": ("tutor_for", "no_tutor_for"), "sums": ("sums_for", "no_sums_for")}
"""The settings that can differ by person, each with its lists of who has it on and who has it off."""


@dataclass(frozen=True)
class Settings:
    seats: tuple[str, ...] = (PERSON, *newcomers(DEFAULT_LEVEL, 3))
    names: tuple[str, ...] = ()
    rules: str = STANDARD.name
    tokens: int = STANDARD.tokens
    stop_at_zero: bool = False
    pass_double: bool = False
    speed: str = "normal"
    theme: str = "dark"
    language: str = AUTO
    tutor: bool = False
    sums: bool = False
    remarks: bool = True
    open_hands: bool = False
    offer_tutorial: bool = True
    reduced_motion: bool = False
    number_row: str = AUTO
    keys: tuple[tuple[str, str], ...] = ()
    """Pairs of a binding's id and its new keys, with commas between them."""
    tutor_for: tuple[str, ...] = ()
    no_tutor_for: tuple[str, ...] = ()
    sums_for: tuple[str, ...] = ()
    no_sums_for: tuple[str, ...] = ()

    @property
    def table_rules(self) -> Rules:
        edition = EDITIONS[self.rules]
        tokens = self.tokens if edition.can_bust else None
        return edition.with_house_rules(tokens, self.stop_at_zero, self.pass_double)

    @property
    def player_counts(self) -> range:
        return range(MIN_PLAYERS, self.table_rules.max_players + 1)

    @property
    def level(self) -> str | None:
        """The bots' level, if they all share one."""
        levels = {level_of(who) or who for who in self.seats} - {PERSON}
        return levels.pop() if len(levels) == 1 else None

    @property
    def first_name(self) -> str:
        return self.names[0] if self.names else ""

    def for_person(self, name: str) -> "Settings":
        """With this person's own choices in place of everyone's."""
        tutor, sums = self.own_choice("tutor", name), self.own_choice("sums", name)
        return replace(
            self, tutor=self.tutor if tutor is None else tutor, sums=self.sums if sums is None else sums
        )

    def own_choice(self, setting: str, name: str) -> bool | None:
        """`None` if this person has what everyone has."""
        on, off = (identity(name) in map(identity, getattr(self, key)) for key in PERSONAL[setting])
        return on if on or off else None

    def lists_with(self, setting: str, name: str, choice: bool | None) -> dict[str, tuple[str, ...]]:
        """The lists that change when this becomes a person's own choice."""
        lists = {}
        for key, meaning in zip(PERSONAL[setting], (True, False), strict=True):
            others = tuple(each for each in getattr(self, key) if identity(each) != identity(name))
            lists[key] = (*others, name) if choice is meaning else others
        return {key: names for key, names in lists.items() if names != getattr(self, key)}

    def seats_for(self, players: int) -> tuple[str, ...]:
        """The line-up cut or filled up to a number of players. Bots leave before people do."""
        seats = list(self.seats)
        bot_seats = [number for number, who in enumerate(seats) if who != PERSON]
        last = seats[bot_seats[-1]] if bot_seats else DEFAULT_LEVEL
        seats += newcomers(level_of(last) or last, players - len(seats), seats)
        while len(seats) > players:
            seats.pop(bot_seats.pop() if bot_seats else -1)
        return tuple(seats)

    def seats_at(self, level: str) -> tuple[str, ...]:
        bots = iter(newcomers(level, len(self.seats)))
        return tuple(who if who == PERSON else next(bots) for who in self.seats)

    def names_with(self, person: int, name: str) -> tuple[str, ...]:
        names = list(self.names)
        while len(names) <= person:
            names.append("")
        names[person] = name
        return tuple(names)
