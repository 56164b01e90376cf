"""TOML as people type it. One bad line spoils no other, and an edit leaves all else as it was.

Besides TOML it takes `key: value`, curly quotes or none, lists with no brackets, and the same key
twice. TOML libraries refuse a whole file for any of those. Every value comes back as words.
"""

# ruff: noqa: RUF001 (the curly quotes are meant)

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

_REST = r"[^\r\n]*+"
_GAP = r"[^\S\r\n]*+"
_LINE_END = r"\r\n?|\n"
_KEY = rf"""[-\w"'“”‘’][^=:#\[\]{{}},\r\n]*+[:=]=?{_GAP}"""
_HEADER = rf"\[++(?P<table>[^\]\[,\r\n]*+)\]*+{_GAP}(?=[#;\r\n]|\Z)"
_STATEMENT = re.compile(
    rf"(?P<blank>[\s\ufeff\x1a,{{]++|(?:[#;]|//|```){_REST})|(?P<close>}})|{_HEADER}|(?P<key>{_KEY})|{_REST}"
)
_NOT_AN_ITEM = re.compile(rf"{_GAP}(?:{_KEY}|\[[\w .-]++\]{_GAP}(?:[#\r\n]|\Z))")
_TOKEN = re.compile(
    rf"""{_GAP}(?:
        (?P<end>{_LINE_END}|\Z) | (?P<comment>(?:\#|//|(?<=\s);){_REST})
        | (?P<open>[\[{{]) | (?P<close>[\]}}]) | (?P<comma>[,;])
        | (?P<quoted>
            "{{3}}(?:[^\\]|\\.)*?"{{3,5}} | '{{3}}.*?'{{3,5}} | "(?:[^"\\\r\n]|\\[^\r\n])*+" | '[^'\r\n]*+'
            | ["“”„«][^"“”„«»\r\n]*+["“”»] | ['‘’‚`][^'‘’‚`\r\n]*+['‘’`]
        )
        | (?P<bare>(?:{_GAP}(?!//)[^\s,;\#\[\]{{}}])++)
    )""",
    re.VERBOSE | re.DOTALL,
)
_QUOTES = "\"'“”„‘’‚«»` \t"


class Entry(NamedTuple):
    """A key and its value. A line that is neither that, a header nor a comment has no key."""

    line: int
    table: str
    key: str
    words: tuple[str, ...] | None = None
    """`None` if no value was given."""
    span: tuple[int, int] = (0, 0)
    """Where the value is in the text."""
    comments: tuple[str, ...] = ()
    """Those inside a value of several lines."""


class Document:
    def __init__(self, text: str) -> None:
        self._text = text
        self._first_header = len(text)
        self.entries = list(self._scan())

    def edited(self, values: dict[Entry | str, object], ascii_only: bool) -> str:
        """The text with new values for these entries, and with these new keys above any table."""
        text = self._text
        line_end = found[0] if (found := re.search(_LINE_END, text)) else "\n"
        edits, new_lines = [], ""
        for place, value in values.items():
            written = _written(value, ascii_only)
            if isinstance(place, str):
                new_lines += f"{place} = {written}{line_end}"
            else:
                kept = "".join(f"{line_end}{comment}" for comment in place.comments)
                edits.append((place.span, written + kept))
        if new_lines:
            end = self._end_of_top()
            unended = text[:end].lstrip("\ufeff")[-1:] not in "\r\n"
            edits.append(((end, end), line_end * unended + new_lines))
        for (start, end), written in sorted(edits, key=lambda edit: edit[0])[::-1]:
            text = text[:start] + written + text[end:]
        return text

    def _end_of_top(self) -> int:
        """A comment right above a header belongs to it."""
        if self._first_header == len(self._text):
            return self._first_header
        lines = re.findall(r"\ufeff|[^\r\n]*+(?:\r\n?|\n)", self._text[: self._first_header])
        while lines and lines[-1].lstrip().startswith("#"):
            lines.pop()
        while lines and lines[-1].isspace():
            lines.pop()
        return sum(map(len, lines))

    def _scan(self) -> Iterator[Entry]:
        text, at, line, table = self._text, 0, 1, ""
        braces: list[str] = []  # the keys of the inline tables that are open
        while at < len(text) and (found := _STATEMENT.match(text, at)):
            end = found.end()
            if found["table"] is not None:
                table, braces = found["table"].strip(_QUOTES), []
                self._first_header = min(self._first_header, at)
            elif found["close"]:
                braces = braces[:-1]
            elif found["key"]:
                *dotted, key = (part.strip(_QUOTES) for part in found["key"].rstrip().rstrip(":=").split("."))
                if text.startswith("{", end):
                    braces = [*braces[-3:], key]
                else:
                    words, span, comments = _value(text, end, in_braces=bool(braces))
                    within = ".".join(filter(None, (table, *braces, *dotted)))
                    yield Entry(line, within, key, words, span, comments)
                    end = span[1]
            elif not found["blank"]:
                yield Entry(line, table, "")
            line += len(re.findall(_LINE_END, text[at:end]))
            at = end


def _value(
    text: str, start: int, in_braces: bool
) -> tuple[tuple[str, ...] | None, tuple[int, int], tuple[str, ...]]:
    words, comments, kept, depth, end = [], [], 0, 0, start
    for token in _TOKEN.finditer(text, start):
        kind = token.lastgroup or ""
        if depth == 0 and (kind in ("end", "comment", "close") or (in_braces and kind == "comma")):
            break
        if kind == "end":
            if _NOT_AN_ITEM.match(text, token.end()) and not _is_string(text, token.end()):
                break  # the closing bracket was forgotten
        elif kind == "comment":
            comments.append(token[kind])
        else:
            depth += (kind == "open") - (kind == "close")
            if kind != "comma" or depth:
                end, kept = token.end(), len(comments)
            if kind == "quoted":
                words.append(_unquoted(token[kind]))
            elif kind == "bare":
                words.append(token[kind].strip(_QUOTES))
    return tuple(words) if end > start else None, (start, end), tuple(comments[:kept])


def _is_string(text: str, at: int) -> bool:
    """Whether what looks like a key is one whole string, such as `"a=b"`."""
    token = _TOKEN.match(text, at)
    return bool(token and token["quoted"] and not re.compile(rf"{_GAP}[:=]").match(text, token.end()))


def _unquoted(string: str) -> str:
    with suppress(ValueError):
        return str(tomllib.loads(f"string = {string}")["string"])
    return string[1:-1]


def _written(value: object, ascii_only: bool) -> str:
    """JSON is TOML for all that a setting can hold, but for the way it escapes."""
    written = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    unsafe = r"[^\0-\x7e]" if ascii_only else r"\x7f"
    return re.sub(unsafe, lambda char: f"\\U{ord(char[0]):08X}", written)
