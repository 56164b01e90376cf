"""Every lobby calls people and bots what the table will."""

from ono99_tui.engine.rules import STANDARD
from ono99_tui.table.lobby import Attendee, Lobby, Presence, ShutOut, Why
from ono99_tui.text.lobby import attendee_name, bot_names, why_shut_out, why_the_command_failed


def test_someone_without_a_name_is_called_after_the_seat_that_they_will_get():
    people = [("", True), ("Kiki", False), ("", True), ("", False)]
    attendees = tuple(
        Attendee(id, name, Presence.HERE, watch, None) for id, (name, watch) in enumerate(people)
    )
    lobby = Lobby(attendees, 0, STANDARD, ("cast:kiki", "normal"), hints=True, playing=False)
    assert [attendee_name(each, lobby) for each in attendees] == ["The host", "Kiki", "Guest 2", "Player 2"]
    assert bot_names(lobby) == ["Kiki 2", "Normal 1"]


def test_only_the_command_line_is_told_of_options():
    assert not any("--" in why_shut_out(ShutOut(why)) for why in Why)
    assert "--port" in why_the_command_failed(ShutOut(Why.PORT_IN_USE, 9999))
