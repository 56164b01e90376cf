"""Finds the link to a room in what a guest has typed or pasted."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from ono99_tui.features.friends.lobby import Reason, RoomError

_LINK = (
    r"(?P<place>(?:[a-z0-9.-]+|\[[0-9a-f:.]+\])(?::\d+)?)(?P<folder>(?:/[\w.~%-]+)*)/#?(?P<code>[a-z0-9]+)"
)
_IN_A_MESSAGE = re.compile(rf"(?P<scheme>https?)://{_LINK}", re.IGNORECASE | re.ASCII)
_ALONE = re.compile(rf"[\W_]*?(?P<scheme>){_LINK}(?:%20)?[\W_]*?(?:\?\S*)?", re.IGNORECASE | re.ASCII)
"""This matches a link without its `http://`.

It must be all that was typed, or any words with a slash would pass.
"""


class Invitation(NamedTuple):
    """Holds the two parts of the link that guests open: the host's URL and the room's code."""

    base: str
    """This is a URL such as `http://192.168.1.20:9999`. It includes any folder of a proxy."""
    code: str

    def __str__(self) -> str:
        return f"{self.base}/{self.code}"

    @property
    def socket(self) -> str:
        """Return the URL of the room's WebSocket."""
        return f"ws{self.base.removeprefix('http')}/socket"

    @property
    def place(self) -> str:
        """Return the host and port, for error messages."""
        return urlsplit(self.base).netloc


def read_link(typed: str) -> Invitation:
    """Find a room's link in typed or pasted text, or raise `RoomError`."""
    text = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", " ".join(typed.split()))))[:1000]
    if found := _IN_A_MESSAGE.search(text) or _ALONE.fullmatch(text):
        link = Invitation(
            f"{found['scheme'].lower() or 'http'}://{found['place']}{found['folder']}", found["code"].lower()
        )
        with suppress(ValueError):  # The port or the address may be invalid.
            if urlsplit(link.base).port != 0:
                return link
    raise RoomError(Reason.NO_LINK, typed)
