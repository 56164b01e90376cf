"""Measures the bytes that SSH has to carry for one lap of four seats, at normal speed in true colour."""

from harness import GAME, Program

BUDGETS = {(80, 24): 80, (160, 48): 200}


def lap_bytes(size):
    with Program([*GAME, "play", "--seed", "7", "--players", "4"], size=size, COLORTERM="truecolor") as game:
        game.seconds_until("Your turn")
        game.until_quiet(1)
        before = game.bytes_written
        game.press("1")
        game.seconds_until("Your turn", gone=True)
        game.seconds_until("Your turn")
        game.until_quiet(1)
        return game.bytes_written - before


if __name__ == "__main__":
    for (width, height), budget in BUDGETS.items():
        kilobytes = lap_bytes((width, height)) / 1000
        print(f"one lap, {width}×{height}: {kilobytes:.1f} kB  (at most {budget} kB)", flush=True)
