"""The patterns that specifications list, joined into one."""

import re
from collections.abc import Iterable


def any_of(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Matches what any of `patterns` matches, and nothing if there are none."""
    return re.compile("|".join(patterns) or "(?!)", flags)
