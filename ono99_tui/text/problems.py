"""Puts what is wrong with a file into words."""

from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.i18n import _, ngettext
from ono99_tui.storage.problems import (
    BadLine,
    BadSetting,
    CannotOpen,
    CannotSave,
    Cause,
    Converted,
    DatabaseIgnored,
    Flaw,
    PartlyImported,
    Problem,
    SettingsIgnored,
    SettingsMoved,
    SettingsReadOnly,
)
from ono99_tui.text.fitting import shorten

_QUOTED_WIDTH = 40


def describe(problem: Problem) -> str:
    match problem:
        case CannotOpen(cause=Cause.IN_USE):
            return _("This game is open in another window. Play on there, or close it first.")
        case CannotOpen(path):
            message = _("Cannot open {path}: {reason}. The file is kept as it is.")
            return message.format(path=path, reason=reason(problem))
        case CannotSave(folder, why):
            message = _(
                "Cannot save in {folder}: {reason}. The game works, but new progress may not be kept."
            )
            return message.format(folder=folder, reason=why)
        case DatabaseIgnored(because):
            message = _(
                "Cannot open {path}: {reason}. The file is kept as it is. You can play, and games are saved, "
                "but other progress is not."
            )
            return message.format(path=because.path, reason=reason(because))
        case Converted(path, original):
            message = _(
                "{path} was not UTF-8, so it was read as Windows-1252 and converted. Check the names in it. "
                "If they are wrong, open the original, {original}, and save it in its place as UTF-8."
            )
            return message.format(path=path, original=original.name)
        case PartlyImported(path, count):
            message = ngettext(
                "{count} entry of {path} is damaged, and was not imported. The file is kept as it is.",
                "{count} entries of {path} are damaged, and were not imported. The file is kept as it is.",
                count,
            )
            return message.format(path=path, count=count)
        case SettingsMoved(path, keys):
            message = _(
                "The new names in {path} ({keys}) have been imported. From now on, change a person's face "
                "and help under Who is playing."
            )
            return message.format(path=path.name, keys=", ".join(keys))
        case SettingsIgnored(because):
            message = _(
                "Cannot read {path}: {reason}. Until it is mended, the defaults apply and it is left alone."
            )
            return message.format(path=because.path, reason=reason(because))
        case BadSetting(path, key):
            message = _("In {path}, {key} {problem}, so it is ignored.")
            return message.format(
                path=path, key=shorten(key, _QUOTED_WIDTH), problem=flaw_words(problem.flaw, problem.detail)
            )
        case BadLine(path, line):
            message = _("In {path}, line {line} is not of the form key = value, so it is ignored.")
            return message.format(path=path, line=line)
        case SettingsReadOnly(path):
            return _("{path} is read-only, so your changes last until you quit.").format(path=path)


def reason(problem: CannotOpen) -> str:
    """Return the clause that says why a file cannot be opened, such as "it is not an ordinary file"."""
    detail = problem.detail
    return {
        Cause.MISSING: detail,
        Cause.SYSTEM: detail,
        Cause.IN_USE: _("another window is playing it"),
        Cause.NOT_A_FILE: _("it is not an ordinary file"),
        Cause.NOT_TEXT: _("it is not text in UTF-8, so open it in an editor and save it as UTF-8"),
        Cause.TOO_LARGE: _("it is larger than {size} MiB").format(size=detail),
        Cause.TOO_LONG: _("it has more than {count} plays").format(count=detail),
        Cause.TOO_DEEP: _("it is nested more than {depth} deep").format(depth=detail),
        Cause.CUT_SHORT: _("it is damaged or cut short ({detail})").format(detail=detail),
        Cause.NOT_A_RECORD: _("it is not the record of a game"),
        Cause.NEWER: _("it has format version {version}, so it needs a newer ono99-tui").format(
            version=detail
        ),
        Cause.UNSUPPORTED: _(
            "it was made by a newer ono99-tui, and this one cannot play it ({detail})"
        ).format(detail=shorten(detail, _QUOTED_WIDTH)),
        Cause.DAMAGED: _("it is damaged ({detail})").format(detail=detail),
        Cause.UNFINISHED: _("the game is unfinished, so it belongs in the folder saves"),
    }[problem.cause]


def flaw_words(flaw: Flaw, detail: str) -> str:
    """Return the words that follow a setting's key to say what is wrong, such as "has no value"."""
    return {
        Flaw.UNKNOWN: _("is not a setting"),
        Flaw.NOT_AN_OPTION: _("must be one of {options}").format(options=detail),
        Flaw.NO_VALUE: _("has no value"),
        Flaw.OVERRULED: _("on line {line} is also set elsewhere").format(line=detail),
        Flaw.SEAT_COUNT: _("must list {least} to {most} seats").format(least=MIN_PLAYERS, most=detail),
        Flaw.NO_SUCH_BOT: _("names a bot that is not installed ({bot})").format(
            bot=shorten(detail, _QUOTED_WIDTH)
        ),
    }[flaw]
