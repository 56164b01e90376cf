"""Claiming games, in the full screen."""

from ono99_tui.features.people.claiming import claim
from ono99_tui.text import _
from ono99_tui.text.names import shown_name
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import Question


async def ask_to_claim(app: Navigator, name: str) -> None:
    words = _(
        "Was it you, {name}, who played here without a name? Then those games and lessons become yours, "
        "with their ladder and streak. That cannot be undone."
    ).format(name=shown_name(name))
    question = Question(_("Claim games"), words, {"no": _("Cancel"), "yes": _("That was me")}, escape="no")
    app.push_screen(question, lambda answer: app.run_route(_claim, name) if answer == "yes" else None)


async def _claim(app: Navigator, name: str) -> None:
    app.session.notices.say(await claim(app.session, name))
