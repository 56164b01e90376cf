from datetime import date, datetime

import pytest

from ono99_tui.text.dates import read_day


@pytest.fixture(autouse=True)
def boxing_day(time_machine):
    time_machine.move_to(datetime(2026, 12, 26, 12).astimezone())


@pytest.mark.parametrize(
    "typed",
    [
        "yesterday",
        "Gisteren",
        "25-12-2026",
        "12/25/2026",
        "2026/12/25",
        " 2026-12-25 ",
        "25 dec",
        "1 day ago",
    ],
)
def test_a_day_is_read_as_people_type_it(typed):
    assert read_day(typed) == date(2026, 12, 25)


def test_a_year_comes_before_its_month():
    assert (read_day("2026-1-5"), read_day("today")) == (date(2026, 1, 5), date(2026, 12, 26))


def test_a_date_that_could_be_two_days_names_both():
    with pytest.raises(ValueError, match="2026-03-04 or 2026-04-03"):
        read_day("03-04-2026")


@pytest.mark.parametrize(
    "typed", ["", "12", "tomorrow", "2026-02-30", "2026-13-01", "june", "soup", "1 " * 10_000], ids=len
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match="no later than 2026-12-26"):
        read_day(typed)


def test_a_day_that_is_still_to_come_is_not_offered(time_machine):
    time_machine.move_to(datetime(2026, 6, 1, 12).astimezone())
    assert read_day("05-11-2026") == date(2026, 5, 11)
