"""Shows the charms that a person has found as a page of the album."""

from textual.app import ComposeResult

from ono99_tui.app.album import Star
from ono99_tui.app.session import Session
from ono99_tui.engine.charms import CHARMS
from ono99_tui.features.album.screens import ALBUM_STYLES, Exhibit, GalleryPage
from ono99_tui.features.tour import CHARMS_PAGE, TOUR
from ono99_tui.features.tour.model import CHARM_OF
from ono99_tui.features.tour.pictures import picture_of
from ono99_tui.features.tour.runs import Runs, trophies_of
from ono99_tui.features.tour.start import charms_won_on_the_ladder
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person
from ono99_tui.text.charms import charm_line, charm_title
from ono99_tui.text.names import bot_name
from ono99_tui.tui.widgets.base import Words


class CharmsPage(GalleryPage):
    """The `CharmsPage` of the album shows which charms a person has found, and has cleared the tour with."""

    CSS_PATH = [*ALBUM_STYLES, "charms_page.tcss"]
    about = (
        N_(
            "Each character has a charm that bends one rule on the tour. Beat them there, and you may take "
            "it."
        ),
        N_("Beat a character on the ladder, and you may start with their charm."),
    )
    entry_name = CHARMS_PAGE.name

    def __init__(self, session: Session, person: Person) -> None:
        beaten, cleared_with = trophies_of(Runs(session.database, person.id).all())
        from_the_ladder, exhibits = charms_won_on_the_ladder(session, person.id), []
        for bot, name in CHARM_OF.items():
            charm, found = CHARMS[name], bot in beaten or name in from_the_ladder
            words = charm_line(charm) if found else _("Beat {name} to find it.").format(name=bot_name(bot))
            stars = [Star(_("tour cleared with it"), bot in cleared_with)]
            exhibits.append(Exhibit(picture_of(name), charm_title(charm), found, stars, words))
        super().__init__(session, person, {"tour": _("Tour")}, exhibits)

    def page(self) -> ComposeResult:
        yield from super().page()
        found = sum(exhibit.found for exhibit in self._exhibits)
        count = _("{count} of {total} found").format(count=found, total=len(self._exhibits))
        yield Words(count, classes="centred calm strong gap")

    def act_on(self, name: str) -> None:
        if name == "tour":
            self.open(TOUR.name, self.person)
        else:
            super().act_on(name)
