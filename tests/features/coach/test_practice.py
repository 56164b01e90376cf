"""The lessons, on the full screen and in lines."""

from random import Random
from unittest.mock import AsyncMock, Mock

from ono99_ai.simple import Easy
from ono99_tui.features.coach.hints import Lesson
from ono99_tui.features.coach.lines import tell_review
from ono99_tui.features.coach.practice import chapters, positions, start_drill
from ono99_tui.features.coach.review import review
from ono99_tui.features.coach.scores import scores_of
from tests.hosting import database, local_games, new_session, person, store
from tests.positions import fresh, played
from tests.tui.driving import asked, click, press, running, text, until

FIRST = next(iter(Lesson))


def keys_for(position, *, right=True):
    hand = position.record.game().hands[0]
    return str(next(slot for slot, card in enumerate(hand) if (card in position.answers) == right) + 1)


async def test_a_lesson_counts_first_tries_for_each_person(home):
    first, *others = positions(FIRST)
    async with running(place="lessons", names=("Ann",)) as pilot:
        await press(pilot, "enter", keys_for(first, right=False))
        assert "Try again" in text(pilot.app) and "BEST" not in text(pilot.app)
        await press(pilot, "h")
        assert "BEST" in text(pilot.app)
        for position in (first, *others):
            assert asked(pilot.app).hand == position.record.game().hands[0]
            await press(pilot, keys_for(position))
            assert "Right!" in text(pilot.app)
            await press(pilot, "enter")
        assert f"{len(others)} of {len(others) + 1} right at the first try. Well done!" in text(pilot.app)
        await click(pilot, "Lessons")
        assert "●" * len(others) + "○ passed" in text(pilot.app)
    assert (scores_of(database(), person("ANN").id), scores_of(database(), person("Ben").id)) == (
        {FIRST: len(others)},
        {},
    )
    assert local_games().finished() == [] and not list(home.glob("saves/*.json"))


def test_and_so_it_does_in_lines(command):
    typed = "1\n" + "".join(f"{keys_for(position)}\n\n" for position in positions(FIRST)) + "no\n"
    out = command("lessons", "--name", "Ann", typed=typed).out
    assert out.count("Right!") == len(positions(FIRST)) == scores_of(database(), person("ann").id)[FIRST]


async def test_the_mixed_run_brings_back_only_your_own_mistakes():
    store(played(fresh(2, 8, names=["Ann"]), choose=Easy(Random(3)).choose))

    async def own_mistakes(name):
        run = await start_drill(person(name), chapters({})[-1], new_session())
        return sum(exercise.own for exercise in run._exercises), len(run._exercises)

    assert (await own_mistakes("ann"), await own_mistakes("Ben")) == ((3, 10), (0, 10))


async def test_the_cursor_stays_on_a_lesson_that_is_left():
    async with running(place="lessons") as pilot:
        await press(pilot, "down", "down")
        chosen = pilot.app.focused.id
        await press(pilot, "enter")
        await until(lambda: asked(pilot.app))
        await press(pilot, "escape")
        await until(lambda: "Lessons" in text(pilot.app) and pilot.app.focused)
        assert pilot.app.focused.id == chosen


async def test_the_review_in_lines_says_what_its_numbers_are():
    record = played(fresh(2, 1), choose=lambda view: (view.safe or view.legal)[0])
    count, said = len(review(record, 0).mistakes), []
    console = Mock(say=lambda *lines: said.extend(lines), ask=AsyncMock(return_value="no"))
    await tell_review(Mock(console=console), record)
    assert count > 5 and f"You made {count} mistakes. These are the 5 that cost most:" in said
