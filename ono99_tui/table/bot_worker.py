"""The far end of a `BotProcess`: it loads one bot and answers for it."""

import json
import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from ono99_tui.table.bots import BotError, check_answer, describe, load, rng_for


def _read_requests(source: BinaryIO, requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)  # the game has gone: end now, even if the bot is stuck in a loop


def main() -> None:
    # Keep the pipes for the protocol, and leave the bot nothing to read or print on.
    source, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, sys.stdin.fileno())
    os.dup2(nowhere, sys.stdout.fileno())
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_read_requests, args=(source, requests), daemon=True).start()

    def reply(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        spec, seed, seat = requests.get()
        bot = load(spec)(rng_for(seed, seat))
        reply(answer=None)
        while True:
            view = requests.get()
            reply(answer=check_answer(view, bot.choose(view)))
    except BotError as error:
        reply(error=str(error))
    except (Exception, SystemExit) as error:
        reply(error=f"it raised {describe(error)}")


if __name__ == "__main__":
    main()
