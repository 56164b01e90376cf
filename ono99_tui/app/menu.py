"""Works out what the menu offers, and the player's progress in each feature, for both front ends."""

from collections.abc import Mapping
from typing import NamedTuple

from ono99_tui.app.features import Features, MenuRow
from ono99_tui.app.session import Session
from ono99_tui.host.waiting import in_thread
from ono99_tui.i18n import _, ngettext, translate
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.lengths import minutes
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import bot_description, describe_line_up, has_house_rules, name_or_you, rules_name


class MenuEntry(NamedTuple):
    """A `MenuEntry` is one choice on the menu, with its texts translated and ready to show."""

    name: str
    """This is the name of the entry point, or of the core's screen, that the choice opens."""
    key: str
    label: str
    detail: str = ""
    help: str = ""


ProgressLines = Mapping[str, str]
"""This maps the name of an entry point to a few words on the player's progress in it."""


class HomeMenu(NamedTuple):
    """Holds the entries of the main menu, in the groups in which they are drawn."""

    person: list[MenuEntry]
    rows: list[MenuEntry]
    foot: list[MenuEntry]
    """These share the last line."""


def home_menu(session: Session, saved: Summary | None, progress: ProgressLines | None) -> HomeMenu:
    """Return the main menu. `saved` is the game to offer to continue. `progress` is `None` while it loads."""
    player, seated, settings = session.player(), [each.seat for each in session.seated()], session.settings
    rows = []
    if saved:
        described = session.describe_saved(saved, player)
        rows.append(MenuEntry("continue", "c", _("Continue"), described, _("Pick up where you left off.")))
    about_the_bots = (
        bot_description(settings.level) if settings.level else _("The bots were chosen seat by seat.")
    )
    line_up = describe_line_up(settings.seats, seated)
    about_the_game = f"{_describe_set_up(settings)}.\n{about_the_bots}"
    rows.append(MenuEntry("play", "p", _("New game") if saved else _("Play"), line_up, about_the_game))
    if len(settings.seated) > 1:
        line_up = describe_line_up(settings.changes_to_seat([player.id])["seats"], [player.seat])
        rows.append(MenuEntry("alone", "o", _("Play alone"), line_up, _("Bots take the others' seats.")))
    if settings.offer_tutorial and not saved:
        rows += entries(session, "newcomer")
    foot = [
        *entries(session, "foot"),
        MenuEntry("settings", "s", _("Settings"), help=_("Speed, colours and language.")),
    ]
    person = [
        each._replace(label=name_or_you(player.name)) for each in entries(session, "person", progress or {})
    ]
    return HomeMenu(person, [*rows, *entries(session, "main", progress)], foot)


def entries(session: Session, section: str, progress: ProgressLines | None = None) -> list[MenuEntry]:
    """Return the choices in one section of the menu.

    A row that tells progress shows that in place of its detail, and nothing while `progress` is `None`.
    """

    def detail(name: str, row: MenuRow) -> str:
        parts = {name: row} | session.features.menu_rows(name)
        if progress is None:
            return "" if any(each.progress for each in parts.values()) else translate(row.detail)
        return " · ".join(filter(None, map(progress.get, parts))) or translate(row.detail)

    return [
        MenuEntry(name, row.key, translate(row.label), detail(name, row), translate(row.help))
        for name, row in session.features.menu_rows(section).items()
    ]


def shortcuts(features: Features) -> dict[str, str]:
    """Return the name of the entry point that each letter opens, wherever its row is."""
    return {row.key: entry.name for entry in features.entry_points() for row in entry.menu if row.key}


async def progress_lines(session: Session, person: Person) -> ProgressLines:
    """Work out a person's progress in each entry point. This uses a thread, since it may read records."""
    database, entry_points = session.database, session.features.entry_points()
    readers = {entry.name: row.progress for entry in entry_points for row in entry.menu if row.progress}

    def work_out() -> ProgressLines:
        history = session.games.look_up()
        return database.read(
            lambda: {name: each(database, history, person) for name, each in readers.items()}
        )

    return await in_thread(work_out)


def _describe_set_up(settings: Settings) -> str:
    players, rules = len(settings.seats), settings.table_rules
    parts = [ngettext("{count} player", "{count} players", players).format(count=players)]
    if settings.rules != Settings.rules or rules.twist:
        parts.append(rules_name(rules))
    if has_house_rules(rules):
        parts.append(_("house rules"))
    count = minutes(settings)
    return ", ".join(
        [*parts, ngettext("about {count} minute", "about {count} minutes", count).format(count=count)]
    )
