"""Reads, checks and edits the settings file, which a person may edit too. docs/files.md describes it.

`Document` parses and edits the text. People leave out quotes and brackets, or type curly quotes. So each
value is given the quotes and brackets that TOML wants, and then `tomllib` reads it. Every value comes back as
words.

`read_value` turns those words into a setting's value, for line mode's `set` too. `load_settings` and
`save_settings` work on the file itself.
"""

import json
import os
import re
import stat
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ono99_tui.engine.record import PERSON
from ono99_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from ono99_tui.host import bots
from ono99_tui.i18n import AUTO, N_, find_language, folded, in_english, languages
from ono99_tui.settings.declarations import DECLARED, SWITCH, Options, Setting, Settings, Switches
from ono99_tui.storage.files import cannot_save, data_folder, decode, locked, read_bytes, write_atomically
from ono99_tui.storage.problems import (
    BadLine,
    BadSetting,
    Cause,
    Flaw,
    Problem,
    SettingsIgnored,
    SettingsReadOnly,
    Unreadable,
)

# ruff: noqa: RUF001 (the curly quotes are meant)


MAX_LINES = 500
"""One value has at most this many lines. That ends the search for a closing bracket that was forgotten."""
_QUOTES = "\"'“”„‘’‚«»"
_LINE = re.compile(r".*\n?")
_TABLE_HEADER = re.compile(r"\s*\[+([^][,]*)\]+\s*(#|$)")
_KEY = re.compile(rf"\s*([-\w{_QUOTES}][^][{{}}=:#,]*)[=:][^\S\r\n]*")
# This matches the strings and comments in a value. An unquoted word stops at `;`, `//` and `key = value`,
# so that those make a bad line, and do not become part of a name.
_WORD = re.compile(
    r"""(?P<comment> \#[^\r\n]* )
    | "{3} (?:\\?+[\s\S])*? (?:"{3,5}|\Z) | '{3} [\s\S]*? (?:'{3,5}|\Z) | "(?:\\.|[^"\\\n])*" | '[^'\n]*'
    | (?P<curly> ["“”„«] [^"“”„«»\n]* ["“”»] | ['‘’‚] [^'‘’‚\n]* ['‘’] )
    | (?P<unquoted> (?![\s"'“”„‘’‚«»]) (?: (?!//|=[\ \t]*[^]\s,\#]) [^][{},;`\#\n] )+ (?<![\s"'“”„‘’‚«»]) )
    | .""",
    re.VERBOSE,
)


class Statement(NamedTuple):
    """A `Statement` is one key and its value in the file. A line that cannot be read has an empty key."""

    line: int
    table: str
    key: str
    words: tuple[str, ...] | None = None
    """These are the items of the value. It is `None` if no value was given."""
    span: tuple[int, int] | None = None
    """This is where the value is in the text. It is `None` inside an inline table, which is never edited."""


class Document:
    """A `Document` parses the text of a settings file, and can change values while keeping all else."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._first_header = len(text)
        self.entries = list(self._read())

    def edited(self, values: dict[Statement | str, object]) -> str:
        """Return the text with these values.

        A `Statement` is changed where it stands. A string is a new key, which is added above any table.
        """
        text = self._text
        line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        edits, new_lines = [], ""
        for place, value in values.items():
            written = _to_toml(value)
            if isinstance(place, str):
                new_lines += f"{place} = {written}{line_end}"
            elif place.span:
                old_value = text[slice(*place.span)].replace("\r", "\n")
                comments = [word[0] for word in _WORD.finditer(old_value) if word["comment"]]
                edits.append((place.span, line_end.join([written, *comments])))
        if new_lines:
            end = self._end_of_top()
            unended = text[:end][-1:] not in "\r\n"
            edits.append(((end, end), line_end * unended + new_lines))
        for (start, end), written in sorted(edits, key=lambda edit: edit[0])[::-1]:
            text = text[:start] + written + text[end:]
        return text

    def _end_of_top(self) -> int:
        """Return the offset for new keys: before the first `[header]` and the comments directly above it."""
        if self._first_header == len(self._text):
            return self._first_header
        lines = re.findall(r"[^\r\n]*+(?:\r\n?|\n)", self._text[: self._first_header])
        while lines and lines[-1].lstrip().startswith("#"):
            lines.pop()
        while lines and lines[-1].isspace():
            lines.pop()
        return sum(map(len, lines))

    def _read(self) -> Iterator[Statement]:
        text = re.sub(r"\r(?!\n)", "\n", self._text)  # TOML does not know a lone \r as a line end.
        table, end = "", 0
        for number, line in enumerate(_LINE.finditer(text), start=1):
            if line.start() < end or line[0].lstrip()[:1] in ("", "#"):
                continue
            if header := _TABLE_HEADER.match(line[0]):
                table = _bare(header[1])
                self._first_header = min(self._first_header, line.start())
            elif (key := _KEY.match(text, *line.span())) and (value := _value(text, key.end())):
                items, end = value
                yield from _entries(number, table, key[1], items, (key.end(), end))
            else:
                yield Statement(number, table, "")


def _value(text: str, start: int) -> tuple[list[Any], int] | None:
    """Return the items of the value at `start` and where it ends, or `None` if it cannot be read."""
    for line in islice(_LINE.finditer(text, start), MAX_LINES):
        try:
            items = tomllib.loads(f"items = [{_WORD.sub(_quoted, text[start : line.end()])}\n]")["items"]
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            if "at end of document" in str(error):
                continue  # A bracket or a string is still open, and the next line may close it.
            break
        words = _WORD.finditer(text, start, line.end())
        return items, max((word.end() for word in words if word[0].strip()[:1] not in "#"), default=start)
    return None


def _quoted(word: re.Match[str]) -> str:
    """Return a match of `_WORD` as valid TOML: give a bare or curly word quotes, and drop a comment."""
    if word["curly"] or word["unquoted"]:
        return " " + _to_toml(word["unquoted"] or word[0][1:-1])
    return "" if word["comment"] else word[0].strip() or " "  # TOML does not accept a no-break space.


def _entries(
    line: int, table: str, key: str, items: list[Any], span: tuple[int, int] | None
) -> list[Statement]:
    """Return the statement for a key and its items, or one for each key of an inline table."""
    *tables, key = map(_bare, key.split("."))
    table = ".".join(filter(None, (table, *tables)))
    if len(items) == 1 and isinstance(inline := items[0], dict):
        table = f"{table}.{key}".lstrip(".")
        return [entry for name in inline for entry in _entries(line, table, name, [inline[name]], None)]
    words = _flat(items)
    if any(isinstance(word, dict) for word in words):
        return [Statement(line, table, "")]
    return [Statement(line, table, key, tuple(words) if items else None, span)]


def _flat(item: object) -> list[Any]:
    return [word for each in item for word in _flat(each)] if isinstance(item, list) else [item]


def _bare(name: str) -> str:
    return name.strip().strip(_QUOTES).strip()


def _to_toml(value: object) -> str:
    """Return the value as TOML. For any setting's value that is the same as JSON, apart from the escapes."""
    written = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return written.replace("\x7f", "\\u007F")


_SYNONYMS = {
    "none": "0",
    **dict.fromkeys(("automatic", "system"), AUTO),
    **dict.fromkeys(("qwerty", "qwertz"), "digits"),
    # Marking "person" keeps its translation in the catalogue, so that the file may use that word too.
    **dict.fromkeys(("human", "me", "you", N_("person")), PERSON),
    **dict.fromkeys(("on", "yes", "y", "1", "enabled"), "true"),
    **dict.fromkeys(("off", "no", "n", "0", "disabled"), "false"),
}


def _by_every_name(declared: Mapping[str, Setting]) -> dict[str, str]:
    """Return a map from each word that people may call a setting, folded, to that setting's name."""
    return {
        folded(word): name
        for name, setting in declared.items()
        for word in (name, setting.label or name, *setting.aliases)
    }


_NAMES = _by_every_name(DECLARED)


class BadValue(Exception):
    """This is raised for a value that a setting cannot take. Its arguments are a `Flaw` and its detail."""


def setting_named(key: str, switches: Switches) -> str | None:
    """Return the name of the setting that has this name, English label or alias, or `None`."""
    return _NAMES.get(folded(key)) or _by_every_name(switches()).get(folded(key))


def read_value(name: str, words: Sequence[str]) -> Any:
    """Return a setting's value, given its text cut at the commas. Raise `BadValue` if it is not allowed."""
    options = DECLARED[name].options if name in DECLARED else SWITCH
    if name == "seats":
        return _seats(words)
    if options is None:
        return tuple(words) if isinstance(getattr(Settings, name), tuple) else ", ".join(words)
    if name == "language":  # Listing its options would load every catalogue, for the languages' names.
        return _language(words)
    return read_option(options() if callable(options) else options, words)


def read_option(options: Options, words: Sequence[str]) -> Any:
    """Return the option that was typed, as its value or as its label in any language, or raise `BadValue`."""
    spelled = {folded(str(word)): value for value, label in options.items() for word in (label, value)}
    for meaning in _meanings(words[0]) if len(words) == 1 else ():
        if meaning in spelled:
            return spelled[meaning]
    raise BadValue(Flaw.NOT_AN_OPTION, ", ".join(str(value).lower() for value in options))


def _language(words: Sequence[str]) -> str:
    for meaning in _meanings(words[0]) if len(words) == 1 else ():
        if code := AUTO if meaning == AUTO else find_language(meaning, languages()):
            return code
    raise BadValue(Flaw.NOT_AN_OPTION, ", ".join([AUTO, *languages()]))


def _seats(words: Sequence[str]) -> tuple[str, ...]:
    typed = words[0].replace(",", " ").split() if len(words) == 1 else words
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        raise BadValue(Flaw.SEAT_COUNT, str(MAX_PLAYERS))
    return tuple(map(_seat, typed))


def _seat(who: str) -> str:
    for meaning in _meanings(who):
        if seat := PERSON if meaning.lower() == PERSON else bots.find(meaning):
            return seat
    raise BadValue(Flaw.NO_SUCH_BOT, who.strip())


def _meanings(word: str) -> Iterator[str]:
    """Yield what a word could mean. Translations come last, so that a correct file loads no catalogue."""
    yield word.strip()
    yield from _spellings(word)
    for english in in_english(word):
        yield from _spellings(english)


def _spellings(word: str) -> Iterator[str]:
    """Yield a word's normalised forms: folded, as its synonym, and as a plain number."""
    yield (plain := folded(word).rstrip(".!"))
    if plain in _SYNONYMS:
        yield _SYNONYMS[plain]
    with suppress(ValueError):
        yield str(int(word, 0))
    with suppress(ValueError):
        yield str(float(word)).removesuffix(".0")


MAX_BYTES = 256 * 1024
"""The file may be this large, about ten thousand lines. It is limited because every start reads it all."""
MOVED_KEYS = {folded(key): key for key in ("faces", "tutor_for", "no_tutor_for", "sums_for", "no_sums_for")}
"""These keys belong to earlier releases, and the upgrade imports them.

They stay in the file, and are not reported as mistakes.
"""

_HEADER = f"# Settings of ono99-tui. You may edit them; a key that is left out has its default.{os.linesep}"


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def load_settings(switches: Switches) -> tuple[Settings, list[Problem]]:
    """Return the settings, and what is wrong in the file. A bad value is replaced by its default."""
    path = settings_path()
    try:
        entries = read_entries()
    except Unreadable as why:
        return Settings(), [] if why.cause is Cause.MISSING else [SettingsIgnored(why.at(path))]

    values: dict[str, Any] = {}
    keys: dict[str, str] = {}
    problems: list[Problem] = []
    strays: list[Problem] = []  # These are reported last, so that many of them cannot hide a bad value.
    for entry in entries:
        setting = setting_named(entry.key, dict if _binds_a_key(entry) else switches)
        name = ".".join(filter(None, (entry.table, entry.key)))
        if not entry.key:
            strays.append(BadLine(path, entry.line))
        elif not setting and folded(entry.table) != "keys":
            if folded(entry.key) not in MOVED_KEYS and (entry.words or folded(name) != "keys"):
                strays.append(BadSetting(path, name, Flaw.UNKNOWN))
        elif entry.words is None:
            problems.append(BadSetting(path, name, Flaw.NO_VALUE))
        else:
            try:
                value = read_value(setting, entry.words) if setting else _keys(entry.words)
            except BadValue as bad:
                problems.append(BadSetting(path, name, *bad.args))
                continue
            found: dict[str, Any] = values if setting else keys
            if found.setdefault(setting or _binding_id(entry.key), value) != value:
                problems.append(BadSetting(path, name, Flaw.OVERRULED, str(entry.line)))
    settings = Settings(keys=tuple(reversed(keys.items()))).with_changes(values)
    if len(settings.seats) > (most := settings.table_rules.max_players):
        problems.append(BadSetting(path, "seats", Flaw.SEAT_COUNT, str(most)))
        settings = replace(settings, seats=Settings.seats)
    return settings, [*reversed(problems), *reversed(strays)]


def _binds_a_key(entry: Statement) -> bool:
    """Return whether a line is surely a key's, and not a feature's switch that was typed under `[keys]`."""
    return folded(entry.table) == "keys" and all(len(word) == 1 for word in entry.words or ())


def read_entries() -> list[Statement]:
    """Return the file's entries, those that take precedence first. Raise `Unreadable` if that fails."""
    return _by_rank(Document(decode(read_bytes(settings_path(), MAX_BYTES))[0]))


def save_settings(changes: Mapping[str, object], switches: Switches = dict) -> Problem | None:
    """Write these keys to the file, and return the problem if that fails.

    All else stays as it is: comments, bad lines, and changes by another copy of the game. `switches` gives
    the features' own settings, so that their lines are found under any of their names.
    """
    path = settings_path()
    try:
        with locked(path):
            if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                return SettingsReadOnly(path)
            text, encoding = decode(read_bytes(path, MAX_BYTES)) if path.exists() else (_HEADER, "utf-8")
            document = Document(text)
            places = {
                setting_named(entry.key, switches): entry
                for entry in reversed(_by_rank(document))
                if entry.span
            }
            values = {places.get(key, key): value for key, value in changes.items()}
            write_atomically(path, document.edited(values).encode(encoding))
    except Unreadable as why:
        return SettingsIgnored(why.at(path))
    except OSError as error:
        return cannot_save(error)
    return None


def _by_rank(document: Document) -> list[Statement]:
    """Return the entries by precedence: those above every `[header]` first, and later ones before earlier."""
    return sorted(document.entries, key=lambda entry: not entry.table)[::-1]


def _binding_id(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.lower())


def _keys(words: tuple[str, ...]) -> str:
    """Join a binding's keys with commas, and spell the comma key itself as `comma`."""
    return ",".join("comma" if word == "," else word for word in words)
