"""What a result says besides the standings: who has the last word, the score, and how loud to cheer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ono99_tui.engine.record import Record
from ono99_tui.frontend.remarks import Said
from ono99_tui.frontend.rivalry import Score, rivalry_at
from ono99_tui.frontend.sums import stars_earned
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.table.cast import CAST, CHARACTERS, LEVELS, level_of
from ono99_tui.text import _, translate
from ono99_tui.text.narrator import Narrator


class Ending(NamedTuple):
    beaten: int | None = None
    """The seat of the strongest character, if someone at this keyboard won."""
    feat: int = 0
    """That character's rung, from 1 to 12, or 0."""
    shout: str = ""
    """For a great feat: a word in capitals, in place of the headline."""
    cheer: str = ""
    last_word: Said | None = None
    score: str = ""
    stars: str = ""

    def lines(self, names: Sequence[str]) -> list[str]:
        said = self.last_word.line(names) if self.last_word else ""
        return [line for line in (self.cheer, said, self.score, self.stars) if line]


def ending_of(
    record: Record, games: Sequence[Summary] = (), stars: Mapping[int, int] = {}, *, remarks: bool = False
) -> Ending:
    """`games` is the history, with or without this game. `stars` are those of sums mode, by seat."""
    narrator, this = Narrator(record.seats, record.own_seats), summarise("", record)
    ending = Ending(stars=stars_earned(stars, narrator))
    characters = {seat.bot: number for number, seat in enumerate(record.seats) if seat.bot in CHARACTERS}
    if this.won and characters:
        bot = max(characters, key=CAST.index)
        shout, cheer = _praise(bot)
        names = {"winner": narrator.names[this.winning_seat], "name": narrator.names[characters[bot]]}
        if narrator.you is None:
            shout, cheer = "", _("{winner} beat {name}!")
        ending = ending._replace(
            beaten=characters[bot], feat=CAST.index(bot) + 1, shout=shout, cheer=cheer.format(**names)
        )
    elif (bot := this.winning_bot) not in characters:
        return ending
    seat = ending.beaten if ending.beaten is not None else this.winning_seat
    earlier = [game for game in games if game.identity != this.identity]
    rivalry = rivalry_at(record.seats, record.own_seats, [*earlier, this])
    score = Score() if this.practice or not this.even else rivalry.score(bot)
    words = _last_word(bot, rivalry.meetings[bot] - 1, score, lost=this.won)
    return ending._replace(
        last_word=Said(seat, words) if remarks else None,
        score=score.words(narrator.names[seat]) if any(score) else "",
    )


def _praise(bot: str) -> tuple[str, str]:
    """The shout and the cheer for beating this character."""
    if bot == CAST[-1]:
        return _("LEGEND!"), _("You beat {name}, the best of them all!")
    by_level = [
        ("", _("You beat {name}!")),
        ("", _("Well played! You beat {name}.")),
        (_("BRAVO!"), _("You beat {name}, and that is hard!")),
        (_("SUPERB!"), _("You beat {name}, a true expert!")),
    ]
    return by_level[LEVELS.index(str(level_of(bot)))]


def _last_word(bot: str, meetings: int, score: Score, *, lost: bool) -> str:
    """Every other game it speaks of the score, if someone leads. So no two games in a row end alike."""
    remarks, ahead = CHARACTERS[bot].remarks, score.losses > score.wins
    if meetings % 2 and score.wins != score.losses:
        if lost:
            message = remarks.lost_ahead if ahead else remarks.lost_behind
        else:
            message = remarks.won_ahead if ahead else remarks.won_behind
        return translate(message).format(mine=score.losses, yours=score.wins)
    usual = remarks.lost if lost else remarks.won
    return translate(usual[meetings % len(usual)])
