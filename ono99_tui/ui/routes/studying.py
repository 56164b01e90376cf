"""From the list of lessons, through one position after another, and back."""

from ono99_tui.front.lessons import Chapter, Run, chapters, start_run
from ono99_tui.storage.lesson_scores import scores_of
from ono99_tui.ui.screens.lessons import ExerciseScreen, LessonsDialog
from ono99_tui.ui.stage import Stage


def list_lessons(stage: Stage, name: str) -> None:
    stage.open_menu()
    stage.push_screen(LessonsDialog(name, chapters(stage.notices.opened(scores_of(name)) or {})))


async def study(stage: Stage, name: str, chapter: Chapter) -> None:
    practise(stage, await start_run(name, chapter, stage.club, stage.notices))


def practise(stage: Stage, run: Run) -> None:
    if exercise := run.exercise:
        link = stage.club.retry(exercise.record, exercise.view)
        stage.show(ExerciseScreen(link, run, stage.preferences, stage.notices))
    else:
        list_lessons(stage, run.name)
