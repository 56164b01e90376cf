"""All that the port serves over plain HTTP: the page, and its few files."""

import html
import json
import re
from http import HTTPStatus
from pathlib import Path
from string import Template

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Response

from ono99_tui.features.friends.net.messages import VERSION
from ono99_tui.features.friends.net.phone.shapes import face_shape
from ono99_tui.features.friends.net.phone.words import page_words
from ono99_tui.features.friends.words import REACTIONS
from ono99_tui.storage.names import NO_NAME
from ono99_tui.text import translate
from ono99_tui.text.language import speaking
from ono99_tui.text.names import face_names

FOLDER = Path(__file__).parent / "page"
FILES = {
    "page.css": "text/css",
    "start.js": "text/javascript",
    "page.js": "text/javascript",
    "line.js": "text/javascript",
    "table.js": "text/javascript",
    "art.js": "text/javascript",
    "sheets.js": "text/javascript",
    "attention.js": "text/javascript",
    "taps.js": "text/javascript",
    "forms.js": "text/javascript",
    "ticket.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "Allow": "GET",
    "Connection": "close",
}


def page_for(socket: ServerConnection, path: str) -> Response:
    """Only the last part of the path counts, so a proxy may put the table under any folder."""
    assert socket.request
    if getattr(socket.request, "method", "GET") != "GET":  # older websockets refuse these themselves
        return _answer(HTTPStatus.METHOD_NOT_ALLOWED, "text/plain", "Only GET.\n")
    if (name := path.rpartition("/")[2]) in FILES:
        return _answer(HTTPStatus.OK, FILES[name], (FOLDER / name).read_text("utf-8"))
    if name == "favicon.ico":
        return _answer(HTTPStatus.NOT_FOUND, "text/plain", "Not found.\n")
    # Any other path gets the page: a chat may have damaged the link, and it tells nobody which code is right.
    wishes = ",".join(socket.request.headers.get_all("Accept-Language"))
    # In Safari 15, 'self' does not cover the page's own socket.
    host = ",".join(socket.request.headers.get_all("Host"))
    policy = f"{_POLICY} ws://{host}" if re.fullmatch(r"[a-zA-Z0-9.-]+(:[0-9]+)?", host) else _POLICY
    return _answer(HTTPStatus.OK, "text/html", _page(wishes), policy)


def _page(wishes: str) -> str:
    with speaking(wishes) as language:
        words = page_words()
        more = {
            "no_names": sorted(NO_NAME),
            "faces": {face: [label, face_shape(face)] for face, label in face_names().items()},
            "reactions": {kind: translate(each) for kind, each in REACTIONS.items()},
        }
    blanks = words | {"language": language, "protocol": str(VERSION), "words": json.dumps(words | more)}
    template = Template((FOLDER / "index.html").read_text("utf-8"))
    return template.substitute({name: html.escape(text) for name, text in blanks.items()})


def _answer(status: HTTPStatus, kind: str, text: str, policy: str = _POLICY) -> Response:
    body = text.encode()
    about = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
    }
    return Response(status.value, status.phrase, Headers(_HEADERS | about), body)
