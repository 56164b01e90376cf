"""Runs TLS between a host and a terminal guest, inside the frames of their WebSocket.

It therefore needs no second port, and works through any tunnel or proxy that the link works through. No
authority can vouch for a home computer, so the host makes its own certificate and the guest does not check
it. That keeps recorded traffic unreadable. It does not stop someone who can redirect the traffic, as
docs/friends.md explains.
"""

import ssl
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol, Self

from websockets.typing import Subprotocol

from ono99_tui.features.friends.net.protocol import ProtocolError

SUBPROTOCOL = Subprotocol("ono99-tls")
"""A guest asks for encryption by offering this in the WebSocket handshake."""


class Socket(Protocol):
    """A `Socket` sends and receives whole messages, as a WebSocket does."""

    async def send(self, frame: str | bytes, /) -> None: ...

    async def recv(self) -> str | bytes: ...


class EncryptedSocket:
    """Wraps a socket so that each message travels encrypted, in one binary frame."""

    def __init__(self, socket: Socket, context: ssl.SSLContext) -> None:
        self._socket, self._incoming, self._outgoing = socket, ssl.MemoryBIO(), ssl.MemoryBIO()
        is_host = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=is_host)

    @classmethod
    async def start(cls, socket: Socket, context: ssl.SSLContext) -> Self:
        """Do the TLS handshake, and return the encrypted socket. It raises `ssl.SSLError` if that fails."""
        self, done = cls(socket, context), False
        while not done:
            with suppress(ssl.SSLWantReadError):
                self._tls.do_handshake()
                done = True
            if self._outgoing.pending:
                await socket.send(self._outgoing.read())
            if not done:
                await self._take_frame()
        return self

    async def send(self, frame: str | bytes, /) -> None:
        self._tls.write(frame.encode() if isinstance(frame, str) else frame)
        await self._socket.send(self._outgoing.read())

    async def recv(self) -> bytes:
        message = b""
        while not message:
            await self._take_frame()
            with suppress(ssl.SSLWantReadError):
                while record := self._tls.read(2**14):
                    message += record
                raise ProtocolError("TLS has been closed")
        return message

    async def _take_frame(self) -> None:
        """Receive one frame, and give it to TLS to decrypt."""
        if not isinstance(frame := await self._socket.recv(), bytes):
            raise ProtocolError("a frame that is not encrypted")
        self._incoming.write(frame)


def guest_context() -> ssl.SSLContext:
    """Return the guest's side of TLS, which accepts any certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


@cache
def host_context() -> ssl.SSLContext:
    """Return the host's side of TLS, with a key that lasts until the game quits."""
    # This is imported late, because neither a guest nor a room of phones needs it.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=ono99"),
        datetime.now(UTC),
    )
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    with TemporaryDirectory() as folder:  # `ssl` reads keys only from files.
        (path := Path(folder, "host.pem")).write_bytes(private + certificate.public_bytes(pem))
        context.load_cert_chain(path)
    return context
