"""Hides the macros that stand where the grammar allows no name, so that the declarations around them parse."""

import re
from collections.abc import Iterator

from riftmap.source.facts.syntax import blank

_ARGUMENTS = rb"\((?:[^();{}]++|\((?:[^();{}]++|\([^();{}]*+\))*+\))*+\)"
_CAPITALS = rb"[A-Z_](?<!\w.)(?:[A-Z0-9_]{2,}+|[A-Za-z0-9]++_[A-Z]{3,}+)\b"
# A line that is only a macro: `Q_OBJECT`, or `DECLARE(x)` without a semicolon.
_LONE = re.compile(
    rb"\n[ \t]*+(?:([A-Za-z_]\w*+)[ \t]*+" + _ARGUMENTS + rb"|(" + _CAPITALS + rb"))(?=[ \t]*+\n\s*+[\w}~\[]|\s*+\Z)"
)
# An attribute names nothing of the project, and would stand between a macro and what that decorates.
_ATTRIBUTE = re.compile(rb"\[\[[\w:, ]++(?:\([^()\n]*+\))?\]\]")
_ANY_CAPITALS = re.compile(_CAPITALS + rb"(?=[\s(;{=,):])")
# Names that are kept for the platform, such as `__unused` and `_In_`, and any that is given a number.
_RESERVED = re.compile(
    rb"\b(?:(?:_[A-Z]\w*_\b|__\w++(?=\s*+\(\()|\w++(?=\(\d))(?:\s*+" + _ARGUMENTS + rb")?+|__\w++(?!\s*+[(:<]))"
)
_BEFORE_WORD = re.compile(rb"(\w++)(?:(?=\s++[A-Za-z_~])|[ \t]*+" + _ARGUMENTS + rb"(?=[ \t]++[A-Za-z_]))")
_AFTER_WORD = re.compile(rb"(\w++)(?:\s*+" + _ARGUMENTS + rb")?+(?=\s*+[;{=,):A-Za-z_])")
_WORD_END = re.compile(rb"[\w)\]]")
_WORD = rb"[A-Za-z_]\w*+(?:\s*+<[^;{}()]{0,200}?>+)?(?:\s*+::\s*+~?\w++(?:<[^;{}()]{0,200}?>+)?)*+"
_WORDS = re.compile(_WORD)
_WORDS_AFTER = re.compile(rb"(?:[\s*&]*+" + _WORD + rb"){0,8}")
_WORDS_BEFORE = re.compile(rb"(?:[\w\s*&]|::|>[^;{}()]*?<)*")  # matched on reversed text
_NAME_THEN_CALL = re.compile(rb"\s*+[*&]*+\s*+(?![A-Z_]++\b)[\w:~]++\s*+\(")
_CLASS_HEAD = re.compile(rb"\s*+(?:final\s*+)?(?:\{|:[^:])")
# `LOG(<< x)`, which only a macro can take, and `new T*[n]`, which the grammar lacks.
_STRAY_OPERATOR = re.compile(rb"\(\s*+(<<)|\*(?=\s*+\[\s*\w)")
_OLD_STYLE = re.compile(rb"\((\s*+\w++(?:\s*+,\s*+\w++)*+\s*+)\)((?:\s*+[A-Za-z_][^;{}=]*+;){1,20}+)\s*+\{")

_STATEMENTS = frozenset(
    b"if else for while do switch case return goto sizeof new delete throw catch "
    b"using namespace co_return defined and or not decltype noexcept alignas requires".split()
)
_QUALIFIERS = frozenset(
    b"const volatile static extern inline virtual explicit friend typedef typename constexpr register mutable "
    b"struct class union enum override final restrict __inline __restrict __inline__ template".split()
)
_NUMERIC = frozenset(b"unsigned signed long short int char double".split())


def hide_macros(code: bytearray) -> list[tuple[str, int]]:
    """Blanks them in place, and returns the name and offset of each."""
    hidden = []

    def hide(match: re.Match[bytes], start: int, end: int) -> None:
        hidden.append((match[match.lastindex or 0].decode(), start))
        code[start:end] = blank(bytes(code[start:end]))

    for match in _ATTRIBUTE.finditer(bytes(code)):
        code[match.start() : match.end()] = blank(match[0])
    for match in _LONE.finditer(bytes(code)):
        start = match.start(match.lastindex or 0)
        previous = code[max(0, start - 400) : start].rstrip()[-1:]
        is_return_type = match[2] and _NAME_THEN_CALL.match(code, match.end())
        is_only_item = match[2] and previous == b"{" and code[match.end() : match.end() + 80].lstrip()[:1] == b"}"
        starts_declaration = previous in b";{}:" or (previous == b">" and (match[1] or b"").isupper())
        if starts_declaration and match[1] not in _STATEMENTS and not is_return_type and not is_only_item:
            hide(match, start, match.end())
    for match in _candidates(bytes(code)):
        start, end = match.span()
        if code[start] == 32:  # among the arguments of one that is hidden already
            continue
        inner = code.find(b"((", start, end)
        if inner > 0 and code[end - 2 : end] == b"))" and code[start:inner].strip() in _PROTOTYPE_MACROS:
            hide(match, start, inner + 1)
            code[end - 1] = 32
        elif _is_surplus(code, start, end):
            hide(match, start, end)
    for match in _STRAY_OPERATOR.finditer(bytes(code)):
        code[match.start(match.lastindex or 0) : match.end()] = blank(match[match.lastindex or 0])
    return sorted(hidden, key=lambda macro: macro[1])


def reserved_macros(code: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans of those that are not in capitals. Most such names are no macros, so this is for code with errors."""
    part = bytearray(code[start:end])
    for match in _RESERVED.finditer(bytes(part)):
        if _is_surplus(part, *match.span()):
            part[match.start() : match.end()] = blank(match[0])
            yield start + match.start(), start + match.end()


# They wrap a parameter list for compilers older than C89.
_PROTOTYPE_MACROS = (b"__P", b"PARAMS", b"PROTO", b"_ANSI_ARGS_", b"__ARGS", b"ARGS")


def _candidates(code: bytes) -> Iterator[re.Match[bytes]]:
    """Words in capitals beside another word, or after a bracket."""
    for word in _ANY_CAPITALS.finditer(code):
        start = word.start()
        if match := _BEFORE_WORD.match(code, start):
            yield match
        elif code[start - 1 : start].isspace() and _WORD_END.match(code[max(0, start - 60) : start].rstrip()[-1:]):
            yield from filter(None, [_AFTER_WORD.match(code, start)])


def _is_surplus(code: bytearray, start: int, end: int) -> bool:
    """A declaration has a type and a name. A third word in capitals, or one after the parameters, is a macro."""
    behind = bytes(code[max(0, start - 600) : start])[::-1]
    run = match.end() if (match := _WORDS_BEFORE.match(behind)) else 0
    ahead = _WORDS_AFTER.match(code, end)
    before = _WORDS.findall(behind[:run][::-1])
    after = _WORDS.findall(bytes(ahead[0])) if ahead else []
    if not _STATEMENTS.isdisjoint(before):
        return False
    after_keyword = before[-1:] in ([b"class"], [b"struct"], [b"union"], [b"enum"])
    if after_keyword and after and ahead and (before[-1] == b"class" or _CLASS_HEAD.match(code, ahead.end())):
        return after != [b"final"]
    if before[-2:-1] in ([b"class"], [b"struct"]) and not after and _CLASS_HEAD.match(code, end):
        return not re.fullmatch(_CAPITALS, before[-1])  # it stands for `final`
    words = [word for word in before + after if word not in _QUALIFIERS]
    numeric = sum(word in _NUMERIC for word in words)
    if len(words) - max(numeric - 1, 0) >= 2:
        return True
    sign = behind[run : run + 1]
    if not before and after and (sign == b"=" or code[start:end].endswith(b"_CAST")):
        return True  # it stands for a cast
    if sign == b")":
        return all(word.isupper() for word in words) and _follows_parameters(behind[run:])
    return not words and sign == b"]"


def _follows_parameters(behind: bytes) -> bool:
    """Whether the brackets at the start of reversed text belong to a name, not to a cast or a statement."""
    depth = 0
    for at, byte in enumerate(behind):
        depth += (byte == ord(")")) - (byte == ord("("))
        if not depth:
            name = re.match(rb"\s*(\w+|\W{1,3}\s*rotarepo)", behind[at + 1 :])
            return name is not None and name[1][::-1] not in _STATEMENTS
    return False


def modernise_parameters(code: bytearray) -> None:
    """Rewrites `f(a, b) int a; char *b; {` as `f( int a, char *b) {`."""
    for match in _OLD_STYLE.finditer(bytes(code)):
        declared = set(re.findall(rb"\w+", match[2]))
        if declared.issuperset(re.findall(rb"\w+", match[1])[:1]):
            parameters = re.sub(
                rb",(?=[^()]*(?:\(|$))([\s*]*\w+[^,;()]*)(?=[,;])", lambda more: blank(more[0]), match[2]
            )
            code[match.start(1) : match.end(2)] = blank(match[1]) + b" " + parameters[:-1].replace(b";", b",") + b")"
