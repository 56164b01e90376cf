"""Every screen, as a picture. `python run.py test --snapshot-update` accepts new ones."""

import pytest

from tests.ui.driving import LARGE, MEDIUM, SMALL
from tests.ui.scenes import SCENES

TABLE_STATES = [name for name, scene in SCENES.items() if scene.record]


@pytest.fixture
def looks_right(snap_compare):
    def compare(name, size=SMALL, **settings):
        scene = SCENES[name]
        return snap_compare(scene.app(**settings), terminal_size=size, run_before=scene.reach)

    return compare


@pytest.mark.parametrize("name", SCENES)
def test_small(looks_right, name):
    assert looks_right(name)


@pytest.mark.parametrize("name", ["menu", "help", "table_2", "table_5", "table_8"])
def test_medium(looks_right, name):
    assert looks_right(name, MEDIUM)


@pytest.mark.parametrize("name", ["menu", "replay", *TABLE_STATES])
def test_large(looks_right, name):
    assert looks_right(name, LARGE)


def test_too_small(looks_right):
    assert looks_right("menu", (60, 16))
