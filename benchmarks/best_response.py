"""How far the expert can be exploited. First: python -m training --best-response --out FILE

Then: python benchmarks/best_response.py FILE
"""

import os
import sys
from pathlib import Path

from strength import measure

from ono99_ai.expert import Expert
from ono99_ai.expert.net import DUEL, load_nets


class Challenger(Expert):
    """The arena makes bots from a name alone, so the environment says where its net is."""

    def __init__(self, rng):
        self._nets = {DUEL: load_nets(Path(os.environ["CHALLENGER_FILE"]))["response"]}


if __name__ == "__main__":
    os.environ["CHALLENGER_FILE"] = sys.argv[1]
    measure(f"{__file__}:Challenger", "expert", 2, "standard", label="best response")
