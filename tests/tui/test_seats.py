"""What a seat shows: a face, tokens, cards and words, with none in the way of another."""

from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from ono99_tui.engine import Card
from ono99_tui.engine.rules import EDITIONS, STANDARD
from ono99_tui.i18n import use_language
from ono99_tui.tui.art import draw_small_hand
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.palette import Glyphs, Look
from tests.hosting import person
from tests.positions import fresh, stacked
from tests.tui.driving import running, text


def rows_of(panel):
    return [panel.canvas.strip(y).text for y in range(panel.canvas.height)]


def paints_in(panel):
    styles = [segment.style for y in range(panel.canvas.height) for segment in panel.canvas.strip(y)]
    used = {colour.name for style in styles for colour in (style.color, style.bgcolor)}
    return {role for role, colour in panel.app.look.colours.items() if colour in used}


async def test_a_person_has_the_face_they_chose_and_a_friends_can_come_later():
    person("Ann", face="cap")
    async with running(stacked(["2 3 4 5", "6 7 8 9"], names=["Ann"])) as pilot:
        table = pilot.app.screen.table
        assert table.feed.faces == {0: "cap"} and "paint-blue" in paints_in(table.seats[0])
        table.feed.set_faces({0: "bow", 1: "from a later version"})
        await pilot.pause()
        assert table.feed.faces == {0: "bow", 1: "smiley"} and "paint-brown" in paints_in(table.seats[0])


@pytest.mark.parametrize(("size", "players"), [((80, 24), 4), ((80, 24), 8), ((120, 30), 3), ((120, 30), 6)])
async def test_a_reaction_covers_no_token_and_no_card(size, players):
    record = fresh(players, 1, STANDARD.with_house_rules(tokens=5), names=["Wolfeschlegelstein"] * players)
    async with running(record, size=size, open_hands=True) as pilot:
        seats = pilot.app.screen.table.seats
        before = [rows_of(panel) for panel in seats]
        for panel in seats:
            panel.says = "Your turn"
        await pilot.pause()
        assert text(pilot.app).count("●") == 5 * players
        for panel, quiet in zip(seats, before, strict=True):
            (covered,) = (old for old, new in zip(quiet, rows_of(panel), strict=True) if old != new)
            assert covered == quiet[-1] or not covered[1:-1].strip()
            assert "Your turn" in "".join(rows_of(panel))


@pytest.mark.parametrize(("language", "word"), [("en", "HOLD"), ("nl", "PAS")])
@pytest.mark.parametrize("width", [12, 13, 14, 15, 24])
def test_a_revealed_hold_is_its_word_or_its_sign(language, word, width):
    use_language(language)
    for others in combinations_with_replacement([Card.HOLD, Card.MINUS_TEN, Card.DOUBLE, Card("7")], 3):
        canvas, hand = Canvas(width, 1, "felt", Look("dark", "full", Glyphs.ALL)), (Card.HOLD, *others)
        draw_small_hand(canvas, canvas.area, hand)
        row = canvas.strip(0).text
        assert row.count(word) + row.count("||") == hand.count(Card.HOLD), row


@pytest.mark.parametrize("edition", ["standard", "1980"])
async def test_the_header_names_only_unusual_rules(edition):
    async with running(replace(fresh(2), rules=EDITIONS[edition]), size=(120, 30)) as pilot:
        assert (f"{edition} rules" in text(pilot.app)) == (edition != "standard")
