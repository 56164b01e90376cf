"""Rich before 14.3.3 hangs or crashes on text that starts or ends with a zero-width joiner."""

import subprocess
import sys

import pytest

# In a process of its own, so that a hang is a failure.
DRAW = """
from ono99_tui.text.names import shorten
from ono99_tui.ui.art.canvas import Canvas
Canvas(20, 1, "felt").text(0, 0, shorten({name!a}, 14))
"""


@pytest.mark.parametrize("name", ["\u200dAnn", "Ann\u200d", "\u200dWolfeschlegelsteinhausen\u200d"])
def test_a_name_may_start_or_end_with_a_joiner(name):
    subprocess.run([sys.executable, "-c", DRAW.format(name=name)], check=True, timeout=60)
