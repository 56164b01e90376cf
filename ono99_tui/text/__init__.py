"""What players read. Every message passes through `_` or `ngettext`."""

from ono99_tui.text.language import _, ngettext

__all__ = ["_", "ngettext"]
