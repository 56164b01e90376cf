"""Reading a table's link, in whatever a chat has put round it."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from ono99_tui.features.friends.lobby import Reason, TableError

_LINK = (
    r"(?P<place>(?:[a-z0-9.-]+|\[[0-9a-f:.]+\])(?::\d+)?)(?P<folder>(?:/[\w.~%-]+)*)/#?(?P<code>[a-z0-9]+)"
)
_IN_A_MESSAGE = re.compile(rf"(?P<scheme>https?)://{_LINK}", re.IGNORECASE | re.ASCII)
_ALONE = re.compile(rf"[\W_]*?(?P<scheme>){_LINK}(?:%20)?[\W_]*?(?:\?\S*)?", re.IGNORECASE | re.ASCII)
"""Without its `http://` it must be all that was typed, or any words with a slash would pass."""


class TableLink(NamedTuple):
    base: str
    """As in `http://192.168.1.20:9999`, with any folder of a proxy."""
    code: str

    def __str__(self) -> str:
        return f"{self.base}/{self.code}"

    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}/socket"

    @property
    def place(self) -> str:
        """The host and port, for error messages."""
        return urlsplit(self.base).netloc


def read_link(typed: str) -> TableLink:
    text = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", " ".join(typed.split()))))[:1000]
    if found := _IN_A_MESSAGE.search(text) or _ALONE.fullmatch(text):
        link = TableLink(
            f"{found['scheme'].lower() or 'http'}://{found['place']}{found['folder']}", found["code"].lower()
        )
        with suppress(ValueError):  # a port or an address that cannot be
            if urlsplit(link.base).port != 0:
                return link
    raise TableError(Reason.NO_LINK, typed)
