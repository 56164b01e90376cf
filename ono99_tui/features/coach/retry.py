"""A second try at a mistake from a review, and the rest of its round."""

from collections.abc import Iterable
from itertools import chain, islice, takewhile

from ono99_tui.engine.events import Busted, Event, RoundEnded, Stuck
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.debrief import Mistake
from ono99_tui.features.coach.judge import MISTAKE
from ono99_tui.frontend.choosing import CardChoice, PromptText, Tone, TurnContext
from ono99_tui.frontend.coaching import Ranking
from ono99_tui.table.games import Games
from ono99_tui.table.link import Command, Happened, Update
from ono99_tui.text import _
from ono99_tui.text.names import card_name


class Retry:
    """A `Link` to a game at the mistake's position. It also tracks whether the round is lost this time."""

    def __init__(self, games: Games, record: Record, mistake: Mistake) -> None:
        self.mistake, self._view = mistake, mistake.decision.view
        self._link = games.retry(record, self._view)
        self.welcome = self._link.welcome
        later = islice(record.replay(), self._view.move + 1, None)
        self._lost_then = self._loses(chain.from_iterable(events for _game, events in later))
        self._lost_now = False

    @property
    def latest_move(self) -> int:
        return self._link.latest_move

    async def receive(self) -> Update:
        update = await self._link.receive()
        if isinstance(update, Happened) and update.move > self._view.move:
            self._lost_now |= self._loses(update.events)
        return update

    def send(self, command: Command) -> None:
        self._link.send(command)

    def save(self) -> bool:
        return self._link.save()

    def close(self) -> None:
        self._link.close()

    def choice(self, context: TurnContext) -> CardChoice:
        return (
            RetryChoice(self.mistake, context)
            if context.view.move == self._view.move
            else CardChoice(context)
        )

    @property
    def outcome(self) -> str:
        if self._lost_now and self._lost_then:
            return _("You lost this round, as in the real game.")
        if self._lost_now:
            return _("You lost this round, but in the real game you survived it.")
        if self._lost_then:
            return _("You survived! In the real game you lost this round.")
        return _("You survived this round, as in the real game.")

    def _loses(self, events: Iterable[Event]) -> bool:
        this_round = takewhile(lambda event: not isinstance(event, RoundEnded), events)
        return any(isinstance(each, Busted | Stuck) and each.seat == self._view.seat for each in this_round)


class RetryChoice(CardChoice):
    """A card first gets a verdict and stays in the hand. Picked again, it is played."""

    def __init__(self, mistake: Mistake, context: TurnContext) -> None:
        super().__init__(context._replace(sums=False))
        self._mistake = mistake
        self._tried: int | None = None
        words = _("Your turn again. Last time you chose the {card}. Can you do better?")
        self.remark = PromptText(words.format(card=card_name(mistake.decision.played)), Tone.INVITING)

    def hint(self) -> Ranking | None:
        if self._tried is None:
            self.remark = PromptText(_("Try a card first. Then the coach will tell."), Tone.ADVICE)
            return None
        return super().hint()

    def pick(self, slot: int) -> bool:
        card, ranking = self.view.hand[slot], self._mistake.decision.ranking
        if card not in self.view.legal:
            return super().pick(slot)
        if slot == self._tried:
            return True
        self._tried, self._mistake.answered = slot, True
        if (loss := ranking.loss(card)) >= MISTAKE:
            words, tone = _("There is a better card. Try another, or {key} again to play on."), Tone.WARNING
        elif loss:
            words, tone = _("Good: nearly the coach's choice. Press {key} again to play on."), Tone.ADVICE
        else:
            words, tone = _("Yes! The coach's choice too. Press {key} again to play on."), Tone.ADVICE
        self.remark = PromptText(words.format(key=self.context.keys[slot]), tone)
        if loss < MISTAKE:
            self.ranking = ranking
        return False
