"""Uses of macros that are valid only once they are expanded. The names in what is taken out still count as used."""

import re
from collections.abc import Iterator

from riftmap.source.facts.syntax import Node
from riftmap.source.languages.cfamily.mends.edits import BRACES, BRACKETS, BUILT_IN, CAPITALS, KEYWORDS, Edit, Rewrite

_NO_KEYWORD = rb"(?!(?:" + b"|".join(sorted(KEYWORDS)) + rb")\b)"
_NAME = rb"\b" + _NO_KEYWORD + rb"[A-Za-z_]\w*+"
_MACRO = CAPITALS + rb"(?:\s*+" + BRACKETS + rb")?+"
_STATEMENT = rb"(?:\A|(?<=[;{}]))\s*+"
_STORAGE = rb"(?:(?:static|extern|typedef|const|inline)\s++){0,3}+"

IN_C = [
    # Before a type: `local int f()`.
    Rewrite(
        rb"(" + _MACRO + rb"|" + _NAME + rb")[ \t]++(?:(?:const|static|inline)\s++)*+(?:struct\b|" + BUILT_IN + rb")",
        b"",
    ),
    # For a type: `LIST_HEAD(a, b) all;`.
    Rewrite(_STATEMENT + _STORAGE + rb"(" + CAPITALS + rb"\s*+\([^();]*,[^();]*+\))[\s*]*+\w++\s*+[;=,\[]", b"int "),
    # Around a function's result: `API(char *) name(void);`.
    Rewrite(_STATEMENT + _STORAGE + rb"(" + CAPITALS + rb"\s*+\()\s*+[A-Za-z_][\w\s*]*+(\))\s*+\w++\s*+\(", b"", b""),
    # For members, on a line of its own or as the only one.
    Rewrite(_STATEMENT + rb"(_*+[A-Z]\w*[A-Z_]\w*+)[ \t]*+\n\s*+(?=\w++[ \t*]++\w)", b""),
    Rewrite(rb"(?:;|\b(?:struct|union|class)\s*+\w*+\s*+\{)\s*+((?:" + CAPITALS + rb"\s*+){1,8}+)\}", b""),
    # For an attribute of a type: `} PACKED name;`.
    Rewrite(rb"\}[ \t]*+(" + CAPITALS + rb")[ \t]++\w++\s*+;|\}[ \t]*+\w++[ \t]++(" + CAPITALS + rb")\s*+;", b"", b""),
    # For a calling convention: `int (WINAPI *f)(void)`.
    Rewrite(rb"\(\s*+(" + CAPITALS + rb")\s*+(?:\*\s*+\w*+|\w++)\s*+\)\s*+\(", b""),
    # Around a declaration: `EXPORT(void f(int a));`.
    Rewrite(
        _STATEMENT + rb"(" + CAPITALS + rb"\s*+\()\s*+\w++(?:[\s*]++\w++){1,8}+\s*+" + BRACKETS + rb"\s*+(\))", b"", b""
    ),
    # For `try`, for `catch (...)`, or for declarations of its own.
    Rewrite(_STATEMENT + rb"(" + CAPITALS + rb"(?:\s*+\(\.\.\.\))?)(?=\s*+\{|[ \t]*+\n[ \t]*+\n)", b""),
    # For a piece of a string.
    Rewrite(rb'(?<!extern " )"\s*+(' + _MACRO + rb")", b""),
    Rewrite(rb"(" + CAPITALS + rb"\s*+" + BRACKETS + rb')\s*+(?=")', b""),
]

IN_CPP = [
    *IN_C,
    # Before a constructor or a destructor.
    Rewrite(rb"(" + CAPITALS + rb")\s++(?=explicit\b|~|(?:\w++(?:<[^;{}()]{0,200}?>)?::){1,8}+~)", b""),
    Rewrite(rb"\bexplicit\s++(" + CAPITALS + rb")\s++(?=\w)", b""),
    Rewrite(rb"(" + CAPITALS + rb")\s++(?:\w++::){0,8}?(\w++)(?:<[^;{}()]{0,200}?>)?::\2\s*+\(", b""),
    Rewrite(rb"(" + CAPITALS + rb")\s++[\w:]++\s*+" + BRACKETS + rb"\s*+(?:noexcept\s*+)?(?::(?!:)|=\s*+de)", b""),
    Rewrite(rb"(?:\b(?:override|noexcept|final)|\(\))\s++(" + CAPITALS + rb")\s*+[;{]", b""),
    Rewrite(rb"\bif\s++(" + CAPITALS + rb")\s*+\(", b""),
    Rewrite(rb"\bnamespace\s++\w++\s++(" + _MACRO + rb")\s*+\{", b""),
    # For the last parameter of a template.
    Rewrite(rb"(?:,|\btemplate\s*+<)\s*+(" + CAPITALS + rb"\s*+" + BRACKETS + rb")\s*+>(?=\s*+[A-Za-z_\[])", b"int"),
    # Qt's keywords.
    Rewrite(rb"\b(?:public|protected|private)\s++(slots|Q_SLOTS)\s*+:", b""),
    Rewrite(_STATEMENT + rb"(signals|Q_SIGNALS)\s*+:", b"public"),
    Rewrite(rb"\b(emit|Q_EMIT)\s++(?=\w)", b""),
    # A loop that declares its variable: `foreach (const Item& item, items)`.
    Rewrite(rb"\b((?i:(?:\w+_)?foreach))\s*+\(\s*+[\w:<>]++(?:[\s*&]++[\w:<>]++){1,4}+\s*+(,)", b"for", b":"),
]

_CALL = re.compile(rb"(" + _NAME + rb")\s*+(?=(" + BRACKETS + rb"))")
_ARGUMENT = re.compile(rb"[(,]((?:[^(){},]++|" + BRACKETS + rb"|" + BRACES + rb")*+)(?=[,)])")
_TYPE_NAME = rb"[\w:]++(?:\s*+<[^;{}()]*>[\w:]*+)?"
_TYPE = re.compile(
    rb"(?:" + _TYPE_NAME + rb"\s*+){1,5}+(?:(?:[*&]\s*+(?:const\s*+)?)++|\**+\(\s*+\*\s*+\)\s*+" + BRACKETS + rb")"
    rb"|(?:(?:const|volatile|struct|union|enum|class|typename|" + BUILT_IN + rb")\s++){1,4}+" + _TYPE_NAME
)
_NO_VALUE = re.compile(rb"[-+*/%^&|~!=<>]*+")
_BEFORE_A_VALUE = re.compile(rb"(?:[-=(,+/!?|\[%^]|\breturn)[\s*&]*+\Z")
_ENUM = re.compile(rb"\benum\b[\w\s:]{0,200}+(\{[^{};]*+\})")
_MACRO_AMONG_ITEMS = re.compile(
    rb"(?:\A|(?<=[{,)]))\s*+((?:\w++\s*+" + BRACKETS + rb"\s*+,?+|" + CAPITALS + rb"(?=[ \t]*+\n\s*+\w)))"
)
_ENDS_STATEMENT = re.compile(rb"\s*+;")


def mend_arguments(code: bytes, start: int, end: int, root: Node) -> Iterator[list[Edit]]:
    """A macro may be given a type, an operator or nothing: `va_arg(rest, char *)`, `COMPARE(a, <, b)`."""
    for call in _CALL.finditer(code, start, end):
        for argument in _ARGUMENT.finditer(call[2]) if call[2][1:-1].strip() else ():
            first, last = (call.start(2) + offset for offset in argument.span(1))
            if _NO_VALUE.fullmatch(argument[1].strip()):
                yield [Edit(first, last, b"0")]
            elif _TYPE.fullmatch(argument[1].strip()) and _is_value(call, root):
                yield [Edit(first, first, b"sizeof("), Edit(last, last, b")")]


def _is_value(call: re.Match[bytes], root: Node) -> bool:
    """As against the declaration of a function, whose parameters need no names."""
    if _BEFORE_A_VALUE.search(call.string, max(0, call.start() - 80), call.start()):
        return True
    around = root.descendant_for_byte_range(call.start(), call.start(2) + 1)
    return bool(around.type == "call_expression")


def mend_enums(code: bytes, start: int, end: int) -> Iterator[list[Edit]]:
    """A macro may stand for some of the items."""
    for enum in _ENUM.finditer(code, start, end):
        for macro in _MACRO_AMONG_ITEMS.finditer(code, *enum.span(1)):
            yield [Edit(*macro.span(1))]


def drop_arguments(code: bytes, start: int, end: int, root: Node) -> Iterator[list[Edit]]:
    """The last resort for a macro in capitals, which may be given anything."""
    for call in _CALL.finditer(code, start, end):
        if not re.fullmatch(CAPITALS, call[1]):
            continue
        node = root.descendant_for_byte_range(call.start(), call.end(2))
        semicolon = _ENDS_STATEMENT.match(code, call.end(2))
        if semicolon and code[max(0, call.start() - 400) : call.start()].rstrip()[-1:] in b";{}":
            if root.descendant_for_byte_range(call.start(), semicolon.end()).has_error:
                yield [Edit(call.start(), semicolon.end())]
        elif node.has_error and call[2] != b"()":
            yield [Edit(*call.span(2), b"()")]
