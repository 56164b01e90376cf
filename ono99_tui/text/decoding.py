"""What a terminal's bytes say."""

import codecs
import locale


def _as_latin_9(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("iso8859-15"), error.start + 1


FORGIVING = "ono99-latin-9"
"""An error handler for decoding. A byte that does not fit is most likely from a Latin-9 terminal."""
codecs.register_error(FORGIVING, _as_latin_9)


def terminal_encoding() -> str:
    """The locale's. In the C locale that is ASCII, and then UTF-8 is the better guess."""
    try:
        encoding = codecs.lookup(locale.getencoding()).name
    except LookupError:
        return "utf-8"
    return "utf-8" if encoding == "ascii" else encoding
