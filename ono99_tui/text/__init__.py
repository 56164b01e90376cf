"""What players read. Every message passes through `_` or `ngettext`."""

from ono99_tui.text.language import N_, _, ngettext, translate

__all__ = ["N_", "_", "ngettext", "translate"]
