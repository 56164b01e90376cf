"""The daily deal: its table, or its result once it has been played."""

from datetime import date

from ono99_tui.engine.record import Record
from ono99_tui.front.daily import daily_result, take_up
from ono99_tui.front.outlook import suggest
from ono99_tui.front.past import finished_games
from ono99_tui.storage.summary import Summary
from ono99_tui.ui import screens
from ono99_tui.ui.stage import Stage


async def deal(stage: Stage, name: str, day: date) -> None:
    games = await finished_games(stage.club, stage.notices)
    game = take_up(stage.club, stage.notices, games, name, day)
    if isinstance(game, Record):
        await result(stage, game, games, just_played=False)
    elif game:
        stage.play(game)


async def result(stage: Stage, record: Record, games: list[Summary], *, just_played: bool) -> None:
    found = await daily_result(stage.club, record, games)
    stage.push_screen(screens.daily.DailyDialog(found, suggest(record, games), just_played=just_played))
