"""Serves the phone's page: its few files, and the fixed words that it needs before it has joined."""

import html
import json
import re
from http import HTTPStatus
from pathlib import Path
from string import Template

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Response

from ono99_tui.features.friends.lobby import NO_SPACE, PAUSED, REFUSED, Interrupted, Reason, RoomError
from ono99_tui.features.friends.net.phone.frames import face_shape
from ono99_tui.features.friends.net.protocol import VERSION
from ono99_tui.features.friends.words import (
    REACTIONS,
    describe_error,
    describe_interruption,
    waiting_words,
)
from ono99_tui.i18n import _, speaking, translate
from ono99_tui.i18n.typed import NO_NAME
from ono99_tui.text.names import bad_name_words, face_names


def page_words() -> dict[str, str]:
    """Return the page's fixed texts, keyed by the names that it uses. A farewell's key is its reason."""
    farewells = (
        Reason.VERSION,
        Reason.WRONG_CODE,
        Reason.FULL,
        Reason.LIMIT,
        Reason.REMOVED,
        Reason.REPLACED,
        Reason.CLOSED,
    )
    return {why.value: describe_error(RoomError(why)) for why in farewells} | {
        NO_SPACE: describe_error(RoomError(Reason.FULL, NO_SPACE)),
        REFUSED: describe_error(RoomError(Reason.REMOVED, REFUSED)),
        PAUSED: describe_error(RoomError(Reason.CLOSED, PAUSED)),
        "asked": waiting_words(),
        "bad_name": bad_name_words(),
        "cancel": _("Cancel"),
        "sit": _("Take a seat"),
        "more": _("Scroll for more"),
        "joining": _("Joining…"),
        "unreachable": _(
            "The host does not answer. Check your Wi-Fi, or ask the host to open the room again."
        ),
        "blocked": _(
            "This page loads, but something blocks the game's connection. If the host uses a proxy, "
            "it must pass on WebSocket upgrades, and the host needs --public-url."
        ),
        "blocked_again": _(
            "The host is there, but the game cannot connect again. In Safari, that can be iCloud Private "
            "Relay: turn it off in Settings, and reload this page."
        ),
        "too_old": _(
            "This browser is too old for the game. It needs Safari 15.4 (iOS 15.4) or newer, "
            "or a recent Chrome or Firefox. Update it, or join on another device."
        ),
        "play_waits": _("Your card is played as soon as the connection is back."),
        "rewound": describe_interruption(Interrupted("rewound")),
        "covered": _("A bot plays for you"),
        "back": _("I'm back"),
        "skip": _("Skip to the result"),
        "again": _("Again!"),
        "stay": _("Stay here for a rematch: the host starts it."),
        "go_on": _("To the next game"),
        "last_result": _("Last result"),
        "rename": _("Name and face"),
        "done": _("Done"),
        "leaving": _("The others play on, with a bot in your seat. You can join again to get it back."),
        "keep_playing": _("Stay"),
        "sound": _("Sound"),
        "reacting": _("Reactions"),
        "motto": _("Keep the total low, and be the last one left."),
        "face": _("Face"),
        "name": _("Your name"),
        "code": _("The link, or the code at its end"),
        "join": _("Join the game"),
        "watch": _("Only watch"),
        "leave": _("Leave the room"),
        "hint": _("Give me a hint"),
        "short_hint": _("hint"),
        "how": _("How to play"),
        "close": _("Close"),
        "hand": _("Your cards"),
        "players": _("Players"),
        "offline": _("Looking for the room…"),
        "noscript": _("This page needs JavaScript. Turn it on, and reload."),
    }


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
    """Answer an HTTP request with one of the page's files, or with the page itself.

    Only the last part of the path counts, so a proxy may put the room under any folder.
    """
    assert socket.request
    # Older versions of `websockets` refuse other methods themselves.
    if getattr(socket.request, "method", "GET") != "GET":
        return _answer(HTTPStatus.METHOD_NOT_ALLOWED, "text/plain", "Only GET.\n")
    if (name := path.rpartition("/")[2]) in FILES:
        return _answer(HTTPStatus.OK, FILES[name], (FOLDER / name).read_text("utf-8"))
    if name == "favicon.ico":
        return _answer(HTTPStatus.NOT_FOUND, "text/plain", "Not found.\n")
    # Any other path gets the page: a chat may have damaged the link, and it tells nobody which code is right.
    accepted = ",".join(socket.request.headers.get_all("Accept-Language"))
    # In Safari 15, 'self' does not cover the page's own socket.
    host = ",".join(socket.request.headers.get_all("Host"))
    policy = f"{_POLICY} ws://{host}" if re.fullmatch(r"[a-zA-Z0-9.-]+(:[0-9]+)?", host) else _POLICY
    return _answer(HTTPStatus.OK, "text/html", _page(accepted), policy)


def _page(accepted: str) -> str:
    """Return the page's HTML, in the language that best fits this Accept-Language header."""
    with speaking(accepted) as language:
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
    """Return an HTTP response of the media type `kind`, with the security headers."""
    body = text.encode()
    about = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
    }
    return Response(status.value, status.phrase, Headers(_HEADERS | about), body)
