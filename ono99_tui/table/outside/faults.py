"""Describes what a bot did wrong. It does not trust the `repr`, `str` or `==` of a bot's objects."""

import re
import traceback
from collections.abc import Callable
from pathlib import Path

from ono99_tui.engine import Card, View
from ono99_tui.table.bots import BotError

BREAKPOINT = "it reached a breakpoint; to debug it in the arena, add --jobs 1"
_OURS = (str(Path(__file__).parent.parent), "<frozen ", "<string>")


def check_answer(view: View, answer: object) -> Card:
    """The legal card that a bot answered with. A card's code will do."""
    if type(answer) is Card and answer in view.legal:
        return answer
    kind = type(answer)
    if issubclass(kind, str) and (code := str.__str__(answer)) in view.legal:
        return Card(code)
    shown = str(answer) if kind is Card else _one_line(repr, answer)[:60]
    legal = ", ".join(view.legal)
    if issubclass(kind, str):
        raise BotError(f"it chose {shown}, which is not one of its legal cards ({legal})")
    article = "an" if kind.__name__.lower().startswith(tuple("aeiou")) else "a"
    thing = "None" if answer is None else f"{article} {kind.__name__}"
    raise BotError(f"it chose {shown}, but {thing} is not a card: return one of view.legal ({legal})")


def raised(error: BaseException, loading: bool = False) -> BotError:
    """Whatever a bot raised, with the part of the traceback that is its own."""
    if isinstance(error, BotError):
        return error
    if loading and isinstance(error, SyntaxError):
        return BotError(f"syntax error in {error.filename}, line {error.lineno}: {error.msg}")
    # Quitting raises BdbQuit, or SystemExit from Python 3.14 on.
    if any(frame.f_globals.get("__name__") == "bdb" for frame, _ in traceback.walk_tb(error.__traceback__)):
        return BotError("it left the debugger, which needs a keyboard; in the arena, add --jobs 1")
    what = f"{type(error).__name__}: {_one_line(str, error)}".removesuffix(": ")[:500]
    return BotError(f"{'loading ' if loading else ''}it raised {what}", _own_traceback(error))


def read_stack(dump: bytes) -> tuple[str, str]:
    """From what `faulthandler` printed: the line that the bot was on, and the calls that led there."""
    # The main thread comes last, and its innermost call first. Python 3.14 adds a stack of C calls.
    threads = dump.decode("ascii", "replace").partition("C stack trace")[0]
    main_thread = threads.rpartition("(most recent call first)")[2]
    calls = re.findall(r'File "(.*)", line (\d+) in (\S+)', main_thread)
    frames = [
        traceback.FrameSummary(_unescape(file), int(line), _unescape(name)) for file, line, name in calls
    ]
    frames = [frame for frame in reversed(frames) if not frame.filename.startswith(_OURS)]
    if not frames:
        return "", ""
    # Report the last line in the bot's own folder: that is of more use than a line in a library.
    home = Path(frames[0].filename).parent
    last = [frame for frame in frames if Path(frame.filename).is_relative_to(home)][-1]
    trace = "".join(["Stack (most recent call last):\n", *traceback.format_list(frames)])
    return f"{last.filename}, line {last.lineno}", trace


def _own_traceback(error: BaseException) -> str:
    try:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
        return "".join(report.format())
    except BaseException:
        return ""


def _one_line(show: Callable[[object], str], thing: object) -> str:
    try:
        return " ".join(show(thing).split())
    except BaseException:
        return "<unprintable>"


def _unescape(text: str) -> str:
    """`faulthandler` escapes all but ASCII, and leaves the backslashes of a Windows path alone."""
    escape = r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U(000[0-9a-f]{5}))"
    return re.sub(escape, lambda found: chr(int("".join(found.groups("")), 16)), text)
