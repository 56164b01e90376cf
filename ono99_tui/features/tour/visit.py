"""One person at the tour: their run, their choices, and where those lead. Both front ends show this."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ono99_tui.engine.record import Record
from ono99_tui.features.tour.mode import MODE
from ono99_tui.features.tour.run import Run, Stage, going, top_stake
from ono99_tui.features.tour.run_file import runs_of, save_step
from ono99_tui.features.tour.tables import Table
from ono99_tui.frontend.places import Destination
from ono99_tui.frontend.session import Session
from ono99_tui.storage.summary import Summary


class Choice(NamedTuple):
    subject: Table | str
    """A table to go to, a reward to take, or a thing to give up."""
    after: Run


class Visit:
    def __init__(self, session: Session, run: Run, runs: Sequence[Run]) -> None:
        self._session, self.run = session, run
        self._earlier = runs
        self.last_game: Record | None = None
        """The game that has just ended, for a review."""

    @classmethod
    async def of(
        cls, session: Session, name: str, seed: int | None = None, stake: int | None = None
    ) -> "Visit | None":
        """At the run that is going, or else at a new one, which is stored from its first choice on."""
        if (runs := session.notices.or_report(runs_of(name))) is None:
            return None
        visit = cls(session, going(runs) or Run.new(name, stake or top_stake(runs), seed), runs)
        if visit.run.stage is Stage.TABLE and (game := visit._find(await session.history())):
            record = session.notices.or_report(session.games.record_of(game))
            return visit if record and visit._settle(record) else None
        return visit

    @classmethod
    def after(cls, session: Session, record: Record) -> "Visit | None":
        """At the run that this game belongs to, if it is stored here."""
        runs, stop = session.notices.or_report(runs_of(record.own_name)) or [], record.tour
        if not (run := next((run for run in runs if stop and run.started == stop.run), None)):
            return None
        visit = cls(session, run, runs)
        is_awaited = run.stage is Stage.TABLE and stop and stop.table == len(run.legs)
        return visit if not is_awaited or visit._settle(record) else None

    @property
    def choices(self) -> list[Choice]:
        run = self.run
        match run.stage:
            case Stage.FORK:
                return [Choice(table, run.sit_at(table)) for table in run.ways]
            case Stage.REWARD:
                return [Choice(reward, run.take(reward)) for reward in run.offers]
            case Stage.FULL_BAG:
                return [Choice(thing, run.give_up(thing)) for thing in run.bag]
        return []

    @property
    def top_stake(self) -> int:
        return top_stake([*self._earlier, self.run])

    @property
    def can_change_stake(self) -> bool:
        return not self.run.legs and self.top_stake > 1

    @property
    def can_abandon(self) -> bool:
        return bool(self.run.legs) and self.run.stage is Stage.FORK

    def change_stake(self) -> None:
        self.run = Run.new(self.run.name, self.run.stake % self.top_stake + 1, self.run.seed)

    def start_again(self) -> None:
        self._earlier, self.last_game = [*self._earlier, self.run], None
        self.run = Run.new(self.run.name, min(self.run.stake + self.run.cleared, self.top_stake))

    def abandon(self) -> None:
        self.step(self.run._replace(abandoned=True))

    def step(self, after: Run) -> bool:
        """Nothing happens unless it is saved, so that quitting undoes nothing."""
        if not isinstance(stored := save_step(self.run, after), Run):
            self._session.notices.report_always(stored)
            return False
        self.run = stored
        return True

    def sit_down(self) -> Destination:
        """At the table that was chosen: where its game was left, or else at its first deal."""
        session = self._session
        if saved := self._find(session.notices.readable(session.games.unfinished())):
            return session.resume(saved)
        return session.start(MODE, self.run)

    def _find(self, games: Iterable[Summary]) -> Summary | None:
        wanted = (self.run.started.timestamp(), len(self.run.legs))
        return next((game for game in games if (game.run, game.table) == wanted), None)

    def _settle(self, record: Record) -> bool:
        self.last_game = record
        events = [event for _game, happened in record.replay() for event in happened]
        return self.step(self.run.after_game(record.rules, events, helped=bool(record.helped)))
