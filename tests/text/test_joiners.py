"""Rich before 14.3.3 miscounts a zero-width joiner at either end of a text. With an accent next, it hangs."""

import pytest
from rich.cells import cell_len, split_graphemes

from ono99_tui.i18n.ascii import to_ascii
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import NAME_WIDTH


@pytest.mark.parametrize("name", ["\u200dWolfeschlegelsteinhausen", "Wolfeschlegelsteinhausen\u200d"])
def test_a_name_may_start_or_end_with_a_joiner(name):
    assert to_ascii(name) == "Wolfeschlegelsteinhausen"
    assert cell_len(to_ascii(shorten(name, NAME_WIDTH))) == NAME_WIDTH
    _start, end, _width = split_graphemes(name)[0][-1]
    assert end == len(name)
