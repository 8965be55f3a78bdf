"""Where the JavaScript in a pair of braces ends. Strings, comments and regular expressions may hold braces too."""

import re

_STRING = rb""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_COMMENT = rb"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_REGEX = rb"(?<=[(,=:!&|?])\s*+/(?![/*])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.)*+\]?)*+/?"
_IN_CODE = re.compile(b"|".join([rb"[{}()\[\]`]", _STRING, _COMMENT, _REGEX]), re.DOTALL)
_IN_TEMPLATE_STRING = re.compile(rb"(?:[^`\\$]|\\.|\$(?!\{))*+(`|\$\{)?", re.DOTALL)


def closing_bracket(source: bytes, opening: int) -> int:
    """The place of the bracket that closes the one at `opening`, or else the end of the text."""
    is_substitution = [False]  # for each bracket that is open, whether it is the `${` of a template string
    position = opening + 1
    while token := _IN_CODE.search(source, position):
        position = token.end()
        in_string = token[0] == b"`"
        if token[0] in (b"{", b"(", b"["):
            is_substitution.append(False)
        elif token[0] in (b"}", b")", b"]"):
            in_string = is_substitution.pop()
            if not is_substitution:
                return token.start()
        if in_string and (text := _IN_TEMPLATE_STRING.match(source, position)):
            position = text.end()
            is_substitution += [True] * (text[1] == b"${")
    return len(source)


def outermost(code: bytes) -> bytes:
    """The code, with `_` for all that stands in brackets and strings."""
    flat = bytearray(code)
    position = 0
    while token := _IN_CODE.search(code, position):
        position = closing_bracket(code, token.start()) if token[0] in (b"{", b"(", b"[") else token.end()
        flat[token.start() + 1 : position] = b"_" * (position - token.start() - 1)
    return bytes(flat)
