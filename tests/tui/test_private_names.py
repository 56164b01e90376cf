"""Only ono99_tui/tui/compat may use a private name of Textual or Rich, since any release may change one."""

import ast
import importlib
import inspect
import re
from functools import cache
from pathlib import Path

import pytest
import rich
import textual

import ono99_tui

LIBRARIES = ("textual", "rich")
SOURCE = Path(ono99_tui.__file__).parent
NAMED_TUPLE = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE


def is_theirs(module):
    return module.partition(".")[0] in LIBRARIES


def is_self(node):
    return ast.unparse(node) in ("self", "cls", "super()")


@cache
def parsed(file):
    return ast.parse(Path(file).read_bytes())


def classes_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]


def members(definition):
    """The private names that a class defines in its body, or reaches through `self`."""
    names = set()
    for statement in definition.body:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                names.add(name)
            case ast.Assign(targets):
                names.update(
                    each.id for target in targets for each in ast.walk(target) if hasattr(each, "id")
                )
    attributes = (node for node in ast.walk(definition) if isinstance(node, ast.Attribute))
    return set(filter(is_private, names | {node.attr for node in attributes if is_self(node.value)}))


@cache
def members_of(kind):
    definitions = classes_in(parsed(inspect.getfile(kind)))
    return {name for each in definitions if each.name == kind.__name__ for name in members(each)}


@cache
def every_member():
    """Of any class in the two libraries. Parsing all their files would take seconds."""
    files = [file for library in (textual, rich) for file in Path(library.__file__).parent.rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    return set(filter(is_private, re.findall(r"(?:\.|def )(_\w+)", source)))


def private_imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if is_theirs(name) and any(map(is_private, name.split("."))):
                    yield name


def private_attributes(tree):
    """Those of an object other than `self`. Its type is not known here, so the name alone decides."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(owner, name) if not is_self(owner) and ast.unparse(node) != "os._exit":
                pass
            case ast.Call(ast.Name("getattr" | "setattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                pass
            case _:
                continue
        if name in every_member():
            yield name


def private_members(module):
    """Those that a class uses or overrides, though a base class of Textual's or Rich's has them."""
    for kind in vars(module).values():
        if inspect.isclass(kind) and kind.__module__ == module.__name__:
            theirs = {
                name for base in kind.__mro__ if is_theirs(base.__module__) for name in members_of(base)
            }
            for base in kind.__mro__ if theirs else ():
                is_our_base = base.__module__.startswith("ono99_tui.") and ".compat." not in base.__module__
                if base is kind or is_our_base:  # a mixin of ours meets Textual's names only here
                    yield from members_of(base) & theirs


def private_names(module):
    tree = parsed(module.__file__)
    return {*private_imports(tree), *private_attributes(tree), *private_members(module)}


def test_only_compat_uses_private_names():
    found = {}
    for file in SOURCE.rglob("*.py"):
        parts = file.relative_to(SOURCE.parent).with_suffix("").parts
        if "compat" not in parts and file.name != "__main__.py":
            module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
            if names := private_names(module):
                found[module.__name__] = names
    assert found == {}


EXAMPLES = {
    "textual._compositor": "import textual._compositor",
    "rich._loop.loop_last": "from rich._loop import loop_last",
    "textual.keys._character_to_key": "from textual.keys import _character_to_key",
    "_batch_count": "def busy(widget): return widget.app._batch_count",
    "_driver": "def driver(app): return getattr(app, '_driver')",
    "_display": "from textual.app import App\nclass Mine(App):\n    def _display(self): pass",
    "_exit": "from textual.app import App\nclass Mine(App):\n    def go(self): self._exit = self._mine = 1",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_kind_of_use_is_found(name, tmp_path, monkeypatch):
    module = f"example_{list(EXAMPLES).index(name)}"
    (tmp_path / f"{module}.py").write_text(EXAMPLES[name])
    monkeypatch.syspath_prepend(tmp_path)
    assert private_names(importlib.import_module(module)) == {name}
