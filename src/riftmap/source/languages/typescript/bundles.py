"""JavaScript that a minifier or a bundler wrote, and the `.ts` files that Qt's `lupdate` writes."""

import re

MINIFIED_LINE_LENGTH = 400
BUNDLE_BYTES = 50_000

_STRING = re.compile(rb"""\"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`|^//# source[^\n]*""", re.M)
_NUMBERS = re.compile(rb"[\d\s,.-]{20,}+")
_BUNDLER = re.compile(rb"\bfunction __webpack_require__\(|\bwebpackChunk\w*\"?\]? ?= ?|\bvar __commonJS = ")


def why_built(path: str, source: bytes) -> str:
    """Why the file seems to be such output, or nothing."""
    if path.endswith(".ts") and source.startswith((b"<?xml", b"<!DOCTYPE TS")):
        return "a Qt translation"
    if not path.endswith("js"):
        return ""
    if _is_minified(source):
        return "minified"
    return "written by a bundler" if _is_bundle(path, source) else ""


def _is_minified(source: bytes) -> bool:
    """Long lines count only if they are code. A picture in a string or a table of numbers is data."""
    if not _has_long_lines(source, MINIFIED_LINE_LENGTH):
        return False
    code = _NUMBERS.sub(b"0", _STRING.sub(_only_line_ends, source))
    return _has_long_lines(code, MINIFIED_LINE_LENGTH // 2)


def _is_bundle(path: str, source: bytes) -> bool:
    """People call the few lines that they give a bundler `x.bundle.js` too."""
    if path.endswith((".bundle.js", "-bundle.js")) and len(source) > BUNDLE_BYTES:
        return True
    return (b"webpack" in source or b"__commonJS" in source) and _BUNDLER.search(source, 0, BUNDLE_BYTES) is not None


def _has_long_lines(source: bytes, mean_length: int) -> bool:
    return len(source) > 2000 + mean_length * source.count(b"\n")


def _only_line_ends(literal: re.Match[bytes]) -> bytes:
    return b"\n" * literal[0].count(b"\n")
