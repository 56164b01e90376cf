"""Tells a past game in line mode."""

from ono99_tui.engine.events import Played
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import comparison, lesson_in, mistakes_by_move
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _
from ono99_tui.line_mode import reports
from ono99_tui.line_mode.app import LineMode
from ono99_tui.text.narrator import Narrator


async def replay(lines: LineMode, record: Record, step: int = 0) -> None:
    """Tell the game from this step on in line mode, and point out each mistake after its play."""
    console = lines.console
    narrator, scene = Narrator(record.seats, record.own_seats), Scene.empty(record.rules, len(record.seats))
    timeline, mistakes = Timeline(record), mistakes_by_move(record)
    scene = scene.after_all(timeline.events(0, step - 1, face_up=()))
    if step:
        console.say(_("Step {number} of {count}").format(number=step, count=timeline.last_step) + ".")
    for event in timeline.events(step, timeline.last_step, face_up=()):
        console.say(*reports.tell(narrator, event, scene))
        if isinstance(event, Played) and (mistake := mistakes.get(scene.move)):
            console.say(f"{_('A mistake.')} {comparison(mistake)} {lesson_in(mistake)}".rstrip())
        scene = scene.after(event)
