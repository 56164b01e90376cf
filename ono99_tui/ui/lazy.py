"""Importing a module only when it is first used, which keeps the first frame early."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec


def modules_on_first_use(package: str) -> Callable[[str], object]:
    """For a package's `__getattr__`."""

    def module(name: str) -> object:
        if not find_spec(f"{package}.{name}"):
            raise AttributeError(name)
        return import_module(f"{package}.{name}")

    return module
