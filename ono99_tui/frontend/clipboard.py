"""This computer's clipboard. A terminal can be asked to copy too, but never says whether it did."""

import os

from ono99_tui.table.threads import in_thread


async def copy(text: str) -> bool:
    """Whether the text is now known to be on the player's clipboard. Over SSH, theirs is not this one."""
    return "SSH_CONNECTION" not in os.environ and await in_thread(lambda: _copy_and_check(text))


def _copy_and_check(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
        return pyperclip.paste() == text  # it does not notice when the program that it runs fails
    except Exception:  # each system has errors of its own, and WSL's is a bare `Exception`
        return False
