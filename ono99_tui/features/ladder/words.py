"""The ladder in words."""

from ono99_tui.features.ladder.climb import Climb
from ono99_tui.frontend.rivalry import Rivalry
from ono99_tui.table.cast import CAST, CHARACTERS
from ono99_tui.text import _, ngettext
from ono99_tui.text.cast import habit, level_name


def rung_title(bot: str) -> str:
    words = _("Rung {number} of {count}: {name}, {level}")
    return words.format(
        number=CAST.index(bot) + 1, count=len(CAST), name=CHARACTERS[bot].name, level=level_name(bot)
    )


def habit_line(bot: str) -> str:
    return _("Habit: {habit}").format(habit=habit(bot))


def score_against(bot: str, rivalry: Rivalry) -> str:
    return rivalry.score(bot).words(CHARACTERS[bot].name)


def what_climbs(*, tutor: bool) -> str:
    if tutor:
        return _("The tutor is on, so a win will not climb. Turn it off to play for the rung.")
    return _("Win without hints to open the next rung.")


def summit(climb: Climb) -> list[str]:
    games = climb.wins.total() + climb.losses.total()
    count = ngettext("You beat all twelve, in {count} game.", "You beat all twelve, in {count} games.", games)
    lines = [count.format(count=games)]
    if climb.losses:
        [(bot, _losses)] = climb.losses.most_common(1)
        lines.append(_("{name} gave you the most trouble.").format(name=CHARACTERS[bot].name))
    return [*lines, _("They all take a bow.")]
