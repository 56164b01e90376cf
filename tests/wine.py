"""A mark for the tests that Windows should pass, and that Wine cannot."""

import ctypes
import sys

import pytest

IN_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def wine_limit(reason):
    return pytest.mark.skipif(IN_WINE, reason=f"a limit of Wine: {reason}")
