"""The tour in words."""

from typing import NamedTuple

from ono99_tui.engine.cards import DOUBLE, HOLD, MINUS_TEN, NINETY_NINE, REVERSE, Cards
from ono99_tui.features.tour.model import (
    BULLSEYE,
    HOMES,
    MIRROR,
    PICKPOCKET,
    PIGGY_BANK,
    POCKETS,
    STAKES,
    STING,
    TABLES,
    TOKEN,
    YOU,
    Leg,
    Run,
    Stage,
    TourTable,
    finalist,
    pockets_in,
)
from ono99_tui.i18n import N_, _, ngettext, translate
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
_STAKES = {
    1: "",
    2: N_("You start with a token fewer."),
    3: N_("The hosts fill their pockets sooner."),
    4: N_("You start with two tokens, and can hold only three."),
    5: N_("The last host has one more token and pocket card."),
}


class Fact(NamedTuple):
    words: str
    ink: str = "ink"
    cards: Cards = ()
    """They follow the words."""

    def __str__(self) -> str:
        return f"{self.words} {', '.join(map(card_name, self.cards))}." if self.cards else self.words


def name_of(subject: TourTable | str) -> str:
    if isinstance(subject, TourTable):
        return bot_name(subject.host)
    return translate(_THINGS[subject][0])


def title_of(subject: TourTable | str) -> str:
    if isinstance(subject, TourTable):
        return f"{name_of(subject)}, {level_name(subject.host)}"
    return _("Pocket card") if subject in POCKETS else name_of(subject)


def facts_of(subject: TourTable | str, run: Run) -> list[Fact]:
    if isinstance(subject, TourTable):
        return _table_facts(subject, run)
    return [Fact(translate(_THINGS[subject][1]))]


def _table_facts(table: TourTable, run: Run) -> list[Fact]:
    rules, busts = run.rules_at(table), table.tokens + 1
    facts = [Fact(twist_title(table.twist) + ".", "accent"), Fact(twist_line(table.twist))]
    if table.guests:
        others = _(" and ").join(map(bot_name, table.guests))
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
    """What has just happened, or what a new run is."""
    if not run.legs:
        first = 2 if run.stake < 4 else 3  # the fourth says anew how many tokens there are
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
            table=len(run.legs), name=bot_name(leg.host)
        )
    if run.stage is not Stage.REWARD:
        return ""
    gains = [name_of(charm) for charm in leg.earned] + [_("Prize")] * run.table.prize
    return " ".join(
        [_("You beat {name}!").format(name=bot_name(leg.host)), *(f"{each} +1." for each in gains)]
    )


def question(run: Run) -> str:
    if run.stage is Stage.FORK:
        return _("The finale!") if run.wins == TABLES - 1 else _("Where to?")
    return _("Take one.") if run.stage is Stage.REWARD else _("Your bag is too full. Give one up.")


def ahead(run: Run) -> list[tuple[str, str]]:
    """What is known of the tables to come, and is not among the choices: each a label and a host."""
    if run.stage is Stage.OVER:
        return []
    hosts = [] if run.stage is Stage.FORK or run.wins == TABLES - 1 else [table.host for table in run.ways]
    known = list(zip((_("Next:"), _("Or:")), hosts, strict=False))
    at_the_finale = run.stage is Stage.FORK and run.wins == TABLES - 1
    return known if at_the_finale else [*known, (_("Finale:"), finalist(run.seed))]


def home_of(host: str) -> str:
    return f"{bot_name(host)}. {twist_line(HOMES[host])}"


def carrying(run: Run) -> str:
    things = ", ".join(map(name_of, run.bag)) or _("nothing")
    return _("You have {tokens}. In your bag: {things}.").format(
        tokens=count_of_tokens(run.tokens), things=things
    )


def leg_line(leg: Leg) -> str:
    parts = [f"{bot_name(leg.host)}, {twist_title(HOMES[leg.host])}: {_('won') if leg.won else _('lost')}"]
    if leg.reward:
        parts.append(_("took {thing}").format(thing=name_of(leg.reward)))
    if leg.given_up:
        parts.append(_("gave up {thing}").format(thing=name_of(leg.given_up)))
    return ", ".join(parts) + "."


def what_it_opened(run: Run) -> str:
    if not run.cleared:
        return ""
    if run.stake == len(STAKES):
        return _("That was the top stake. They all take a bow.")
    return _("Stake {stake} is open.").format(stake=run.stake + 1) + " " + translate(_STAKES[run.stake + 1])


def line_to_share(run: Run) -> str:
    path = "".join("★" if leg.won else "×" for leg in run.legs).ljust(TABLES, "·")
    parts = [f"{run.wins}/{TABLES} {path}", _("stake {stake}").format(stake=run.stake)]
    parts += [_("with help")] * any(leg.helped for leg in run.legs)
    return f"O'NO 99 {_('tour')}: {', '.join(parts)}, --seed {run.seed}"


def charm_fires(charm: str) -> str:
    return _("{charm}! A token if you win here.").format(charm=name_of(charm))
