"""Textual answers a bad value in one of its own environment variables with a traceback."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def bad_variable() -> str | None:
    """The first that Textual could not use. An empty one is unset, so call this before importing Textual."""
    trials: dict[str, Callable[[str], object]] = {
        "TEXTUAL_COLOR_SYSTEM": ["auto", "standard", "256", "truecolor", "windows"].index,
        "TEXTUAL_DRIVER": _import_driver,
        "TEXTUAL_LOG": lambda path: Path(path).open("a").close(),
    }
    for name, trial in trials.items():
        try:
            if value := os.environ.get(name):
                trial(value)
            else:
                os.environ.pop(name, None)
        except (ValueError, TypeError, ImportError, AttributeError, OSError):
            return name
    return None


def _import_driver(name: str) -> object:
    module, _colon, driver = name.partition(":")
    return getattr(import_module(module), driver)
