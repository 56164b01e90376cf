"""Imports a bot from `file.py:Class`. It changes `sys.path`, so only the bot's own process may use it."""

import builtins
import importlib.util
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ono99_tui.table.bots import BotClass, BotError

_FOLDER = "_ono99_bot"
"""The bot's folder as a package, for files whose own names are taken, such as `statistics.py`."""


def load_file(file: str, class_name: str) -> BotClass:
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise BotError(f"there is no file {file}")
    bot_class: BotClass | None = getattr(_import(path), class_name, None)
    if bot_class is None:
        raise BotError(f"{file} has no class {class_name}")
    return bot_class


def _import(path: Path) -> ModuleType:
    """The files beside it, and the package that it is part of, come before any installed copy."""
    root = path.parent
    while (root / "__init__.py").is_file() and _is_free(root.name) and "." not in path.stem:
        root = root.parent
    if root != path.parent:
        parts = path.relative_to(root).with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        finder = _Finder(parts[0], root / parts[0] / "__init__.py", siblings=set())
    else:
        sys.modules[_FOLDER] = ModuleType(_FOLDER)
        sys.modules[_FOLDER].__path__ = [str(root)]
        # Under its own name if that is free, so that a sibling or a pickle finds this same module.
        name = path.stem if _is_free(path.stem) else f"{_FOLDER}.{path.stem.replace('.', '_')}"
        finder = _Finder(name, path, siblings={entry.stem for entry in root.iterdir()})
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    sys.path[:0] = [str(path.parent), str(root)]
    return importlib.import_module(name)


def _is_free(name: str) -> bool:
    return bool(name) and "." not in name and name not in sys.modules and name not in sys.stdlib_module_names


class _Finder:
    """Finds the bot's module or package in the given file, and standard modules where they were before."""

    def __init__(self, name: str, file: Path, siblings: set[str]) -> None:
        self._name, self._file, self._usual_path = name, file, list(sys.path)
        # Most bots shadow no standard module, and can use Python's own loader.
        self._own = {_FOLDER, *siblings} if any(map(_is_shadowed, siblings)) else set()

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name in sys.stdlib_module_names:  # or a `numbers.py` beside the bot would break numpy
            return PathFinder.find_spec(name, self._usual_path)
        if name == self._name:
            spec = importlib.util.spec_from_file_location(name, self._file)
        else:
            spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader) and name.partition(".")[0] in self._own:
            spec.loader = _OwnFileLoader(name, spec.loader.path)
        return spec


class _OwnFileLoader(SourceFileLoader):
    """In a file that this loads, `import statistics` means the `statistics.py` beside the bot."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        super().exec_module(module)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level == 0 and _is_shadowed(top) and self.name != f"{_FOLDER}.{top}":
            globals, level = {"__package__": _FOLDER}, 1
        return builtins.__import__(name, globals, locals, fromlist, level)


def _is_shadowed(name: str) -> bool:
    """Whether a sibling has this standard name. Every bot needs the real `random`, so that never counts."""
    if name == "random" or name not in sys.stdlib_module_names:
        return False
    spec = importlib.util.find_spec(f"{_FOLDER}.{name}")
    return bool(spec and spec.origin)  # a folder with no `__init__.py` has no origin
