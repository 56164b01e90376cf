"""Works out what the menu offers, and the player's progress in each feature, for both front ends."""

from collections.abc import Mapping
from typing import NamedTuple

from ono99_tui.app.features import Section
from ono99_tui.app.session import Session
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _, ngettext, translate
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.lengths import minutes
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bot_description, describe_line_up, name_or_you, rules_name


class MenuEntry(NamedTuple):
    """A `MenuEntry` is one choice on the menu, with its texts translated and ready to show."""

    name: str
    """This is the name of the entry point, or of the core's screen, that the choice opens."""
    key: str
    label: str
    detail: str = ""
    help: str = ""


Line = tuple[MenuEntry, ...]
ProgressLines = Mapping[str, str]
"""This maps the name of an entry point to a few words on the player's progress in it."""


def home_lines(session: Session, saved: Summary | None, progress: ProgressLines | None) -> list[Line]:
    """Return the lines of the main menu, with who plays first and the less common choices last.

    `saved` is the game to offer to continue. `progress` is `None` while they load.
    """
    player, seated = session.player(), [each.seat for each in session.seated()]
    settings, lines, who = session.settings, list[Line](), name_or_you(player.name)
    lines += [(entry._replace(label=who),) for entry in entries(session, "person", progress or {})]
    if saved:
        described = session.describe_saved(saved, player)
        lines.append(
            (MenuEntry("continue", "c", _("Continue"), described, _("Pick up where you left off.")),)
        )
    about_the_bots = (
        bot_description(settings.level) if settings.level else _("The table is set seat by seat.")
    )
    line_up = describe_line_up(settings.seats, seated)
    lines.append((MenuEntry("play", "p", _("New game") if saved else _("Play"), line_up, about_the_bots),))
    if len(settings.seated) > 1:
        line_up = describe_line_up(settings.changes_to_seat([player.id])["seats"], [player.seat])
        lines.append((MenuEntry("alone", "a", _("Play alone"), line_up, _("Bots take the others' seats.")),))
    if settings.offer_tutorial and not saved:
        lines += [(entry,) for entry in entries(session, "newcomer")]
    about_the_table = _("How many play, who sits where, how long, and by which rules.")
    lines.append((MenuEntry("seats", "n", _("Table"), _describe_table(settings), about_the_table),))
    by_label: dict[str, list[MenuEntry]] = {}
    for entry in entries(session, "main", progress):
        by_label.setdefault(entry.label, []).append(entry)
    lines += map(tuple, by_label.values())
    about = session.features.section_help
    foot = (
        MenuEntry("learning", "e", "", _("Learn"), translate(about["learn"])),
        MenuEntry("your games", "g", "", _("Your games"), translate(about["games"])),
        MenuEntry("settings", "s", "", _("Settings"), _("Speed, colours and language.")),
    )
    return [*lines, foot]


def entries(session: Session, section: Section, progress: ProgressLines | None = None) -> list[MenuEntry]:
    """Return the choices in one section of the menu.

    A row that has a standing shows it in place of its detail, and shows nothing while `progress` is `None`.
    """
    return [
        MenuEntry(
            name,
            row.key,
            translate(row.label),
            "" if row.standing and progress is None else (progress or {}).get(name) or translate(row.detail),
            translate(row.help),
        )
        for name, row in session.features.menu_rows(section).items()
    ]


async def progress_lines(session: Session, person: Person) -> ProgressLines:
    """Work out a person's progress in each entry point. This uses a thread, since it may read records."""
    database = session.database
    rows = session.features.menu_rows("person") | session.features.menu_rows("main")

    def work_out() -> ProgressLines:
        history = session.games.look_up()
        return database.read(
            lambda: {
                name: row.standing(database, history, person) for name, row in rows.items() if row.standing
            }
        )

    return await in_thread(work_out)


def _describe_table(settings: Settings) -> str:
    players, rules = len(settings.seats), settings.table_rules
    parts = [ngettext("{count} player", "{count} players", players).format(count=players)]
    if settings.rules != Settings.rules or rules.twist:
        parts.append(rules_name(rules))
    if settings.stop_at_zero or settings.pass_double:
        parts.append(_("house rules"))
    count = minutes(settings)
    return ", ".join(
        [*parts, ngettext("about {count} minute", "about {count} minutes", count).format(count=count)]
    )
