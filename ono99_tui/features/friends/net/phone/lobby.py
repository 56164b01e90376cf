"""Who is at the table, as the page shows them."""

from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.friends.announcements import about_you, fresh_reactions, reaction_of, spoken
from ono99_tui.features.friends.lobby import Lobby, Presence
from ono99_tui.features.friends.net.phone.shapes import Shape, face_shape, guide_shape, likeness
from ono99_tui.features.friends.words import (
    absence,
    attendee_name,
    bot_names,
    clock_words,
    hold_up,
    out_of_reach,
    played_for_you,
    role,
    who_wants_again,
)
from ono99_tui.text import _
from ono99_tui.text.tables import describe_rules
from ono99_tui.text.twists import twist_words


def lobby_shape(lobby: Lobby, before: Lobby | None) -> Shape:
    people = [
        {
            "name": attendee_name(each, lobby),
            "note": role(each, lobby),
            "you": each.id == lobby.you,
            "absent": each.presence is not Presence.HERE,
            **likeness(None, lobby.seat_of(each), each.face),
        }
        for each in lobby.attendees
    ]
    bots = [
        {"name": name, "note": _("bot"), **likeness(bot)}
        for bot, name in zip(lobby.bots, bot_names(lobby), strict=True)
    ]
    seated = {each.seat: each for each in lobby.attendees if each.seat is not None and lobby.playing}
    fresh = fresh_reactions(before, lobby) if before else []
    played = lobby.played_for_you if lobby.played_for_you != (before and before.played_for_you) else None
    return {
        "is": "lobby",
        "table": lobby.playing or lobby.me.seat is not None,
        "title": _("You are in!"),
        "waiting": _("Waiting for the host to start…"),
        "rules": f"{_('Rules')}: {describe_rules(lobby.rules)}, {clock_words(lobby.clock)}",
        "twist": twist_words(lobby.rules.twist) if lobby.rules.twist else "",
        "people": people + bots,
        "name": lobby.me.name,
        "absent": [absence(lobby.presence_at(seat)) for seat in range(MAX_PLAYERS)],
        "faces": {seat: face_shape(face) for seat, face in lobby.faces.items()},
        "holdups": {seat: hold_up(lobby, seat, attendee_name(each, lobby)) for seat, each in seated.items()},
        "countdown": lobby.countdown and lobby.countdown._asdict(),
        "may_sit": lobby.may_sit,
        "face": lobby.me.face,
        "covered": lobby.bot_plays_for_you,
        "paused": out_of_reach(lobby) if lobby.paused else "",
        "later": _later(lobby),
        "keen": who_wants_again(lobby),
        "asked_again": lobby.me.wants_again,
        "told": spoken(before, lobby),
        "notice": " ".join([*about_you(before, lobby), *([played_for_you(played)] if played else [])]),
        "reactions": {seat: reaction_of(each) for seat, each in seated.items()},
        "reacted": [
            {"seated": each.seat in seated, "words": f"{attendee_name(each, lobby)}: {words}"}
            for each, words in fresh
        ],
        "reacting": bool(lobby.me.reaction),
        "guide": None
        if lobby.playing
        else guide_shape(lobby.rules, lobby.table_size),  # a game brings its own
    }


def _later(lobby: Lobby) -> str:
    if lobby.me.waits_for_seat:
        return _("The table is full. You watch for now, and get the first seat that is free.")
    return "" if lobby.me.watches else _("You play in the next game.")
