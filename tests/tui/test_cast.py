"""How the cast looks and talks."""

from dataclasses import replace
from itertools import chain

import pytest
from rich.cells import cell_len

from ono99_tui.app.appearance import Mood, mood_of
from ono99_tui.app.moments import Moment
from ono99_tui.app.remarks import Said
from ono99_tui.characters.cast import CAST, CHARACTERS
from ono99_tui.engine import events
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.bots import Introduction
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import translate, use_language
from ono99_tui.settings.file import save_settings
from ono99_tui.text.names import seat_names
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.screens import forms as seats_screen
from tests.positions import fresh, played, stacked
from tests.tui.driving import LARGE, press, running, text, until
from tests.tui.situations import SITUATIONS

TRIO = ("cast:kiki", "cast:bruno", "cast:pixel")


def against(record, *bots):
    return replace(record, seats=take_seats([PERSON, *bots]))


def events_of(record, face_up=(0,)):
    timeline = Timeline(record)
    return list(timeline.events(0, timeline.last_step, face_up))


def feed_for(record):
    return Feed(record.rules, record.seats, record.own_seats)


def manner(feed):
    return feed.remark, [mood_of(feed.settled_scene, seat) for seat in range(len(feed.seats))]


def manners(record, face_up=(0,)):
    feed, seen = feed_for(record), []
    for event in events_of(record, face_up):
        feed.publish(event)
        seen.append(manner(feed))
    return seen


@pytest.mark.parametrize("language", ["en", "nl"])
def test_every_character_is_complete_and_fits_a_small_seat(language):
    use_language(language)
    assert tuple(CHARACTERS) == CAST
    assert len({character.face for character in CHARACTERS.values()}) == len(CAST)
    for character in CHARACTERS.values():
        faces = {mood.on(character.face) for mood in Mood}
        assert len(faces) == len(Mood) and all(face.isascii() and len(face) == 5 for face in faces)
        assert [len(row) for row in character.portrait.split()] == [10] * 10
        remarks = character.remarks
        for choices in (*remarks.at_the_seat.values(), remarks.won, remarks.lost):
            assert len(set(map(translate, choices))) >= 3
        short = [translate(words) for words in chain([remarks.bust_again], *remarks.at_the_seat.values())]
        assert [words for words in short if cell_len(Said(0, words).quoted) > 14] == []


def test_hidden_cards_change_no_mood_and_no_remark():
    def game(rest):
        record = against(stacked(["99 hold 3 4", f"hold {rest}"], "5 5 5"), "cast:bruno")
        return played(record, lambda view: view.move == 2, lambda view: view.hand[0])

    doomed, safe = (manners(game(rest), face_up=(0, 1)) for rest in ("9 9 8", "-10 -10 reverse"))
    assert doomed == safe
    assert any(Mood.WORRIED in moods for _remark, moods in safe)
    whole = played(against(fresh(4), *TRIO))
    assert manners(whole, face_up=()) == manners(whole, face_up=range(4))


@pytest.mark.parametrize("seed", range(4))
def test_remarks_are_rare_and_never_repeated(seed):
    record = played(against(fresh(4, seed), *CAST[3 * seed : 3 * seed + 3]))
    feed = feed_for(record)
    feed.jump(events_of(record))
    said = [words for event, words in feed.story if isinstance(event, Said)]
    assert feed.scene.round // 3 <= len(said) == len(set(said)) <= feed.scene.round + 1


def test_continue_finds_the_same_moods_and_remarks():
    record = played(against(fresh(4), *TRIO), lambda view: view.round == 3)
    happened, live, feed = events_of(record), manners(record), feed_for(record)
    assert any(remark for remark, _moods in live)
    for count in range(1, len(happened), 7):
        feed.jump(happened[:count])
        assert manner(feed) == live[count - 1]


def test_a_remark_waits_for_the_count():
    record = against(stacked(["5 5 6 6", "10 2 2 2"]), "cast:sultan")
    happened = events_of(played(record, lambda view: view.move == 2))
    last = max(index for index, event in enumerate(happened) if isinstance(event, events.Played))
    feed = feed_for(record)
    feed.jump(happened[:last])
    feed.publish(happened[last], Moment.COUNT)
    assert feed.remark is None and "Make way" not in str(feed.story)
    feed.advance(None)
    assert feed.story[-1][1] == 'Sultan: "Make way!"' and feed.remark


def test_a_person_with_a_characters_name_is_told_apart():
    assert seat_names(take_seats([PERSON, "cast:kiki"], [Seat("Kiki")]), [0]) == ["Kiki", "Kiki 2"]


@pytest.mark.parametrize("remarks", [True, False])
async def test_a_seat_shows_a_face_a_level_and_a_remark(remarks):
    async with running(SITUATIONS["cast_table"].record(), remarks=remarks, ascii_only=True) as pilot:
        shown = text(pilot.app)
        assert "=o.o=" in shown and "normal" in shown
        assert ('"' in shown) == remarks


async def test_without_colour_a_large_seat_has_a_face(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(SITUATIONS["cast_table"].record(), size=LARGE) as pilot:
        assert "=o.o=" in text(pilot.app)


async def test_an_outside_bots_face_is_only_text_and_five_cells():
    async with running(stacked(["5 5 6 6", "7 7 8 8"])) as pilot:
        feed = pilot.app.screen.table.feed
        feed.supplied_faces[1] = "\x1b[/]李雷"
        feed.hand_to(0)
        await pilot.pause()
        assert "[/]李" in text(pilot.app) and "雷" not in text(pilot.app)


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_seat_by_seat_introduces_a_character_and_offers_none_twice(size):
    async with running(place="seats", seats=(PERSON, *TRIO), size=size) as pilot:
        await press(pilot, *["down"] * 4, "right")
        await pilot.pause()
        assert pilot.app.screen.preferences.settings.seats == (PERSON, "cast:ziggy", *TRIO[1:])
        shown = text(pilot.app)
        assert all(words in shown for words in ("Seat 2", "Ziggy the raccoon · hard", "Slams down a 99"))


async def test_seat_by_seat_shows_what_a_plug_in_brought(monkeypatch):
    monkeypatch.setattr(seats_screen, "introduce", lambda spec: Introduction("[b]x", "Counts [/] cards."))
    async with running(place="seats", seats=(PERSON, "mine")) as pilot:
        await press(pilot, *["down"] * 4)
        await until(lambda: "Counts [/] cards." in text(pilot.app))
        assert "[b]x mine" in text(pilot.app)


@pytest.mark.parametrize("remarks", [True, False])
def test_line_mode_introduces_the_cast_and_quotes_it(command, remarks):
    save_settings({"remarks": remarks})
    out = command("play", "--seed", 1, typed="1\n2\n3\n4\n" * 30).out
    assert "A cheeky frog" in out and CHARACTERS["cast:kiki"].habit in out
    assert (': "' in out) == remarks
