"""The end of a game, and where it leads."""

from datetime import date

from ono99_tui.engine.record import Kind, Record
from ono99_tui.front.outlook import Suggestion, series_score, suggest
from ono99_tui.front.past import finished_games
from ono99_tui.ui import screens
from ono99_tui.ui.company import Company
from ono99_tui.ui.feed import Feed
from ono99_tui.ui.routes import daily, looking_back
from ono99_tui.ui.stage import Stage


async def game_over(stage: Stage, feed: Feed, record: Record, company: Company | None) -> None:
    games = await finished_games(stage.club, stage.notices)
    series = series_score(record, games)
    if company:
        stage.push_screen(screens.standings.FriendsStandings(feed, record, series, company))
    elif record.kind is Kind.DAILY and record.own_seats:
        await daily.result(stage, record, games, just_played=True)
    else:
        stage.push_screen(screens.standings.StandingsDialog(feed, record, suggest(record, games), series))


async def follow(stage: Stage, suggestion: Suggestion, last: Record) -> None:
    match suggestion.step:
        case "level":
            stage.preferences.change(seats=stage.preferences.settings.seats_at(suggestion.level))
            stage.play(stage.club.at_level(last, suggestion.level))
        case "ladder":
            await looking_back.ladder(stage, last.own_name)
        case "summit":
            await looking_back.summit(stage, last.own_name)
        case "daily":
            await daily.deal(stage, last.own_name, date.today())
