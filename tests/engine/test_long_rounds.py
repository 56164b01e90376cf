from ono99_tui.engine import record as records
from tests.positions import QUICK, fresh, played


def test_only_the_end_of_a_very_long_round_is_looked_at_again(monkeypatch):
    record = played(fresh(2, rules=QUICK))
    every = list(record.turns_of(0))
    assert len(every) == sum(play.seat == 0 for play in record.plays)
    monkeypatch.setattr(records, "MOST_PLAYS_REVIEWED", 6)
    last = [(view, card) for view, card in every if view.move >= len(record.plays) - 6]
    assert list(record.turns_of(0)) == last != every
    assert all(type(view.plays) is tuple and len(view.plays) == view.move for view, _card in last)
