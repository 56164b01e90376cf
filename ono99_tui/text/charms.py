"""Names the charms, and says what each does."""

from typing import NamedTuple

from ono99_tui.engine.charms import Charm
from ono99_tui.i18n import N_, _, translate


class CharmWords(NamedTuple):
    """Holds a charm's name, and one line that explains it to its owner."""

    title: str
    line: str
    opponents_line: str = ""
    """This explains it to someone who plays against its owner. Only a character's charm needs one."""


_WORDS = {
    "hop": CharmWords(
        N_("Hop"),
        N_("Play one more or less than the last card: draw a special card."),
        N_("One more or less than the last card draws {name} a special card."),
    ),
    "umbrella": CharmWords(
        N_("Umbrella"),
        N_("Their Double Play cards do nothing."),
        N_("{name} makes your Double Plays do nothing."),
    ),
    "snooze": CharmWords(
        N_("Snooze"),
        N_("Right after a Hold or Reverse, your 9 adds nothing."),
        N_("After a Hold or Reverse, {name}'s 9 adds nothing."),
    ),
    "twins": CharmWords(
        N_("Twins"),
        N_("Make 11, 22, 33… with a number: draw a special card."),
        N_("Making 11, 22, 33… draws {name} a special card."),
    ),
    "cushion": CharmWords(
        N_("Cushion"),
        N_("From below the limit, your 10 never goes past it."),
        N_("From below the limit, {name}'s 10 never goes past it."),
    ),
    "trapdoor": CharmWords(N_("Trapdoor"), N_("Your 5s take 5 off."), N_("{name}'s 5s take 5 off.")),
    "firecracker": CharmWords(
        N_("Firecracker"), N_("Your 99 is a Double Play too."), N_("{name}'s 99 is a Double Play too.")
    ),
    "ice": CharmWords(
        N_("Ice skate"),
        N_("Your -10 takes off just 1, so they get no room."),
        N_("{name}'s -10 takes off just 1, so you get no room."),
    ),
    "fetch": CharmWords(
        N_("Fetch"),
        N_("Make 10, 20, 30… with a number: draw a special card."),
        N_("Making 10, 20, 30… draws {name} a special card."),
    ),
    "shadow": CharmWords(
        N_("Shadow"),
        N_("Your 7s add nothing."),
        N_("{name}'s 7s add nothing."),
    ),
    "pounce": CharmWords(
        N_("Pounce"),
        N_("Reach 70 or more with a 9 or 10: draw a special card."),
        N_("A 9 or 10 that reaches 70 or more draws {name} a special card."),
    ),
    "echo": CharmWords(
        N_("Echo"),
        N_("Copy the last number, and it adds nothing."),
        N_("When {name} copies the last number, it adds nothing."),
    ),
    "mirror": CharmWords(N_("Mirror"), N_("Your Hold or Reverse passes a Double Play on.")),
    "pickpocket": CharmWords(N_("Pickpocket"), N_("Every opponent has one pocket card fewer.")),
    "bullseye": CharmWords(N_("Bullseye"), N_("Hit the limit with a number, and earn a token.")),
    "sting": CharmWords(N_("Sting"), N_("Bust someone with a Double Play, and earn a token.")),
    "piggy-bank": CharmWords(N_("Piggy bank"), N_("Win a table with no bust, and earn a token.")),
}


def charm_title(charm: Charm) -> str:
    return translate(_WORDS[charm.name].title)


def charm_line(charm: Charm, opponent: str = "") -> str:
    """Return what a charm does: for the player, or for the opponent of that name who holds it."""
    words = _WORDS[charm.name]
    return translate((opponent and words.opponents_line) or words.line).format(name=opponent)


def charm_words(charm: Charm, opponent: str = "") -> str:
    """Return a charm's name and explanation as one line."""
    return f"{charm_title(charm)}. {charm_line(charm, opponent)}"


def charm_effect(charm: Charm) -> str:
    """Return a sentence that says what a charm does as it fires. It is chosen by the charm's fields."""
    if charm.fetches:
        return _("That draws a special card.")
    if charm.absorbs:
        return _("The total stops on the limit.")
    if charm.adds is not None:
        return (
            _("The card takes off {count}.").format(count=-charm.adds)
            if charm.adds
            else _("The card adds nothing.")
        )
    return _("The Double Play does nothing.") if charm.theirs else _("That is a Double Play too.")
