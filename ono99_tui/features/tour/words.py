"""Puts the tour's tables, rewards and runs into words, for both front ends."""

from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, REVERSE, Cards
from ono99_tui.features.tour.model import (
    BULLSEYE,
    MIRROR,
    PICKPOCKET,
    PIGGY_BANK,
    POCKETS,
    STAKES,
    STING,
    TABLES,
    TOKEN,
    TWIST_OF,
    YOU,
    Leg,
    Run,
    Stage,
    TourTable,
    finalist,
    pockets_in,
)
from ono99_tui.i18n import N_, _, ngettext, translate
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.text.names import bot_name, card_name, count_of_tokens, level_name, twist_line, twist_title

_THINGS: dict[str, tuple[str, str]] = {
    TOKEN: (N_("Token"), N_("It pays for one more bust.")),
    NINETY_NINE: (N_("The 99"), N_("Start every round with it. Jump when you like.")),
    DOUBLE: (N_("Double Play"), N_("Start every round with it. They play two.")),
    HOLD: (N_("Hold"), N_("Start every round with it. It is always safe.")),
    REVERSE: (N_("Reverse"), N_("Start every round with it. It is always safe.")),
    MINUS_TEN: (N_("The -10"), N_("Start every round with it. It makes room.")),
    MIRROR: (N_("Mirror"), N_("Your Hold or Reverse passes a Double Play on.")),
    PICKPOCKET: (N_("Pickpocket"), N_("Every host has one pocket card fewer.")),
    BULLSEYE: (N_("Bullseye"), N_("Hit the limit with a number, and earn a token.")),
    STING: (N_("Sting"), N_("Bust someone with a Double Play, and earn a token.")),
    PIGGY_BANK: (N_("Piggy bank"), N_("Win a table with no bust, and earn a token.")),
}
"""This maps each reward to its name and its description."""
_STAKES = {
    1: "",
    2: N_("You start with a token fewer."),
    3: N_("The hosts fill their pockets sooner."),
    4: N_("You start with two tokens, and can hold only three."),
    5: N_("The last host has one more token and pocket card."),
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
    return translate(_THINGS[subject][0])


def title_of(subject: TourTable | str) -> str:
    """Return the title of a choice's box: the opponent and their level, "Pocket card" or a reward's name."""
    if isinstance(subject, TourTable):
        return f"{name_of(subject)}, {level_name(subject.opponent)}"
    return _("Pocket card") if subject in POCKETS else name_of(subject)


def facts_of(subject: TourTable | str, run: Run) -> list[Fact]:
    """Return what the player should know about a table or a reward before choosing it."""
    if isinstance(subject, TourTable):
        return _table_facts(subject, run)
    return [Fact(translate(_THINGS[subject][1]))]


def _table_facts(table: TourTable, run: Run) -> list[Fact]:
    """Describe a table for this run. The first two facts are always the twist's title and its rule."""
    rules, busts = run.rules_at(table), table.tokens + 1
    facts = [Fact(twist_title(table.twist) + ".", "accent"), Fact(twist_line(table.twist))]
    if table.others:
        others = _(" and ").join(map(bot_name, table.others))
        facts.append(Fact(_("With {names}. One bust puts each out.").format(names=others), "muted"))
    else:
        message = ngettext("Win {count} round.", "Win {count} rounds.", busts)
        facts.append(Fact(message.format(count=busts), "muted"))
    if theirs := rules.kit_of(YOU + 1).pockets:
        facts.append(Fact(_("In the pocket:"), "muted", theirs))
    if table.prize:
        facts.append(Fact(_("Prize: {tokens}.").format(tokens=count_of_tokens(table.prize)), "gold"))
    yours = rules.kit_of(YOU).pockets
    if missing := tuple(card for card in pockets_in(run.bag) if card not in yours):
        facts.append(Fact(_("You go without:"), "risky", missing))
    if dead := tuple(card for card in yours if not rules.safe((card,), 0)):
        facts.append(Fact(_("You are stuck with:"), "risky", dead))
    return facts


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
    gains = [name_of(charm) for charm in leg.earned] + [_("Prize")] * run.table.prize
    return " ".join(
        [_("You beat {name}!").format(name=bot_name(leg.opponent)), *(f"{each} +1." for each in gains)]
    )


def caveat(run: Run, *, tutor: bool) -> str:
    """Warn, before the first table, that this run will earn nothing. Otherwise return an empty string."""
    if run.legs or not (run.seeded or tutor):
        return ""
    return (
        _("You chose the seed, so this run earns no stake.")
        if run.seeded
        else _("The tutor is on, so this run earns no stake.")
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
    if leg.reward:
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
    """Return a one-line result to send to a friend, with the seed that gives the same tables."""
    path = "".join("★" if leg.won else "×" for leg in run.legs).ljust(TABLES, "·")
    parts = [f"{run.wins}/{TABLES} {path}", _("stake {stake}").format(stake=run.stake)]
    parts += [_("with help")] * any(leg.helped for leg in run.legs)
    return f"O'NO 99 {_('tour')}: {', '.join(parts)}, --seed {run.seed}"


def charm_fires(charm: str) -> str:
    """Announce that a charm has earned a token, which the player gets on winning the table."""
    return _("{charm}! A token if you win here.").format(charm=name_of(charm))
