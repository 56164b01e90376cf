"""Runs the smallest useful Textual app, which the game's speed is measured against."""

from textual.app import App
from textual.widgets import Static


class Minimal(App):
    presses = 0

    def compose(self):
        yield Static("Ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Pressed {self.presses}")


if __name__ == "__main__":
    Minimal().run()
