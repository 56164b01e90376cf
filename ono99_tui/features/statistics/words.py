"""A person's results, put into sentences."""

from collections.abc import Sequence
from operator import attrgetter

from ono99_tui.features.statistics.progress import Progress
from ono99_tui.features.statistics.results import Player, Score, scores_by, streaks
from ono99_tui.table.cast import LEVELS, MIXED, shared_level
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import bot_name, name_or_you

Scores = list[tuple[str, Score]]
"""Each with its label."""


def headline(person: Player) -> str:
    games, wins = person.score
    if person.name:
        message = ngettext(
            "{name} has won {wins} of {games} game.", "{name} has won {wins} of {games} games.", games
        )
    else:
        message = ngettext(
            "You have won {wins} of {games} game.", "You have won {wins} of {games} games.", games
        )
    return message.format(name=name_or_you(person.name), wins=wins, games=games)


def nothing_yet(person: Player) -> tuple[str, str]:
    first = _("{name} has not finished a game yet.") if person.name else _("Nothing to count yet.")
    return first.format(name=name_or_you(person.name)), _("Finish a game, and it shows up here.")


def in_perspective(person: Player) -> str:
    """What luck and help have to do with it."""
    luck, helped = round(person.wins_by_luck), sum(result.helped for result in person.results)
    sentences = [_("Luck alone would win about {count}.").format(count=luck)] if luck else []
    if helped:
        message = ngettext(
            "{count} game was practice or had help.", "{count} games were practice or had help.", helped
        )
        sentences.append(message.format(count=helped))
    return " ".join(sentences)


def wins_in_a_row(person: Player) -> tuple[str, str]:
    now, best = streaks(person.results)
    return _("Wins in a row"), _("{now} now, {best} at best").format(now=now, best=best)


def out_of(score: Score) -> str:
    return _("{wins} of {games}").format(wins=score.wins, games=score.games)


def by_opponents(person: Player) -> tuple[str, Scores]:
    labels = {level: bot_name(level) for level in LEVELS} | {MIXED: _("mixed"), "": _("people")}
    scores = scores_by(
        lambda game: level if (level := shared_level(game.bots)) in labels else MIXED, person.results
    )
    return _("Who do you beat?"), [(labels[level], scores[level]) for level in labels if level in scores]


def by_table_size(person: Player) -> tuple[str, Scores]:
    scores = sorted(scores_by(attrgetter("players"), person.results).items())
    return _("At which table?"), [(_("{count} players").format(count=size), each) for size, each in scores]


def scoreboard(everyone: Sequence[Player]) -> tuple[str, Scores]:
    return _("Family scoreboard"), [(name_or_you(each.name), each.score) for each in everyone]


def verdict(progress: Progress) -> str:
    """Answers "Are you getting better?"."""
    level, change, games_to_go = (
        progress.lately and progress.lately.level,
        progress.change,
        progress.games_to_go,
    )
    if games_to_go:
        answer = ngettext(
            "Too soon to tell: play {count} more game without help.",
            "Too soon to tell: play {count} more games without help.",
            games_to_go,
        ).format(count=games_to_go)
    else:
        answer = {1: _("Yes, you are!"), 0: _("No clear change yet."), -1: _("A few more slips lately.")}[
            change
        ]
    if not level:
        return answer
    return answer + " " + _("You choose as well as a bot on {level}.").format(level=bot_name(level))
