"""Takes one person through the tour: it loads their run, applies their choices and scores their games."""

from typing import NamedTuple

from ono99_tui.app.features import Destination
from ono99_tui.app.session import Session
from ono99_tui.characters.portraits import face_of
from ono99_tui.engine.record import Record
from ono99_tui.features.tour import MODE
from ono99_tui.features.tour.model import CHARM_OF, SKIP, STAKES, Run, Stage, TourTable, charms_in
from ono99_tui.features.tour.runs import Runs
from ono99_tui.features.tour.start import Start, charms_won_on_the_ladder
from ono99_tui.host.waiting import in_thread
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary, start_time, summarise


class Choice(NamedTuple):
    """A `Choice` is one option that the player has now, with the run that it would lead to."""

    subject: TourTable | str
    """This is a table to go to, a reward to take, or a thing to give up."""
    after: Run


class TourSession:
    """A `TourSession` holds the player's current run, and stores each step. Both front ends use it."""

    def __init__(self, session: Session, run: Run) -> None:
        self._session, self._runs, self.run = session, Runs(session.database, run.person), run
        self.last_game: Record | None = None
        """This is the game that has just ended, if any. It is kept so that it can be reviewed."""

    @classmethod
    async def load(cls, session: Session, player: Person, start: Start | None = None) -> "TourSession":
        """Load the player's unfinished run, or create one. A new run is saved at its first choice."""
        runs = Runs(session.database, player.id)
        tour = cls(session, runs.unfinished() or (start or Start()).run_for(player.id, runs.top_stake()))
        await tour._score_finished_game()
        return tour

    @classmethod
    def after(cls, session: Session, record: Record) -> "TourSession | None":
        """Score a finished game in its run, unless that is done already, and return a session for the run.

        Return `None` if the game belongs to none of its player's runs.
        """
        run = Runs(session.database, record.own_person or 0).started_at(str(record.mode_data.get("run")))
        if not (run and any(leg.started == record.started for leg in run.legs)):
            return None
        tour = cls(session, run)
        if tour._awaits(summarise("", record)):
            tour._score(record)
        return tour

    @property
    def choices(self) -> list[Choice]:
        run = self.run
        match run.stage:
            case Stage.FORK:
                return [Choice(table, run.sit_at(table)) for table in run.ways]
            case Stage.REWARD:
                return [Choice(reward, run.take(reward)) for reward in (*run.offers, SKIP)]
            case Stage.FULL_BAG:
                return [Choice(thing, run.discard(thing)) for thing in charms_in(run.bag)]
        return []

    @property
    def top_stake(self) -> int:
        return self._runs.top_stake()

    @property
    def can_change_stake(self) -> bool:
        return not self.run.legs and self._highest_allowed > 1

    @property
    def _highest_allowed(self) -> int:
        return len(STAKES) if self.run.seeded else self.top_stake

    @property
    def first_charms(self) -> list[str]:
        """Return the charms that the run may begin with. With a chosen seed, any will do."""
        if self.run.seeded:
            return list(CHARM_OF.values())
        return charms_won_on_the_ladder(self._session, self.run.person)

    @property
    def face(self) -> str:
        return face_of(self._session.people.get(self.run.person))

    @property
    def settings(self) -> Settings:
        """Return the settings, with the player's own choice of the tutor."""
        return self._session.settings.for_person(self._session.people.get(self.run.person))

    def restart(self, start: Start) -> None:
        """Replace a run that has not begun."""
        self.run = start.run_for(self.run.person, self.top_stake)

    @property
    def can_abandon(self) -> bool:
        return bool(self.run.legs) and self.run.stage is Stage.FORK

    def change_stake(self) -> None:
        """Switch a new run to the next open stake, or from the highest back to the first. The seed stays."""
        stake = self.run.stake % self._highest_allowed + 1
        self.run = self.run._replace(stake=stake, tokens=STAKES[stake].tokens)

    async def start_again(self) -> None:
        """Move on to a new run, at the next stake if this one was cleared.

        If the player has another unfinished run, continue that one instead.
        """
        stake = min(self.run.stake + self.run.cleared, self.top_stake)
        charm = None if self.run.seeded else self.run.first_charm
        self.run = self._runs.unfinished() or Run.new(self.run.person, stake, charm=charm)
        self.last_game = None
        await self._score_finished_game()

    def abandon(self) -> None:
        self.run = self._runs.save_step(self.run, self.run._replace(abandoned=True))

    async def choose(self, number: int) -> None:
        """Apply the choice at this index of `choices`, and store it at once, so that quitting undoes nothing.

        If another window has chosen first, its choice counts instead.
        """
        after = self.choices[number].after
        self.run = self._runs.save_step(self.run, after)
        if self.run.legs != after.legs:
            await self._score_finished_game()

    def sit_down(self) -> Destination:
        """Continue or start the game at the chosen table."""
        session = self._session
        return session.start_once(self._awaits, MODE, self.run, session.people.get(self.run.person))

    def _awaits(self, game: Summary) -> bool:
        """Return whether this is the game whose result the run is waiting for."""
        run = self.run
        if run.stage is not Stage.TABLE or not (started := run.legs[-1].started):
            return False
        return (game.mode_data, game.started) == (run.mode_data, start_time(started))

    async def _score_finished_game(self) -> None:
        """Score the awaited game if it has ended unseen: in another window, or just before a crash."""
        games = self._session.games
        if self.run.stage is Stage.TABLE and (started := self.run.legs[-1].started):
            finished = await in_thread(lambda: games.look_up().started_at(start_time(started)))
            game = next(filter(self._awaits, finished), None)
            if game and (record := self._session.notices.or_report(games.record_of(game))):
                self._score(record)

    def _score(self, record: Record) -> None:
        """Apply a finished game's result to the run, and store the run."""
        self.last_game = record
        events = [event for _game, happened in record.replay() for event in happened]
        after = self.run.after_game(record.rules, events, helped=bool(record.helped))
        self.run = self._runs.save_step(self.run, after)
