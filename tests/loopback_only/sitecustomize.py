"""Makes it an error to listen beyond loopback. Every process that the suite starts imports this."""

import os
import socket

_bind = socket.socket.bind


def _bind_to_loopback(self, address):
    if self.family in (socket.AF_INET, socket.AF_INET6) and address[0] not in ("127.0.0.1", "::1"):
        with open(os.environ["ONO99_TEST_STRAY_LISTENERS"], "a") as noted:  # noqa: PTH123
            print(address, file=noted)  # as the game may well catch the error
        raise PermissionError(f"a test tried to listen on {address}")
    _bind(self, address)


socket.socket.bind = _bind_to_loopback
