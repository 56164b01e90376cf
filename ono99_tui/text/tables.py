"""A table or a saved game in a few words."""

from collections import Counter
from collections.abc import Sequence

from ono99_tui.engine import Rules
from ono99_tui.engine.record import Kind
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.engine.seats import LADDER, PERSON
from ono99_tui.storage.summary import Summary
from ono99_tui.table.link import Welcome
from ono99_tui.text import _, counts, ngettext
from ono99_tui.text.names import bot_name, rules_name


def describe_line_up(line_up: Sequence[str]) -> str:
    counts = Counter(line_up)
    people = counts.pop(PERSON, 0)
    several = ngettext("{count} person", "{count} people", people).format(count=people)
    parts = [_("You") if people == 1 else several] if people else []
    for bot, count in counts.items():
        parts.append(bot_name(bot) if bot in LADDER and count == 1 else f"{count} × {bot_name(bot)}")
    return ", ".join(parts)


def describe_rules(rules: Rules) -> str:
    parts = [rules_name(rules)]
    if rules.can_bust:
        parts.append(counts.tokens(rules.tokens))
    if rules.with_house_rules(EDITIONS[rules.name].tokens) != EDITIONS[rules.name]:
        parts.append(_("house rules"))
    return ", ".join(parts)


def has_secret_deal(game: Summary) -> bool:
    return game.kind == Kind.HOSTED and not game.decided


def describe_saved(game: Summary) -> str:
    message = _("round {round}, {players} players, deal {seed}")
    if has_secret_deal(game):
        message = _("round {round}, {players} players, with friends")
    if game.kind in (Kind.LADDER, Kind.DAILY):
        message = (
            _("the ladder, round {round}") if game.kind == Kind.LADDER else _("the daily deal, round {round}")
        )
    return message.format(round=game.round, players=game.players, seed=game.seed)


def deal_number(seed: int) -> str:
    return _("Deal {seed}").format(seed=seed)


def game_label(welcome: Welcome) -> str:
    """What a table is called: by its deal number, unless it was set for the player."""
    labels = {Kind.LADDER: _("Ladder"), Kind.DAILY: _("Daily deal")}
    return labels.get(welcome.kind) or (
        _("With friends") if welcome.deal is None else deal_number(welcome.deal)
    )
