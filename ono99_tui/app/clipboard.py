"""Copies text to this computer's clipboard.

A terminal can be asked to copy too, but it never says whether it did.
"""

import asyncio
import os
from contextlib import suppress

from ono99_tui.host.waiting import in_thread

_PATIENCE = 2
"""A copy gets this many seconds, because the program that copies, such as `xclip`, can hang for good."""


async def copy(text: str) -> bool:
    """Copy the text, and return whether it is now known to be on the player's clipboard.

    Over SSH nothing is copied, because the player's clipboard is on another computer.
    """
    if "SSH_CONNECTION" not in os.environ:
        with suppress(TimeoutError):
            return await asyncio.wait_for(in_thread(lambda: _copy_and_check(text)), _PATIENCE)
    return False


def _copy_and_check(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
        return pyperclip.paste() == text  # pyperclip does not notice when the program that it runs fails.
    except Exception:  # Each system has errors of its own, and WSL's is a bare `Exception`.
        return False
