"""A record from start to end, in lines, with its mistakes marked."""

from ono99_tui.engine.events import Played
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.debrief import comparison, lesson_in
from ono99_tui.features.coach.review import mistakes_by_move
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.plain import reports
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.table.scene import Scene
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator


async def replay(lines: LineMode, record: Record) -> None:
    console = lines.console
    narrator, scene = Narrator(record.seats, record.own_seats), Scene.empty(record.rules, len(record.seats))
    timeline, mistakes = Timeline(record), mistakes_by_move(record)
    for event in timeline.events(0, timeline.last_step, face_up=()):
        console.say(*reports.tell(narrator, event, scene))
        if isinstance(event, Played) and (mistake := mistakes.get(scene.move)):
            console.say(f"{_('A mistake.')} {comparison(mistake)} {lesson_in(mistake)}".rstrip())
        scene = scene.after(event)
