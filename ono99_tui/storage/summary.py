"""A stored game in a few facts: enough to list it and count it, and nothing of its cards."""

from typing import NamedTuple

from ono99_tui.engine.record import Kind, Record

MIXED = "mixed"


class Summary(NamedTuple):
    file: str
    started: float
    ended: float
    """When it started, if the record does not say."""
    seed: int
    edition: str
    players: int
    people: int
    level: str
    """The bots' level: `MIXED` if they differ, and empty if there were none."""
    round: int
    decided: bool
    won: bool
    """Whether the winner was a person at this keyboard."""
    helped: bool
    practice: bool

    @property
    def against_bots(self) -> bool:
        """Only a game between people and bots can be won or lost by "you"."""
        return 0 < self.people < self.players


def summarise(file: str, record: Record) -> Summary:
    levels = {seat.bot for seat in record.seats if seat.bot is not None}
    return Summary(
        file=file,
        started=record.started.timestamp(),
        ended=(record.ended or record.started).timestamp(),
        seed=record.seed,
        edition=record.rules.name,
        players=len(record.seats),
        people=len(record.own_seats),
        level=MIXED if len(levels) > 1 else next(iter(levels), ""),
        round=record.progress.round,
        decided=record.decided,
        won=record.progress.winner in record.own_seats,
        helped=not record.helped.isdisjoint(record.own_seats),
        practice=record.kind is Kind.PRACTICE,
    )
