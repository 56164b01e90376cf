"""A language as people and locales spell it."""

import locale
import re
from collections.abc import Collection


def find_language(typed: str, codes: Collection[str]) -> str | None:
    """The most exact of the codes that fits `pt-br`, `nl_BE.UTF-8@euro` or `Dutch`, say."""
    known = {code.lower().replace("-", "_"): code for code in codes}
    name, _at, variant = typed.strip().lower().partition("@")
    parts = re.split("[-_]", name.partition(".")[0])
    for language, *region in (parts, locale.normalize(parts[0]).lower().partition(".")[0].split("_")):
        regional = "_".join([language, *region])
        for code in (f"{regional}@{variant}", f"{language}@{variant}", regional, language):
            if code in known:
                return known[code]
    return None
