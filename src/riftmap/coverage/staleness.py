"""Whether a file's lines are still those that were measured."""

from riftmap.coverage.formats.records import FileHits
from riftmap.model.layout import LineLayout

# A tool may put a stray count on a comment, as coverage.py does on a module's docstring.
STRAY_LINES = 1
STRAY_SHARE = 0.02


def misfit(hits: FileHits, layout: LineLayout) -> str:
    """Why the measurement is of another version of the file, or nothing.

    V8 and LLVM count the blank lines and comments within a stretch of code, so only the ends of stretches are judged.
    """
    lines = frozenset(line for line in hits.stated_lines() if line <= layout.length or not hits.may_overrun)
    last = max(lines, default=0)
    if last > layout.length + 1:  # some count the empty line after the last line feed
        return f"line {last:,} was measured, but it has {layout.length:,}"
    if last == len(lines) and len(lines - layout.code) > STRAY_LINES:  # c8 lists every line
        return f"{last:,} lines were measured, but it has {layout.length:,}" if layout.code - lines else ""
    ends = {line for line in lines if line - 1 not in lines or line + 1 not in lines}
    strays = ends - layout.code
    if len(strays) > max(STRAY_LINES, STRAY_SHARE * len(ends)):
        return f"line {min(strays):,} was measured, but holds no code"
    return ""
