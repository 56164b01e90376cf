"""All that the port serves over plain HTTP."""

from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Response


def page_for(socket: ServerConnection, path: str) -> Response:
    return socket.respond(HTTPStatus.NOT_FOUND, "Not found\n")
