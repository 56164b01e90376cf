"""A finished game, as the page shows it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ono99_tui.engine.record import Record
from ono99_tui.features.friends.net.phone.shapes import Shape, likeness
from ono99_tui.frontend.series import series_words
from ono99_tui.table.scene import Scene
from ono99_tui.text.narrator import Narrator


def result_shape(
    game: str, record: Record, own_seats: Sequence[int], series_wins: Counter[int], faces: Mapping[int, str]
) -> Shape:
    """It stands by itself, so that someone who missed the end still learns how the last round went."""
    scene, narrator = Scene.at_the_end_of(record), Narrator(record.seats, own_seats)
    return {
        "is": "result",
        "game": game,
        "cheers": narrator.cheers(scene),
        "headline": narrator.headline(scene),
        "place": narrator.place(scene),
        "last_round": narrator.about_last_round(narrator.verdict(scene), scene),
        "series": series_words(series_wins, narrator),
        "standings": [
            {
                "name": narrator.names[seat],
                "you": seat in own_seats,
                "words": narrator.standing(scene, seat),
                **likeness(record.seats[seat].bot, seat, faces.get(seat, "")),
            }
            for seat in scene.standings
        ],
    }
