"""Reports the arena's result as text or JSON, with the coach's explanation if it is asked for."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ono99_tui.engine import View
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.features.arena.games import Arena, Recorded, Tally, interval
from ono99_tui.features.coach.hints import MISTAKE, Lesson, lesson_sentence, lesson_title
from ono99_tui.features.coach.review import Decision, review
from ono99_tui.text.names import printable

GAMES_TO_EXPLAIN = 200
"""This many games are judged. That is enough to rank a bot's main faults, and takes seconds."""
LESSONS_SHOWN = 3


class CitedMistake(NamedTuple):
    """Holds one bad decision by a bot, with the number of the game that it was made in."""

    game: int
    decision: Decision


class Fault(NamedTuple):
    """A `Fault` sums up a bot's mistakes that share one lesson, or those that no lesson fits."""

    lesson: Lesson | None
    mistakes: int
    cost: float
    """This is the loss in points a game, for one seat. A point is 1% of the chance to survive a round."""
    worst: CitedMistake


class Explanation(NamedTuple):
    """Holds all of one bot's faults."""

    lessons: list[Fault]
    """These are the faults that have a lesson, with the costliest first."""
    no_lesson: Fault | None

    @property
    def faults(self) -> list[Fault]:
        return [*self.lessons, self.no_lesson] if self.no_lesson else self.lessons

    @property
    def shown(self) -> list[Fault]:
        """Return the faults for which the text report shows an example position."""
        return self._replace(lessons=self.lessons[:LESSONS_SHOWN]).faults


def explain(
    specs: Sequence[str], games: Sequence[Recorded], progress: Callable[[int], object]
) -> dict[str, Explanation]:
    """Review the games, and return an explanation for each bot.

    A bot with several seats is explained once. `progress` is called with each game's number once it is
    judged.
    """
    seats = Counter(specs)
    found: dict[str, dict[Lesson | None, list[CitedMistake]]] = {spec: defaultdict(list) for spec in seats}
    for game in games:
        for seat, spec in enumerate(game.specs):
            for decision in review(game.record, seat).mistakes:
                found[spec][decision.lesson].append(CitedMistake(game.number, decision))
        progress(game.number)
    return {spec: _add_up(found[spec], len(games) * seats[spec]) for spec in seats}


def cited(explanations: Mapping[str, Explanation]) -> set[int]:
    """Return the numbers of the games from which the text report takes its examples."""
    return {fault.worst.game for each in explanations.values() for fault in each.shown}


def _add_up(by_lesson: Mapping[Lesson | None, list[CitedMistake]], games: int) -> Explanation:
    """Sum up one bot's mistakes by lesson. `games` counts a game once for each seat that the bot had."""
    faults = {
        lesson: Fault(
            lesson,
            len(mistakes),
            100 * sum(each.decision.loss for each in mistakes) / games,
            max(mistakes, key=lambda each: each.decision.loss),
        )
        for lesson, mistakes in by_lesson.items()
    }
    no_lesson = faults.pop(None, None)
    return Explanation(sorted(faults.values(), key=lambda fault: fault.cost, reverse=True), no_lesson)


@dataclass(frozen=True)
class Report:
    """A `Report` formats the result of an arena as text or as JSON."""

    arena: Arena
    tally: Tally
    explanations: Mapping[str, Explanation] | None
    saved: Mapping[int, Path] | None
    """These are the paths of the saved games, keyed by game number. It is `None` without `--save`."""

    def as_json(self) -> str:
        arena, tally = self.arena, self.tally
        bots = [
            {
                "name": spec,
                "wins": wins,
                "win_rate": wins / max(tally.games, 1),
                "interval": interval(wins, tally.games),
            }
            for spec, wins in zip(arena.specs, tally.wins, strict=True)
        ]
        result = {"games": tally.games, "rules": arena.rules.name, "seed": arena.seed, "bots": bots}
        result["tokens"] = arena.rules.tokens
        if arena.rules.twist:
            result["twist"] = arena.rules.twist
        if self.explanations:
            result["judged"] = len(tally.recorded)
            for spec, bot in zip(arena.specs, bots, strict=True):
                bot["lessons"] = [_as_data(fault) for fault in self.explanations[spec].faults]
        if self.saved is not None:
            result["saved"] = [{"game": game, "file": str(path)} for game, path in sorted(self.saved.items())]
        return json.dumps(result)

    def as_text(self) -> str:
        lines = [*self._wins()]
        if self.explanations:
            least = round(100 * MISTAKE)
            lines += [
                "",
                f"The expert judged the first {_count(len(self.tally.recorded), 'game')}. "
                "Each position is the worst of its kind.",
                f"A point is 1% of the chance to survive a round; a mistake costs {least} or more.",
            ]
            for spec, explanation in self.explanations.items():
                lines += ["", *self._explanation(spec, explanation)]
        if self.saved:
            folder = next(iter(self.saved.values())).parent
            lines += [
                "",
                f"Saved {_count(len(self.saved), 'game')} in {folder}, for `ono99-tui replay FILE`.",
            ]
        return "\n".join(map(printable, lines))

    def _wins(self) -> Iterator[str]:
        """Yield the heading, and the lines of the table of wins."""
        rules, games = self.arena.rules, self.tally.games
        names = [printable(spec) for spec in self.arena.specs]
        width = max(map(len, ["bot", *names]))
        tokens = "" if rules.tokens == EDITIONS[rules.name].tokens else f", {_count(rules.tokens, 'token')}"
        twist = f", twist {rules.twist}" if rules.twist else ""
        yield (
            f"{games:,} games, {rules.name} rules{twist}{tokens}, seed {self.arena.seed}. "
            f"An even share is {1 / len(names):.1%}."
        )
        yield ""
        yield f"{'bot':{width}}  {'wins':>9}  {'share':>6}  95% interval"
        for name, wins in zip(names, self.tally.wins, strict=True):
            low, high = interval(wins, games)
            yield f"{name:{width}}  {wins:>9,}  {wins / max(games, 1):>6.1%}  {low:.1%} to {high:.1%}"

    def _explanation(self, spec: str, explanation: Explanation) -> Iterator[str]:
        """Yield the lines on one bot's mistakes."""
        seats = self.arena.specs.count(spec)
        name = spec if seats == 1 else f"{spec} ({seats} seats, points for each)"
        yield f"{name}: {_cost(explanation.faults) if explanation.faults else 'no mistakes'}"
        for fault in explanation.lessons[:LESSONS_SHOWN]:
            yield from self._fault(fault)
        if rest := explanation.lessons[LESSONS_SHOWN:]:
            yield f"  {_count(len(rest), 'other lesson')}: {_cost(rest)}"
        if explanation.no_lesson:
            yield from self._fault(explanation.no_lesson)

    def _fault(self, fault: Fault) -> Iterator[str]:
        """Yield the lines on one fault: its cost, its lesson, and its worst position."""
        if fault.lesson is None:
            yield f"  No lesson fits: {_cost([fault])}"
        else:
            yield f"  {lesson_title(fault.lesson)}: {_cost([fault])}"
            yield f"    {lesson_sentence(fault.lesson, self.arena.rules)}"
        game, (view, played, ranking) = fault.worst
        players = f", {view.players_left} players left" if len(view.tokens) > 2 else ""
        yield (
            f'    Hand "{" ".join(view.hand)}", total {view.total}, owing {view.plays_owed}{players}: '
            f"played {played} ({ranking.chances[played]:.0%}), "
            f"better {ranking.best} ({ranking.chances[ranking.best]:.0%})."
        )
        file = f": {self.saved[game]}" if self.saved and game in self.saved else "."
        yield f"    Game {game}, round {view.round}, step {_step(view)}{file}"


def _as_data(fault: Fault) -> dict[str, object]:
    """Return the fault as it appears in the JSON report."""
    game, decision = fault.worst
    view = decision.view
    return {
        "lesson": fault.lesson,
        "mistakes": fault.mistakes,
        "cost": round(fault.cost, 2),
        "example": {
            "game": game,
            "round": view.round,
            "step": _step(view),
            "hand": view.hand,
            "total": view.total,
            "plays_owed": view.plays_owed,
            "players_left": view.players_left,
            "played": decision.played,
            "better": decision.ranking.best,
            "loss": round(100 * decision.loss, 1),
        },
    }


def _step(view: View) -> int:
    """Return the step at which a replay shows this play. Each deal after the first is a step too."""
    return view.move + view.round


def _cost(faults: Sequence[Fault]) -> str:
    """Return a phrase that gives the total cost of these faults, and their number of mistakes."""
    mistakes = _count(sum(fault.mistakes for fault in faults), "mistake")
    return f"{sum(fault.cost for fault in faults):.1f} points a game, in {mistakes}"


def _count(number: int, noun: str) -> str:
    """Return the number with its noun, in the singular or the plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
