"""The coach's lessons in words."""

from ono99_tui.engine import Rules
from ono99_tui.text import _


def lesson_title(lesson: str) -> str:
    """At most 22 cells."""
    return _("Make room")


def lesson_sentence(lesson: str, rules: Rules) -> str:
    """At most 72 cells."""
    return _("Owing two near {limit}? Play the -10 first.").format(limit=rules.limit)
