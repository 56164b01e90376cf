"""Every lobby calls people and bots what the table will."""

from unittest.mock import Mock

from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence, Reason, RoomError
from ono99_tui.features.friends.words import attendee_name, bot_names, describe_error, describe_for_command


def test_someone_without_a_name_is_called_after_the_seat_that_they_will_get():
    people = [("", True), ("Kiki", False), ("", True), ("", False)]
    attendees = tuple(
        Attendee(id, name, Presence.HERE, watch, None) for id, (name, watch) in enumerate(people)
    )
    lobby = Lobby(attendees, 0, STANDARD, ("cast:kiki", "normal"), hints=True, playing=False)
    assert [attendee_name(each, lobby) for each in attendees] == ["The host", "Kiki", "Guest 2", "Player 2"]
    assert bot_names(lobby) == ["Kiki 2", "Normal 1"]


def test_only_the_command_line_is_told_of_options():
    assert not any("--" in describe_error(RoomError(why)) for why in Reason)
    assert "--port" in describe_for_command(RoomError(Reason.PORT_IN_USE, 9999))


def test_only_a_mac_is_told_of_the_local_network_permission(monkeypatch):
    for system in ("darwin", "linux", "win32"):
        monkeypatch.setattr("ono99_tui.features.friends.words.sys", Mock(platform=system))
        said = describe_for_command(RoomError(Reason.UNREACHABLE, "pc:9999"))
        assert ("firewall" in said, "Local Network" in said) == (True, system == "darwin")
