"""Patterns in the syntax of `.gitignore`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pathspec import GitIgnoreSpec

from riftmap.support.errors import RiftmapError


def lenient_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a malformed line matches nothing."""
    patterns: list[Any] = []
    for line in lines:
        with suppress(RiftmapError):
            patterns += strict_patterns([line]).patterns
    return GitIgnoreSpec(patterns)


def strict_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise RiftmapError(f"Cannot read a file pattern: {error}. Write it as in a .gitignore file.") from error
