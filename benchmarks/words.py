"""Counts the words that line mode prints for each card played in default games, including all its output."""

import argparse
import contextlib
import io
import os
import sys
import tempfile
from unittest import mock

from ono99_tui.main import main
from ono99_tui.storage.files import history_folder
from ono99_tui.storage.record_file import read_record

BUDGET = 12


class Listener(io.RawIOBase):
    """Stands in for standard input. It plays the first safe card, and answers no to every question."""

    def __init__(self, heard, first):
        self._heard, self._first, self._at = heard, list(first), 0

    def readable(self):
        return True

    def readline(self, _size=-1):
        if self._first:
            return self._first.pop()
        said, self._at = self._heard.getvalue()[self._at :], self._heard.tell()
        if "Your turn" not in said:
            return b"no\n"
        cards = said.split("Key ")[-4:]
        key = next((key for key, card in enumerate(cards, 1) if "busts" not in card), 1)
        return f"{key}\n".encode()


def measure(deal, *, long=False):
    """Play one game in a fresh home, and return the numbers of words printed and cards played.

    If the player loses, only the cards up to their own last one count.
    """
    heard = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, ONO99_HOME=home),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(Listener(heard, [b"long\n"] * long), "utf-8")),
        contextlib.redirect_stdout(heard),
    ):
        main(["play", "--plain", "--lang", "en", "--seed", str(deal)])
        record = read_record(next(history_folder().glob("*.json")))
    last_own = max(at for at, play in enumerate(record.plays, 1) if play.seat == 0)
    cards = len(record.plays) if record.progress.winner == 0 else last_own
    return len(heard.getvalue().split()), cards


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    games = parser.parse_args().games
    for wording in ("short", "long"):
        results = [measure(deal, long=wording == "long") for deal in range(1, games + 1)]
        words, cards = map(sum, zip(*results, strict=True))
        worst = max(each / count for each, count in results)
        print(
            f"{wording}: {words / cards:.1f} words a card (worst game {worst:.1f}), {words // games} a game"
        )
    print(f"The short wording may take {BUDGET}.")
