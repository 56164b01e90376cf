"""What has changed from one lobby to the next, in sentences. Every front end says these."""

from collections.abc import Iterator

from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence
from ono99_tui.features.friends.words import (
    REACTIONS,
    attendee_name,
    clock_words,
    hold_up,
    out_of_reach,
    played_for_you,
)
from ono99_tui.text import _, translate


def comings_and_goings(before: Lobby, now: Lobby) -> list[str]:
    if before.connected != now.connected:  # a host that has restarted numbers its guests anew
        return [_("You are back at the table.") if now.connected else out_of_reach(now)]
    if now.paused:  # everyone is away, since the table is closing
        return []
    was, present = {each.id: each for each in before.attendees}, {each.id for each in now.attendees}
    taken_over = {each.seat for each in now.attendees if before.playing and now.playing} - {None}
    gone = [
        each
        for each in before.attendees
        if each.id not in present and each.id != now.you and each.seat not in taken_over
    ]
    news = [_("{name} has left.").format(name=attendee_name(each, before)) for each in gone]
    for each in now.attendees:
        if each.id != now.you:
            earlier = was.get(each.id)
            details = {
                "name": attendee_name(each, now),
                "earlier": earlier and attendee_name(earlier, before),
            }
            given_a_seat = earlier and earlier.seat is None and each.seat in taken_over
            changes = [_("{name} is back.")] if given_a_seat else _changes(earlier, each)
            news += [words.format(**details) for words in changes]
    return news


def _changes(earlier: Attendee | None, now: Attendee) -> Iterator[str]:
    if earlier is None:
        yield (
            _("{name} has come to watch.")
            if now.watches and not now.waits_for_seat
            else _("{name} has joined.")
        )
        return
    if earlier.name != now.name:
        yield _("{earlier} is now called {name}.")
    if earlier.presence is not now.presence:
        yield {
            Presence.HERE: _("{name} is back."),
            Presence.AWAY: _("{name} is away."),
            Presence.COVERED: _("A bot plays for {name} for now."),
        }[now.presence]
    if now.wants_again and not earlier.wants_again:
        yield _("{name} wants another game.")


def about_you(before: Lobby | None, now: Lobby) -> list[str]:
    """With no `before`, it is what someone must know who has just come."""
    me, earlier, news = now.me, before and before.me, []
    if me.waits_for_seat and not (earlier and earlier.waits_for_seat):
        news.append(_("The table is full. You watch for now, and get the first seat that is free."))
    elif earlier and earlier.waits_for_seat and not me.watches:
        news.append(_("There is a seat for you in the next game."))
    elif now.may_sit and before and not before.may_sit:
        news.append(_("A seat is free. You can take it for the next game."))
    elif before and before.may_sit and not me.watches and earlier and earlier.seat == me.seat:
        news.append(_("There is a seat for you in the next game."))
    if earlier and earlier.name != me.name and earlier.seat == me.seat:
        seated = now.playing and me.seat is not None
        words = _("From the next game you are called {name}.") if seated else _("You are now called {name}.")
        news.append(words.format(name=attendee_name(me, now)))
    if now.clock != (before.clock if before else 0):
        words = _("The turn clock is on: {clock}.") if now.clock else _("The turn clock is off.")
        news.append(words.format(clock=clock_words(now.clock)))
    return news


def fresh_reactions(before: Lobby, now: Lobby) -> list[tuple[Attendee, str]]:
    """Who has just reacted, and what they said."""
    heard = {(each.id, each.reaction) for each in before.attendees}
    return [
        (each, words)
        for each in now.attendees
        if (words := reaction_of(each)) and (each.id, each.reaction) not in heard
    ]


def reaction_of(attendee: Attendee) -> str:
    return translate(REACTIONS.get(attendee.reaction.kind, "")) if attendee.reaction else ""


def spoken(before: Lobby | None, now: Lobby) -> list[str]:
    """All of it but the reactions, for whoever listens and cannot glance at the table."""
    news = [*(comings_and_goings(before, now) if before else ()), *about_you(before, now)]
    if now.played_for_you and now.played_for_you != (before and before.played_for_you):
        news.append(played_for_you(now.played_for_you))
    if (clock := now.countdown) and not (
        before and before.countdown and before.countdown.seconds >= clock.seconds
    ):
        if clock.seat == now.me.seat:
            news.append(_("You have {count} seconds left.").format(count=clock.seconds))
        else:
            news += [
                hold_up(now, clock.seat, attendee_name(each, now))
                for each in now.attendees
                if each.seat == clock.seat
            ]
    return news
