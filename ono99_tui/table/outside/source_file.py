"""Importing a bot from `file.py:Class`. It changes how this whole process imports, so only `worker` may."""

import builtins
import importlib.util
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ono99_tui.table.bots import BotClass, BotError

_FOLDER = "_ono99_bot"
"""The bot's folder as a package, for the files that cannot be imported by their own names."""


def load_file(file: str, class_name: str) -> BotClass:
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise BotError(f"there is no file {file}")
    bot_class: BotClass | None = getattr(_import(path), class_name, None)
    if bot_class is None:
        raise BotError(f"{file} has no class {class_name}")
    return bot_class


def distrust_fresh_bytecode() -> None:
    """Python knows a file by its size and its whole second, so it can miss the next quick edit."""
    plain_stats = SourceFileLoader.path_stats

    def settled_stats(loader: SourceFileLoader, path: str) -> Mapping[str, Any]:
        stats = plain_stats(loader, path)
        if stats["mtime"] > time.time() - 2:
            raise OSError  # which makes the loader neither read nor write bytecode
        return stats

    SourceFileLoader.path_stats = settled_stats  # type: ignore[assignment, method-assign]


def _import(path: Path) -> ModuleType:
    """The files beside it, and the package that it is part of, come before any installed copy."""
    root = path.parent
    while (root / "__init__.py").is_file() and _is_free(root.name):
        root = root.parent
    # Or a `numbers.py` beside the bot would break numpy.
    _pin(sys.stdlib_module_names, list(sys.path))
    sys.path[:0] = dict.fromkeys([str(path.parent), str(root)])
    if root != path.parent and "." not in path.stem:
        parts = path.relative_to(root).with_suffix("").parts
        _pin(parts[:1], [str(root)])
        return importlib.import_module(".".join(parts).removesuffix(".__init__"))

    folder = ModuleSpec(_FOLDER, None)
    folder.submodule_search_locations = [str(path.parent)]
    sys.modules[_FOLDER] = importlib.util.module_from_spec(folder)
    _prefer_namesakes(path)
    # Under its own name if it can be, so that a sibling or a pickle finds this very module.
    name = path.stem if _is_free(path.stem) else f"{_FOLDER}.{path.stem.replace('.', '_')}"
    found = importlib.util.spec_from_file_location(name, path)
    assert found and found.loader  # always so for a .py file
    sys.modules[name] = module = importlib.util.module_from_spec(found)
    found.loader.exec_module(module)
    return module


def _is_free(name: str) -> bool:
    return bool(name) and "." not in name and name not in sys.modules and name not in sys.stdlib_module_names


def _pin(names: Collection[str], folders: list[str]) -> None:
    """Find these top-level modules in these folders, whatever comes first in `sys.path`."""

    class Finder:
        def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
            return PathFinder.find_spec(name, folders) if name in names else None

    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder())


def _prefer_namesakes(path: Path) -> None:
    """To the bot's own files, `import statistics` means the `statistics.py` beside them."""
    folder = path.parent
    modules = {file.stem for file in folder.glob("*.py")}
    modules |= {file.parent.name for file in folder.glob("*/__init__.py")}
    # Every bot needs the real `random`, and a `random.py` is most likely the bot next door.
    namesakes = (modules & sys.stdlib_module_names) - {"random", path.stem}
    if namesakes:
        own = {entry.stem for entry in folder.iterdir()} - sys.stdlib_module_names
        _redirect(namesakes, importers=own | {_FOLDER})


def _redirect(namesakes: Collection[str], importers: Collection[str]) -> None:
    plain_import = builtins.__import__

    def own_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        wanted, importer = name.partition(".")[0], str((globals or {}).get("__name__"))
        own = importer.partition(".")[0] in importers and importer != f"{_FOLDER}.{wanted}"
        if own and level == 0 and wanted in namesakes:
            globals, level = {"__package__": _FOLDER}, 1
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = own_import
