"""Who plays here: their names, their faces and their help."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_


def _aside(word: str, route: str, help: str, *, takes_words: bool = False) -> Place:
    typed = LineCommand(word, leaves_game=False, help=help, takes_words=takes_words)
    return Place(word, lines=Lazy(__name__, f"lines.{route}"), typed=typed)


PLACES = (
    _aside(
        N_("people"),
        "choose_people",
        N_("To say who plays, type people, or people Ann, Ben."),
        takes_words=True,
    )._replace(
        screen=Lazy(__name__, "screens.open_people"),
        schema=Lazy(__name__, "changes.SCHEMA"),
        menu=(
            MenuRow(
                "person",
                "",
                N_("Who is playing?"),
                N_("Pick who plays, add someone, or change a name, a face or their help."),
                key="w",
                standing=Lazy(__name__, "roster.standing"),
            ),
        ),
    ),
    _aside(N_("face"), "choose_face", N_("To choose your face, type face."), takes_words=True),
    _aside(
        N_("rename"), "rename_person", N_("To rename or merge, type rename Anm, Ann."), takes_words=True
    )._replace(
        command=Subcommand(N_("give someone's games to another name"), Lazy(__name__, "command.configure"))
    ),
    _aside(N_("mine"), "claim_games", N_("To claim the games played without a name, type mine.")),
    _aside(
        N_("forget"),
        "forget_person",
        N_("To take someone off the list, type forget and their name."),
        takes_words=True,
    ),
    _aside(N_("undo"), "undo_change", N_("To take back the last rename or forget, type undo.")),
)
