"""Valid Kotlin that the grammar rejects or, worse, reads as something else.

The grammar gets a *disguise*: text of the same length that has the right shape. The walker takes the tree from that,
and all names from the real source. So a disguise that falls into a string or a comment does no harm.
"""

import re

from riftmap.source.facts.syntax import Mend, blank

_BRACKETS = rb"\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)"
_LONG_BRACKETS = _BRACKETS.replace(rb"\n", b"")
_ANNOTATION = rb"@[\w.:]++(?:%b)?" % _LONG_BRACKETS
_VISIBILITY = rb"(?:public|private|protected|internal|actual|inline)\b"
_TYPE_TEXT = rb"[\w.,?* ]"
_TYPE_ARGUMENTS = rb"<(?:%b|<(?:%b|<(?:%b|<%b++>)++>)++>)++>" % ((_TYPE_TEXT,) * 4)
_SOFT_KEYWORDS = (
    rb"where|open|final|abstract|public|private|protected|internal|override|lateinit|vararg|noinline|crossinline"
    rb"|external|inline|infix|tailrec|sealed|enum|import|package|companion|out|by|reified|typealias|finally"
)
_IN_BRACKETS = re.compile(_BRACKETS)
_DECLARING_WORD = re.compile(rb"\b(?:val|var|class|object)\b")
_ACCESSOR = rb"(?:(?<=get) ?\(\)|(?<=set) ?\([\w@ ]++(?::[^=\n]+)?\))\s*+[:={]"
_CLASS_ON_A_LINE = re.compile(rb"\b(?:class|object|interface)\b[^\n{]{0,400}+\{.*\}")
_BRACE = re.compile(rb'"(?:[^"\\]|\\.)*+"|[{}]|\b(?:class|object|interface)\b')
_MAX_LOOK_AROUND = 400


def _as_name(match: re.Match[bytes]) -> bytes:
    return b"_" * len(match[0])


def _as_space(match: re.Match[bytes]) -> bytes:
    return blank(match[0])


def _delegation_as_call(match: re.Match[bytes]) -> bytes:
    """`: Shop by other {` as `: Shop(   other){`, or else the body would be a lambda that is given to `other`."""
    before = match.string[max(0, match.start() - _MAX_LOOK_AROUND) : match.start()].rstrip().rpartition(b"\n")[2]
    before = _IN_BRACKETS.sub(b"", before)
    words = _DECLARING_WORD.findall(before.rpartition(b") :")[2])
    is_property = words[-1].startswith(b"va") if words else b":" not in before and b" " in before.strip()
    return match[0] if is_property else b"(   " + match[1] + b"){"


def _constructor_on_its_line(match: re.Match[bytes]) -> bytes:
    """What stands between a class's name and its parameters becomes a comment."""
    between = blank(match[2])
    start = between.index(b"  ")
    return match[1] + between[:start] + b"/*" + between[start + 2 : -2] + b"*/"


def _plain_string(match: re.Match[bytes]) -> bytes:
    """In `$$"..."`, a single dollar sign is text."""
    dollars = len(match[1])
    text = re.sub(rb"\$++", lambda run: b"_" * (len(run[0]) - 1) + (b"$" if len(run[0]) >= dollars else b"_"), match[2])
    return b" " * dollars + text


def _raw_string(match: re.Match[bytes]) -> bytes:
    """Quotes before the closing three are text."""
    text = match[1].rstrip(b'"')
    return b'"""' + text.ljust(len(match[1]), b"_") + b'"""'


def _context_as_annotation(match: re.Match[bytes]) -> bytes:
    """Context parameters become an annotation with one argument. A call of a function `context` stays."""
    is_declaration = re.match(rb"\((?:\w++ ?:|[A-Z])", match[1])
    return b"@ontext(" + b"_" * (len(match[1]) - 2) + b")" if is_declaration else match[0]


def _guard(match: re.Match[bytes]) -> bytes:
    """The guard of an entry of `when` becomes one more condition."""
    following = match.string[match.end() : match.end() + _MAX_LOOK_AROUND]
    return match[1] + b", " if b"->" in following.partition(b"{")[0] else match[0]


def _accessor(match: re.Match[bytes]) -> bytes:
    """`private set` stays. Any other `get` or `set` without an accessor's code is a name."""
    return match[0] if b" " in match[0] else b"___"


def _ends_of_bodies(line: bytes) -> list[int]:
    """The places of the braces that close a class with members, in a line that opens it."""
    ends = []
    opened: list[int | None] = []
    is_header = False
    for token in _BRACE.finditer(line):
        if token[0] == b"{":
            opened.append(token.end() if is_header else None)
            is_header = False
        elif token[0] == b"}":
            start = opened.pop() if opened else None
            if start is not None and line[start : token.start()].strip()[-1:] not in (b"", b";"):
                ends.append(token.start())
            is_header = False
        elif token[0][:1] != b'"':
            is_header = line[token.start() - 1 : token.start()] != b":"  # not `Coin::class`
    return ends


def _with_semicolons(match: re.Match[bytes]) -> bytes:
    line = match[0]
    mended = bytearray(line)
    for end in _ends_of_bodies(line):
        if line[end - 1] == ord(" "):
            mended[end - 1] = ord(";")
    return bytes(mended)


def _with_room(match: re.Match[bytes]) -> bytes:
    line = match[0]
    cramped = [end for end in _ends_of_bodies(line) if line[end - 1] != ord(" ")]
    return b" ".join(line[start:end] for start, end in zip([0, *cramped], [*cramped, len(line)], strict=True))


# Without these the grammar finds no fault, and gives a wrong tree.
ALWAYS: tuple[Mend, ...] = (
    # `make<Coin>(1)` may become two comparisons. As part of the name, the type arguments cannot.
    (re.compile(rb"<(?<=\w<)(?<!\bfun<)%b(?= ?[({]|::)" % _TYPE_ARGUMENTS[1:]), _as_name),
    (re.compile(rb" by ((?:[\w.!?]|%b)++) \{" % _LONG_BRACKETS), _delegation_as_call),
    (
        re.compile(
            rb"(class \w++(?:<[^(){}=]{1,400}>)?)"
            rb"((?: *+//.*+)?\n(?:\s++|%b|%b|//.*+|/\*(?s:.*?)\*/){0,40}+constructor)(?= ?\()"
            % (_ANNOTATION, _VISIBILITY)
        ),
        _constructor_on_its_line,
    ),
    (re.compile(rb"dynamic\b"), _as_name),
)
ON_ERROR: tuple[Mend, ...] = (
    (re.compile(rb'(?<!\$)(\$\$++)("""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*+")'), _plain_string),
    (re.compile(rb'"""((?s:.*?))"""(?!")'), _raw_string),
    (re.compile(rb"'\\.'"), lambda match: b"'_' "),
    (re.compile(rb"context(?<![\w.]context)(%b)(?=\s++(?:[@(]|\w++[ .]))" % _BRACKETS), _context_as_annotation),
    (re.compile(rb"(\n[ \t]*+(?:!?i[sn] )?(?!else\b|return\b|throw\b)[\w.]++(?:<[^\n=]*?>)?\s++)if\b"), _guard),
    (re.compile(rb"else if (?=(?:%b|[^(){}\n])*? ->)(?!%b +[\w{])" % (_BRACKETS, _BRACKETS)), _as_space),
    (re.compile(rb"(?:%b\s++){1,9}+(?=(?:%b\s++)?[gs]et\b)" % (_ANNOTATION, _VISIBILITY)), _as_space),
    (re.compile(rb"\n *+[gs]et(?= *+\n(?! *+[.?]))"), _as_space),
    # An empty array in an annotation, a last comma in an index, and a call of a name in brackets.
    (re.compile(rb"(?<== )\[\]"), _as_name),
    (re.compile(rb",(?=\s*+\])"), _as_space),
    (re.compile(rb"(?:(?<=\{ )|(?<=\.))\(\w++\)(?=\()"), _as_name),
    # Words that are keywords only in some places.
    (re.compile(rb"(?<![\w@])(?:%b)(?=[.,(\[)?!]| ?[-+!=]?=| [?&|]| *+\n *+[.?}])" % _SOFT_KEYWORDS), _as_name),
    (re.compile(rb"(?:(?<=val )|(?<=var )|(?<=vararg ))(?:data|value|%b)\b" % _SOFT_KEYWORDS), _as_name),
    (re.compile(rb"\b(?:in|as|by|get|set|else|where)(?=[\d_])"), _as_name),
    (re.compile(rb"suspend(?= ?\{)"), _as_name),
    (re.compile(rb"suspend(?= \(\()"), _as_space),
    (re.compile(rb"(?<!@)(?:\b%b +[gs]et\b(?= *+[\n;/}])|\b[gs]et\b(?!%b))" % (_VISIBILITY, _ACCESSOR)), _accessor),
    # A class's last member needs a line break or a semicolon.
    (_CLASS_ON_A_LINE, _with_semicolons),
)


def with_room(source: bytes) -> bytes:
    """With a space wherever a semicolon will be needed."""
    return _CLASS_ON_A_LINE.sub(_with_room, source)
