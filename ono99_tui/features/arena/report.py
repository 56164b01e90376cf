"""Reports the arena's result as text or JSON, with the coach's explanation if it is asked for."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from ono99_tui.engine import View
from ono99_tui.engine.rules import EDITIONS
from ono99_tui.features.arena.games import Arena, Recorded, Tally, interval
from ono99_tui.features.coach.hints import MISTAKE, Lesson, lesson_sentence, lesson_title
from ono99_tui.features.coach.review import Decision, review
from ono99_tui.i18n.typed import printable

GAMES_TO_EXPLAIN = 200
"""This many games are judged. That is enough to rank a bot's main weaknesses, and takes seconds."""
LESSONS_SHOWN = 3


class CitedMistake(NamedTuple):
    """Holds one bad decision by a bot, with the number of the game that it was made in."""

    game: int
    decision: Decision


class Weakness(NamedTuple):
    """A `Weakness` sums up a bot's mistakes that share one lesson, or those that no lesson fits."""

    lesson: Lesson | None
    mistakes: int
    cost: float
    """This is the loss in points a game, for one seat. A point is 1% of the chance to survive a round."""
    worst: CitedMistake


class Explanation(NamedTuple):
    """Holds all of one bot's weaknesses."""

    lessons: list[Weakness]
    """These are the weaknesses that have a lesson, with the costliest first."""
    no_lesson: Weakness | None

    @property
    def weaknesses(self) -> list[Weakness]:
        return [*self.lessons, self.no_lesson] if self.no_lesson else self.lessons

    @property
    def shown(self) -> list[Weakness]:
        """Return the weaknesses for which the text report shows an example position."""
        return self._replace(lessons=self.lessons[:LESSONS_SHOWN]).weaknesses


def explain(
    specs: Sequence[str], games: Sequence[Recorded], progress: Callable[[int], object]
) -> dict[str, Explanation]:
    """Review the games, and return an explanation for each bot.

    A bot with several seats is explained once. `progress` gets each judged game's number.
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
    return {weakness.worst.game for each in explanations.values() for weakness in each.shown}


def _add_up(by_lesson: Mapping[Lesson | None, list[CitedMistake]], games: int) -> Explanation:
    """Sum up one bot's mistakes by lesson. `games` counts a game once for each seat that the bot had."""
    weaknesses = {
        lesson: Weakness(
            lesson,
            len(mistakes),
            100 * sum(each.decision.loss for each in mistakes) / games,
            max(mistakes, key=lambda each: each.decision.loss),
        )
        for lesson, mistakes in by_lesson.items()
    }
    no_lesson = weaknesses.pop(None, None)
    return Explanation(
        sorted(weaknesses.values(), key=lambda weakness: weakness.cost, reverse=True), no_lesson
    )


class Score(NamedTuple):
    """Holds one bot's totals over all of its games."""

    name: str
    games: int
    wins: int
    faults: int

    @property
    def share(self) -> float:
        return self.wins / max(self.games, 1)


class Contest(NamedTuple):
    """Holds everything that was played: one match between all the bots, or one for each pair of them."""

    arena: Arena
    pairs: Sequence[tuple[int, int]]
    """These are the bots of each match, as indexes into `arena.specs`. There are none without `--pairs`."""
    tallies: Sequence[Tally]
    unloaded: Sequence[str]

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies)

    @property
    def scores(self) -> list[Score]:
        """Return each bot's totals, in the order in which the bots were given."""
        games, wins, faults = Counter[int](), Counter[int](), Counter[int]()
        matches: Sequence[Sequence[int]] = self.pairs or [range(len(self.arena.specs))]
        for players, tally in zip(matches, self.tallies, strict=True):
            for place, bot in enumerate(players):
                games[bot] += tally.games
                wins[bot] += tally.wins[place]
                faults[bot] += tally.faults[place]
        return [Score(spec, games[bot], wins[bot], faults[bot]) for bot, spec in enumerate(self.arena.specs)]


@dataclass(frozen=True)
class Report:
    """A `Report` formats the result of an arena as text or as JSON."""

    contest: Contest
    explanations: Mapping[str, Explanation] | None
    saved: Sequence[tuple[int, Path]] | None
    """This has the number and the path of each saved game. It is `None` without `--save`."""

    @property
    def arena(self) -> Arena:
        return self.contest.arena

    @property
    def _judged(self) -> int:
        return len(self.contest.tallies[0].recorded)

    def as_json(self) -> str:
        contest, arena = self.contest, self.arena
        bots: list[dict[str, object]] = [
            {
                "name": each.name,
                "wins": each.wins,
                "win_rate": each.share,
                "interval": interval(each.wins, each.games),
            }
            | {"faults": each.faults}
            | ({"games": each.games} if contest.pairs else {})
            for each in contest.scores
        ]
        result = {"games": contest.games, "rules": arena.rules.name, "seed": arena.seed, "bots": bots}
        result["tokens"] = arena.rules.tokens
        if arena.rules.twist:
            result["twist"] = arena.rules.twist
        if contest.pairs:
            result["pairs"] = [
                {
                    "bots": [arena.specs[bot] for bot in pair],
                    "games": tally.games,
                    "wins": [tally.wins[0], tally.wins[1]],
                }
                for pair, tally in zip(contest.pairs, contest.tallies, strict=True)
            ]
        if contest.unloaded:
            result["unloaded"] = contest.unloaded
        if self.explanations:
            result["judged"] = self._judged
            for spec, bot in zip(arena.specs, bots, strict=True):
                bot["lessons"] = [_as_data(each) for each in self.explanations[spec].weaknesses]
        if self.saved is not None:
            result["saved"] = [{"game": game, "file": str(path)} for game, path in sorted(self.saved)]
        return json.dumps(result)

    def as_text(self) -> str:
        lines = [*self._wins(), *self._grid()]
        if self.contest.unloaded:
            lines += ["", f"Could not be loaded: {', '.join(self.contest.unloaded)}."]
        if self.explanations:
            least = round(100 * MISTAKE)
            lines += [
                "",
                f"The expert judged the first {_count(self._judged, 'game')}. "
                "Each position is the worst of its kind.",
                f"A point is 1% of the chance to survive a round; a mistake costs {least} or more.",
            ]
            for spec, explanation in self.explanations.items():
                lines += ["", *self._explanation(spec, explanation)]
        if self.saved:
            folder = self.saved[0][1].parent
            lines += [
                "",
                f"Saved {_count(len(self.saved), 'game')} in {folder}, for `ono99-tui replay FILE`.",
            ]
        return "\n".join(map(printable, lines))

    def _wins(self) -> Iterator[str]:
        """Yield the heading, and the lines of the table of wins."""
        contest, rules = self.contest, self.arena.rules
        scores = [score for _bot, score in self._ranking] if contest.pairs else contest.scores
        names = [
            f"{rank:>2}. " * bool(contest.pairs) + printable(each.name) for rank, each in enumerate(scores, 1)
        ]
        width = max(map(cell_len, ["bot", *names]))
        tokens = "" if rules.tokens == EDITIONS[rules.name].tokens else f", {_count(rules.tokens, 'token')}"
        twist = f", twist {rules.twist}" if rules.twist else ""
        yield (
            f"{contest.games:,} games, {rules.name} rules{twist}{tokens}, seed {self.arena.seed}. "
            f"An even share is {1 / (2 if contest.pairs else len(names)):.1%}."
        )
        if not contest.games:
            return
        yield ""
        has_faults = any(each.faults for each in scores)
        yield f"{'bot':{width}}  {'wins':>9}  {'share':>6}  95% interval" + "       faults" * has_faults
        for name, each in zip(names, scores, strict=True):
            within = "{:.1%} to {:.1%}".format(*interval(each.wins, each.games))
            row = f"{set_cell_size(name, width)}  {each.wins:>9,}  {each.share:>6.1%}  {within}"
            yield row + f"{each.faults:>{25 - len(within)},}" * has_faults

    @property
    def _ranking(self) -> list[tuple[int, Score]]:
        """Return each bot's index and score, with the highest share of wins first."""
        return sorted(enumerate(self.contest.scores), key=lambda each: -each[1].share)

    def _grid(self) -> Iterator[str]:
        """Yield the lines that say who beat whom, if the bots played in pairs."""
        if not (self.contest.pairs and self.contest.games):
            return
        shares = {}
        for (one, other), tally in zip(self.contest.pairs, self.contest.tallies, strict=True):
            if tally.games:
                shares[one, other], shares[other, one] = (
                    f"{100 * tally.wins[each] / tally.games:.0f}" for each in (0, 1)
                )
        ranking = self._ranking
        width = max(cell_len(printable(score.name)) for _bot, score in ranking)
        yield from ("", "The percentage of games that each row won against each column:", "")
        yield " " * (width + 4) + "".join(f"{rank:>4}" for rank in range(1, len(ranking) + 1))
        for rank, (bot, score) in enumerate(ranking, 1):
            cells = "".join(f"{shares.get((bot, other), '-'):>4}" for other, _score in ranking)
            yield f"{rank:>2}. {set_cell_size(printable(score.name), width)}{cells}"

    def _explanation(self, spec: str, explanation: Explanation) -> Iterator[str]:
        """Yield the lines on one bot's mistakes."""
        seats = self.arena.specs.count(spec)
        name = spec if seats == 1 else f"{spec} ({seats} seats, points for each)"
        yield f"{name}: {_cost(explanation.weaknesses) if explanation.weaknesses else 'no mistakes'}"
        for weakness in explanation.lessons[:LESSONS_SHOWN]:
            yield from self._weakness(weakness)
        if rest := explanation.lessons[LESSONS_SHOWN:]:
            yield f"  {_count(len(rest), 'other lesson')}: {_cost(rest)}"
        if explanation.no_lesson:
            yield from self._weakness(explanation.no_lesson)

    def _weakness(self, weakness: Weakness) -> Iterator[str]:
        """Yield the lines on one weakness: its cost, its lesson, and its worst position."""
        if weakness.lesson is None:
            yield f"  No lesson fits: {_cost([weakness])}"
        else:
            yield f"  {lesson_title(weakness.lesson)}: {_cost([weakness])}"
            yield f"    {lesson_sentence(weakness.lesson, self.arena.rules)}"
        game, (view, played, ranking) = weakness.worst
        players = f", {view.players_left} players left" if len(view.tokens) > 2 else ""
        yield (
            f'    Hand "{" ".join(view.hand)}", total {view.total}, owing {view.plays_owed}{players}: '
            f"played {played} ({ranking.chances[played]:.0%}), "
            f"better {ranking.best} ({ranking.chances[ranking.best]:.0%})."
        )
        file = f": {path}" if (path := dict(self.saved or ()).get(game)) else "."
        yield f"    Game {game}, round {view.round}, step {_step(view)}{file}"


def _as_data(weakness: Weakness) -> dict[str, object]:
    """Return the weakness as it appears in the JSON report."""
    game, decision = weakness.worst
    view = decision.view
    return {
        "lesson": weakness.lesson,
        "mistakes": weakness.mistakes,
        "cost": round(weakness.cost, 2),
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


def _cost(weaknesses: Sequence[Weakness]) -> str:
    """Return a phrase that gives the total cost of these weaknesses, and their number of mistakes."""
    mistakes = _count(sum(weakness.mistakes for weakness in weaknesses), "mistake")
    return f"{sum(weakness.cost for weakness in weaknesses):.1f} points a game, in {mistakes}"


def _count(number: int, noun: str) -> str:
    """Return the number with its noun, in the singular or the plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
