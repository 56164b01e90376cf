"""Puts the tour's tables, rewards and runs into words, for both front ends."""

from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, REVERSE, Cards
from ono99_tui.engine.charms import CHARMS
from ono99_tui.features.tour.model import (
    CHARM_OF,
    POCKETS,
    RARE,
    SKIP,
    STAKES,
    TABLES,
    TOKEN,
    TWIST_OF,
    YOU,
    Leg,
    Run,
    Stage,
    TourTable,
    finalist,
    is_dead,
)
from ono99_tui.features.tour.start import options_for
from ono99_tui.i18n import N_, _, ngettext, translate
from ono99_tui.text.charms import charm_line, charm_title, charm_words
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.text.names import bot_name, card_name, count_of_tokens, level_name
from ono99_tui.text.twists import twist_line, twist_title

_THINGS: dict[str, tuple[str, str]] = {
    TOKEN: (N_("Token"), N_("It pays for one more bust.")),
    NINETY_NINE: (N_("The 99"), N_("Start every round with it. It jumps to 99.")),
    DOUBLE: (N_("Double Play"), N_("Start every round with it. They play two.")),
    HOLD: (N_("Hold"), N_("Start every round with it. It is always safe.")),
    REVERSE: (N_("Reverse"), N_("Start every round with it. It is always safe.")),
    MINUS_TEN: (N_("The -10"), N_("Start every round with it. It makes room.")),
    SKIP: (N_("Skip"), N_("Keep your bag as it is.")),
}
"""This maps each reward that is not a charm to its name and its description."""
_STAKES = {
    1: "",
    2: N_("You start with a token fewer."),
    3: N_("Opponents fill their pockets sooner."),
    4: N_("You start with two tokens, and can hold only three."),
    5: N_("The last opponent has one more token and pocket card."),
}
"""This says how each stake is harder than the one before it."""


class Fact(NamedTuple):
    """A `Fact` is one statement about a table or a reward, with the colour to draw it in."""

    words: str
    ink: str = "ink"
    cards: Cards = ()
    """These cards are shown after the words."""

    def __str__(self) -> str:
        return f"{self.words} {', '.join(map(card_name, self.cards))}." if self.cards else self.words


def name_of(subject: TourTable | str) -> str:
    """Return the name of a table's opponent, or of a reward."""
    if isinstance(subject, TourTable):
        return bot_name(subject.opponent)
    return charm_title(CHARMS[subject]) if subject in CHARMS else translate(_THINGS[subject][0])


def description_of(subject: TourTable | str, run: Run) -> str:
    """Return all that a choice's box shows besides its name, as sentences."""
    level = [f"{level_name(subject.opponent).capitalize()}."] if isinstance(subject, TourTable) else []
    return " ".join([*level, *map(str, facts_of(subject, run))])


def title_of(subject: TourTable | str) -> str:
    """Return the title of a choice's box: the opponent and their level, "Pocket card" or a reward's name."""
    if isinstance(subject, TourTable):
        return f"{name_of(subject)}, {level_name(subject.opponent)}"
    title = _("Pocket card") if subject in POCKETS else name_of(subject)
    return _("{thing}, rare").format(thing=title) if subject in RARE else title


def facts_of(subject: TourTable | str, run: Run) -> list[Fact]:
    """Return what the player should know about a table or a reward before choosing it."""
    if isinstance(subject, TourTable):
        return _table_facts(subject, run)
    facts = [Fact(charm_line(CHARMS[subject]) if subject in CHARMS else translate(_THINGS[subject][1]))]
    if old := run.replaced_by(subject):
        facts.append(
            Fact(_("One pocket card fits, so it replaces: {thing}.").format(thing=name_of(old)), "muted")
        )
    if run.stage is Stage.REWARD and run.take(subject).stage is Stage.FULL_BAG:
        facts.append(Fact(_("Your bag is full, so a charm must go."), "muted"))
    if dead := [bot_name(bot) for bot in run.known_opponents if is_dead(subject, TWIST_OF[bot])]:
        facts.append(Fact(_("No use against {names}.").format(names=_(" or ").join(dead)), "risky"))
    return facts


def _table_facts(table: TourTable, run: Run) -> list[Fact]:
    """Describe a table for this run. The first two facts are always the twist's title and its rule."""
    rules, busts = run.rules_at(table), table.tokens + 1 + len(table.others)
    facts = [Fact(twist_title(table.twist) + ".", "accent"), Fact(twist_line(table.twist))]
    facts.append(Fact(charm_words(CHARMS[CHARM_OF[table.opponent]], name_of(table)), "gold"))
    goal = ngettext("Win {count} round.", "Win {count} rounds.", busts).format(count=busts)
    if others := _(" and ").join(map(bot_name, table.others)):
        goal += " " + _("With {names} too.").format(names=others)
    facts.append(Fact(goal, "muted"))
    if theirs := rules.kit_of(YOU + 1).pockets:
        facts.append(Fact(_("Starts with:"), "muted", theirs))
    if table.prize:
        facts.append(Fact(_("Prize: {tokens}.").format(tokens=count_of_tokens(table.prize)), "gold"))
    if dead := [name_of(thing) for thing in run.bag if is_dead(thing, table.twist)]:
        facts.append(Fact(_("No use here: {things}.").format(things=", ".join(dead)), "risky"))
    return facts


def seed_line(run: Run) -> str:
    return _("Seed {seed}").format(seed=run.seed)


def heading(run: Run) -> str:
    return _("The tour") if run.stake == 1 else _("The tour, stake {stake}").format(stake=run.stake)


def news(run: Run) -> str:
    """Say what has just happened, if anything. For a new run, explain the tour or the run's stake."""
    if not run.legs:
        # Stake 4 gives its own number of tokens, which makes stake 2's sentence redundant.
        first = 2 if run.stake < 4 else 3
        stakes = [translate(_STAKES[stake]) for stake in range(first, run.stake + 1)]
        return " ".join(stakes) or _(
            "Win eight tables in a row. A bust costs a token, and a win brings a reward."
        )
    leg = run.legs[-1]
    if run.cleared:
        return _("You cleared the tour!")
    if run.abandoned:
        return _("You gave up after table {table}.").format(table=run.wins)
    if run.stage is Stage.OVER:
        return _("Your run ends at table {table}, with {name}.").format(
            table=len(run.legs), name=bot_name(leg.opponent)
        )
    if run.stage is not Stage.REWARD:
        return ""
    beaten = _("You beat {name}!").format(name=bot_name(leg.opponent))
    if leg.gained:
        return f"{beaten} {_('You gain {tokens}.').format(tokens=count_of_tokens(leg.gained))}"
    return f"{beaten} {_('You can hold no more tokens.')}" if leg.earned or run.table.prize else beaten


def caveat(run: Run, *, tutor: bool) -> str:
    """Warn, before the first table, that this run will earn nothing. Otherwise return an empty string."""
    if run.legs or not (run.seeded or tutor):
        return ""
    return (
        _("You chose the seed, so this run earns no stake or star.")
        if run.seeded
        else _("The tutor is on, so this run earns no stake or star.")
    )


def question(run: Run) -> str:
    """Return the prompt for the choice that the player now faces."""
    if run.stage is Stage.FORK:
        return _("The finale!") if run.wins == TABLES - 1 else _("Where to?")
    return _("Take one.") if run.stage is Stage.REWARD else _("Your bag is too full. Give one up.")


def ahead(run: Run) -> list[tuple[str, str]]:
    """Return a label and an opponent for each known future table that is not among the current choices."""
    if run.stage is Stage.OVER:
        return []
    opponents = (
        [] if run.stage is Stage.FORK or run.wins == TABLES - 1 else [table.opponent for table in run.ways]
    )
    known = list(zip((_("Next:"), _("Or:")), opponents, strict=False))
    at_the_finale = run.stage is Stage.FORK and run.wins == TABLES - 1
    return known if at_the_finale else [*known, (_("Finale:"), finalist(run.seed))]


def home_of(opponent: str) -> str:
    """Return an opponent's name, followed by the rule of their twist."""
    return f"{bot_name(opponent)}. {twist_line(TWIST_OF[opponent])}"


def carrying(run: Run) -> str:
    """Say how many tokens the player has, and what is in the bag."""
    things = ", ".join(map(name_of, run.bag)) or _("nothing")
    return _("You have {tokens}. In your bag: {things}.").format(
        tokens=count_of_tokens(run.tokens), things=things
    )


def leg_line(leg: Leg) -> str:
    """Sum up one finished table: the opponent, the twist, the result, and what was taken or given up."""
    outcome = _("won") if leg.won else _("lost")
    parts = [f"{bot_name(leg.opponent)}, {twist_title(TWIST_OF[leg.opponent])}: {outcome}"]
    if leg.reward and leg.reward != SKIP:
        parts.append(_("took {thing}").format(thing=name_of(leg.reward)))
    if leg.given_up:
        parts.append(_("gave up {thing}").format(thing=name_of(leg.given_up)))
    return ", ".join(parts) + "."


def what_it_opened(run: Run) -> str:
    """Say which stake a cleared run opens, or that it was the top one. Return "" for any other run."""
    if not run.cleared:
        return ""
    if not run.counts:
        return translate(WHAT_COUNTS)
    if run.stake == len(STAKES):
        return _("That was the top stake. They all take a bow.")
    return _("Stake {stake} is open.").format(stake=run.stake + 1) + " " + translate(_STAKES[run.stake + 1])


def line_to_share(run: Run) -> str:
    """Return a one-line result to send to a friend, with the options that give them the same run."""
    path = "".join("★" if leg.won else "×" for leg in run.legs).ljust(TABLES, "·")
    helped = f", {_('with help')}" * any(leg.helped for leg in run.legs)
    return f"O'NO 99 {_('tour')}: {run.wins}/{TABLES} {path}{helped} {options_for(run)}"
