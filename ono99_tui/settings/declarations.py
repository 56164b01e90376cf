"""Every setting, declared once. The forms, line mode and the file's checks are made from these."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from ono99_tui.engine import Rules
from ono99_tui.engine.rules import EDITIONS, MAX_TOKENS, MIN_PLAYERS, STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.engine.twists import TWISTS
from ono99_tui.settings.setting import Setting, declare
from ono99_tui.storage.people import identity
from ono99_tui.table.cast import DEFAULT_LEVEL, MIXED, level_of, newcomers, shared_level
from ono99_tui.table.faces import FACES, USUAL_FACE
from ono99_tui.text import N_
from ono99_tui.text.language import AUTO, language_name, languages
from ono99_tui.text.twists import TWIST_WORDS

TEMPO = {"slow": 2.2, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""What each speed multiplies a length of time by."""

NO_TWIST = "none"


def _twists() -> dict[str, str]:
    return {NO_TWIST: N_("none")} | {name: words.title for name, words in TWIST_WORDS.items()}


def _languages() -> dict[str, str]:
    return {AUTO: N_("automatic")} | {code: language_name(code) for code in languages()}


@dataclass(frozen=True)
class Settings:
    seats: tuple[str, ...] = declare((PERSON, *newcomers(DEFAULT_LEVEL, 3)), Setting(next_game=True))
    names: tuple[str, ...] = declare((), Setting(next_game=True, aliases=("name",)))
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
    reactions: bool = declare(
        True,
        Setting(
            N_("Reactions"),
            N_("With friends, their reactions show at their seats."),
            form="settings",
            in_lines=True,
        ),
    )
    sound: bool = declare(
        True,
        Setting(
            N_("Sound"),
            N_("With friends, the bell rings when it is your turn."),
            form="settings",
            in_lines=True,
            aliases=("bell",),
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
    # The names of people who have a setting on or off, overriding the general value.
    tutor_for: tuple[str, ...] = declare((), Setting())
    no_tutor_for: tuple[str, ...] = declare((), Setting())
    sums_for: tuple[str, ...] = declare((), Setting())
    no_sums_for: tuple[str, ...] = declare((), Setting())
    faces: tuple[str, ...] = declare((), Setting())
    """The people who play here, each as `face: name`."""
    keys: tuple[tuple[str, str], ...] = ()
    """The file's `[keys]` table: pairs of a binding's id and its new keys, with commas between them."""

    @property
    def level(self) -> str | None:
        """The bots' level, if they all share one."""
        level = shared_level(tuple(who for who in self.seats if who != PERSON))
        return None if level in ("", MIXED) else level

    def for_person(self, name: str) -> "Settings":
        """With this person's own choices in place of everyone's."""
        own: dict[str, Any] = {setting: self.own_choice(setting, name) for setting in PERSONAL}
        return replace(self, **{setting: choice for setting, choice in own.items() if choice is not None})

    @property
    def table_rules(self) -> Rules:
        """A twist waits for the standard edition, as tokens wait for one that has them."""
        edition = TWISTS.get(self.twist, STANDARD) if self.rules == STANDARD.name else EDITIONS[self.rules]
        tokens = self.tokens if edition.can_bust else None
        return edition.with_house_rules(tokens, self.stop_at_zero, self.pass_double)

    @property
    def player_counts(self) -> range:
        return range(MIN_PLAYERS, self.table_rules.max_players + 1)

    @property
    def first_name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def seated(self) -> tuple[str, ...]:
        """The names of the people at the table, in the order of their seats."""
        count = self.seats.count(PERSON)
        return (*self.names, *[""] * count)[:count]

    @property
    def known_people(self) -> list[str]:
        """Everyone with a name whom the settings mention."""
        with_a_face = [entry.partition(":")[2].strip() for entry in self.faces]
        with_help = [name for keys in PERSONAL.values() for key in keys for name in getattr(self, key)]
        people: dict[str, str] = {}
        for name in filter(identity, (*with_a_face, *self.names, *with_help)):
            people.setdefault(identity(name), name)
        return list(people.values())

    def faces_with(self, name: str, face: str | None) -> tuple[str, ...]:
        """`None` forgets the person."""
        faces = {identity(entry.partition(":")[2]): entry for entry in self.faces}
        faces[identity(name)] = f"{face}: {name}".strip() if face else ""
        return tuple(filter(None, faces.values()))

    def face_of(self, name: str) -> str:
        entries = (entry.partition(":") for entry in self.faces)
        chosen = {identity(owner): face.strip() for face, _colon, owner in entries}.get(identity(name))
        return chosen if chosen in FACES else USUAL_FACE

    def own_choice(self, setting: str, name: str) -> bool | None:
        """This person's override of a setting, or `None` if they have none."""
        on, off = (identity(name) in map(identity, getattr(self, key)) for key in PERSONAL[setting])
        return on if on or off else None

    def lists_with(self, setting: str, name: str, choice: bool | None) -> dict[str, tuple[str, ...]]:
        """The `*_for` lists that change, with their new values, when a person's override is set to this."""
        lists = {}
        for key, meaning in zip(PERSONAL[setting], (True, False), strict=True):
            others = tuple(each for each in getattr(self, key) if identity(each) != identity(name))
            lists[key] = (*others, name or "You") if choice is meaning else others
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

    def changes_to_seat(self, people: Sequence[str]) -> dict[str, Any]:
        """Put these people at the table. They take bots' seats, and leave their seats to bots."""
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
        return self.changes_to_line_up(seats, people)

    def changes_to_line_up(self, seats: Sequence[str], people: Sequence[str]) -> dict[str, Any]:
        """Whoever leaves the table stays known, with their face."""
        known = self
        for name in filter(identity, (*self.names, *people)):
            known = replace(known, faces=known.faces_with(name, self.face_of(name)))
        return {"seats": tuple(seats), "names": tuple(people), "faces": known.faces}

    def names_with(self, person: int, name: str) -> tuple[str, ...]:
        names = list(self.names)
        while len(names) <= person:
            names.append("")
        names[person] = name
        return tuple(names)


DECLARED: dict[str, Setting] = {
    each.name: each.metadata[Setting] for each in fields(Settings) if each.metadata
}
PERSONAL = {name: (f"{name}_for", f"no_{name}_for") for name in DECLARED if f"{name}_for" in DECLARED}
"""The settings that can differ by person, each with its lists of who has it on and who has it off."""
SPEEDS = tuple(TEMPO)
THEMES = tuple(DECLARED["theme"].offered())
