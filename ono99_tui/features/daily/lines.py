"""How the daily deal went, in lines."""

from ono99_tui.engine.record import Record
from ono99_tui.features.daily.result import daily_result
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.text import _


async def tell_result(lines: LineMode, record: Record) -> None:
    result = await daily_result(lines.session.games, record, await lines.session.history())
    lines.console.say(result.headline, *result.facts, _("One line for a friend. It gives no card away."))
    lines.console.say(result.line_to_share)
    lines.console.copy(result.line_to_share)
