"""Parses and edits the text of a settings file, as people type it.

People leave out quotes and brackets, or type curly quotes. So each value is given the quotes and brackets
that TOML wants, and then `tomllib` reads it. Every value comes back as words.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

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


class Entry(NamedTuple):
    """An `Entry` is one key and its value in the file. A line that cannot be read has an empty key."""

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

    def edited(self, values: dict[Entry | str, object]) -> str:
        """Return the text with these values.

        An `Entry` is changed where it stands. A string is a new key, which is added above any table.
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

    def _read(self) -> Iterator[Entry]:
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
                yield Entry(number, table, "")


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


def _entries(line: int, table: str, key: str, items: list[Any], span: tuple[int, int] | None) -> list[Entry]:
    """Return the entry for a key and its items, or one for each key of an inline table."""
    *tables, key = map(_bare, key.split("."))
    table = ".".join(filter(None, (table, *tables)))
    if len(items) == 1 and isinstance(inline := items[0], dict):
        table = f"{table}.{key}".lstrip(".")
        return [entry for name in inline for entry in _entries(line, table, name, [inline[name]], None)]
    words = _flat(items)
    if any(isinstance(word, dict) for word in words):
        return [Entry(line, table, "")]
    return [Entry(line, table, key, tuple(words) if items else None, span)]


def _flat(item: object) -> list[Any]:
    return [word for each in item for word in _flat(each)] if isinstance(item, list) else [item]


def _bare(name: str) -> str:
    return name.strip().strip(_QUOTES).strip()


def _to_toml(value: object) -> str:
    """Return the value as TOML. For any setting's value that is the same as JSON, apart from the escapes."""
    written = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return written.replace("\x7f", "\\u007F")
