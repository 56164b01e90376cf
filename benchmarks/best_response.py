"""Measures how far the expert can be exploited by a net that was trained to beat it.

First train that net with `python -m training --best-response --out FILE`. Then run `python
benchmarks/best_response.py FILE`.
"""

import os
import sys
from pathlib import Path

from strength import measure

from ono99_ai.expert import Expert
from ono99_ai.expert.net import load_net


class Challenger(Expert):
    """A `Challenger` plays as the expert does, but with the best-response net.

    The arena makes bots from a name alone, so an environment variable says where the net is.
    """

    def net(self, name):
        return load_net("response", Path(os.environ["CHALLENGER_FILE"]))


if __name__ == "__main__":
    os.environ["CHALLENGER_FILE"] = sys.argv[1]
    measure(f"{__file__}:Challenger", "expert", 2, "standard", label="best response")
