"""Valid Kotlin that the grammar rejects or, worse, reads as something else.

The grammar gets a *disguise*: text of the same length that has the right shape. The walker takes the tree from that,
and all names from the real source. So a disguise that falls into a string or a comment does no harm.
"""

import re
from itertools import pairwise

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
_ALL = re.compile(rb"(?s).+")
_NO_CODE = (
    rb'"""(?s:.*?)(?:"{3,}|\Z)|"(?:\$\{[^{}\n]*+\}|[^"\\\n]|\\.)*+"?'
    rb"|'\\?.'|`[^`\n]*+`|//.*+|/\*(?s:.*?)(?:\*/|\Z)"
)
_BRACE = re.compile(rb"%b|[{}]|\b(?<!::)(?P<opens>class|object|interface)\b" % _NO_CODE)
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


def _ends_of_bodies(code: bytes) -> list[int]:
    """The places of the braces that close a class on the line of its last member."""
    ends = []
    opened: list[bool] = []  # whether each open brace is that of a class
    is_header = False
    for token in _BRACE.finditer(code):
        if token["opens"]:
            is_header = True
        elif token[0] == b"{":
            opened.append(is_header)
            is_header = False
        elif token[0] == b"}":
            place = token.start()
            last = code[max(0, place - _MAX_LOOK_AROUND) : place].rstrip(b" \t")[-1:]
            if opened and opened.pop() and last not in b"{;\n":
                ends.append(place)
            is_header = False
    return ends


def _with_semicolons(match: re.Match[bytes]) -> bytes:
    mended = bytearray(match[0])
    for end in _ends_of_bodies(match[0]):
        if mended[end - 1] == ord(" "):
            mended[end - 1] = ord(";")
    return bytes(mended)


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
    (re.compile(rb"([{;] !?is [\w.]++ )if\b"), _guard),
    (re.compile(rb"else if (?=(?:%b|[^(){}\n])*? ->)(?!%b +[\w{])" % (_BRACKETS, _BRACKETS)), _as_space),
    (re.compile(rb"(?:%b\s++){1,9}+(?=(?:%b\s++)?[gs]et\b)" % (_ANNOTATION, _VISIBILITY)), _as_space),
    (re.compile(rb"\n *+[gs]et(?= *+\n(?! *+[.?]))"), _as_space),
    # The brackets in `@Composable (() -> Unit)` are not the annotation's.
    (re.compile(rb"(?:(?<=: )|(?<=<)|(?<=, )|(?<== ))@\w++(?= \()"), _as_space),
    # The value of an explicit backing field becomes that of its property.
    (re.compile(rb"(val [^\n=]{1,400}+\n\s++)(field(?::[^\n=]++| )(?==))"), lambda match: match[1] + blank(match[2])),
    # A reference that starts a line does not go on with the line before.
    (re.compile(rb'(?<=[\w)}"])(\n *) (?=::)'), lambda match: match[1] + b";"),
    # An empty array in an annotation, a last comma in an index or among types, and a call of a name in brackets.
    (re.compile(rb"(?<== )\[\]"), _as_name),
    (re.compile(rb",(?=\s*+[\]>])"), _as_space),
    (re.compile(rb"(?:(?<=\{ )|(?<=\.))\(\w++\)(?=\()"), _as_name),
    # Words that are keywords only in some places.
    (re.compile(rb"(?<![\w@])(?:%b)(?=[.,:(\[)?!]| ?[-+!=]?=| [?&|]| *+\n *+[.?}])" % _SOFT_KEYWORDS), _as_name),
    (re.compile(rb"(?<== )(?:%b)(?= *+\n)" % _SOFT_KEYWORDS), _as_name),
    (re.compile(rb"(?:(?<=val )|(?<=var )|(?<=vararg ))(?:data|value|%b)\b" % _SOFT_KEYWORDS), _as_name),
    (re.compile(rb"\b(?:in|as|by|get|set|else|where)(?=[\d_])"), _as_name),
    (re.compile(rb"suspend(?= ?\{)"), _as_name),
    (re.compile(rb"suspend(?= \(\()"), _as_space),
    (re.compile(rb"(?<!@)(?:\b%b +[gs]et\b(?= *+[\n;/}])|\b[gs]et\b(?!%b))" % (_VISIBILITY, _ACCESSOR)), _accessor),
    # A class's last member needs a line break or a semicolon.
    (_ALL, _with_semicolons),
)


def with_room(source: bytes) -> bytes:
    """With a space wherever a semicolon will be needed."""
    cramped = [end for end in _ends_of_bodies(source) if source[end - 1] != ord(" ")]
    return b" ".join(source[start:end] for start, end in pairwise([0, *cramped, len(source)]))
