"""From the chance of surviving a round to the chance of winning the game."""

from functools import cache

from ono99_tui.engine import View


def win_chance(view: View, survival: float) -> float:
    """The chance of winning, if the other players are equal and all later rounds are even."""
    if not view.rules.can_bust:
        return survival  # the round is the game
    lives = {seat: held + 1 for seat, held in enumerate(view.tokens) if seat not in view.out}
    mine = lives.pop(view.seat)
    return _blend(mine, tuple(sorted(lives.values())), survival)


def _blend(mine: int, others: tuple[int, ...], survival: float) -> float:
    if_they_bust = [
        _even_chance(mine, tuple(sorted(filter(None, (*others[:index], lives - 1, *others[index + 1 :])))))
        for index, lives in enumerate(others)
    ]
    return survival * sum(if_they_bust) / len(others) + (1 - survival) * _even_chance(mine - 1, others)


@cache
def _even_chance(mine: int, others: tuple[int, ...]) -> float:
    if not mine or not others:
        return float(bool(mine))
    return _blend(mine, others, len(others) / (len(others) + 1))
