"""Standard syntax and the compilers' extensions that the grammars lack, as code that uses the same names."""

import re

from riftmap.source.facts.syntax import blank
from riftmap.source.languages.cfamily.mends.edits import BRACES, BRACKETS, BUILT_IN, Rewrite

_QUALIFIED = rb"(?:::)?\w++(?:<[^;{}()]{0,200}?>)?(?:::\w++(?:<[^;{}()]{0,200}?>)?){0,8}"
_OPERATOR = rb"operator\s*+(?:\(\s*+\)|\[\s*+\]|[-+*/%^&|~!=<>,]{1,3}+|\b[\w:]++[\s*&]*+)"
# It takes either a type or a value, as `sizeof` does.
_TYPEOF = rb"\b((?:__)?typeof(?:_unqual)?(?:__)?|_Atomic)\s*+(?!\(int\[sizeof)" + BRACKETS + rb"()"

_IN_BOTH = [
    Rewrite(rb"\b(_BitInt\s*+" + BRACKETS + rb")", b"int"),
    Rewrite(rb"\b(__auto_type)\b", b"int"),
    Rewrite(
        rb"\b(_Complex|_Imaginary|__complex__|__real__|__imag__|_Thread_local|_Nullable|_Nonnull|__ptr32|__ptr64)\b",
        b"",
    ),
    Rewrite(rb"\b(?:float|double)\s++(complex)\b", b""),
    Rewrite(rb"\b((?:__declspec|__attribute__|__attribute|_Pragma|__pragma)\s*+" + BRACKETS + rb")", b""),
    Rewrite(rb"(\[\[[^\[\];]*+\]\])", b""),
    Rewrite(rb"\b(_?_asm\s*+\{[^{}]*+\}|__label__\s[\w\s,]*+;)", b""),
    Rewrite(rb"\bcase\b[^:;.]{1,80}+(\.\.\.)", b"-"),
    Rewrite(rb"\bgoto\s*+(\*)", b"x; *"),
    Rewrite(rb"(?<=[;{}])\s*+\w++\s*+:()(?=\s*+\})", b";"),  # a label at the end of a block
    # A bit-field without a name.
    Rewrite(rb"(?<=[;{])\s*+((?:" + BUILT_IN + rb"\s*+){0,4}+\w*+\s*+:\s*+\d++\s*+;)", b""),
    Rewrite(rb"(?<=[;{])\s*+(?:" + BUILT_IN + rb"\s*+){0,4}+\w*+\s*+(:\s*+\d++\s*+,)", b""),
    Rewrite(rb"(?<=[\w\]];)\s*+(;)(?=\s*+[\w}])", b""),  # a spare semicolon among members
    Rewrite(rb"\b(?:__builtin_)?offsetof\s*+\([^(),;]++,\s*+\w++([.\[][^();]*+)\)", b""),
    Rewrite(rb"\b(__builtin_)offsetof\b", b""),
]

IN_C = [
    *_IN_BOTH,
    Rewrite(_TYPEOF, b"__typeof__(int[sizeof", b"])"),
    Rewrite(rb"\b(auto)(?=\s++\w++\s*+=)", b"int"),
    Rewrite(rb"\b((?:_Static_assert|static_assert)\s*+" + BRACKETS + rb"\s*+;)", b""),
    Rewrite(rb"\benum\b\s*+\w*+\s*+(:[\w\s]++)(?=[{;])", b""),
    Rewrite(rb"\(\s*+(static|constexpr)\b(?=[^();]*+\)\s*+\{)", b""),  # in a compound literal
    # Old C takes a missing type for `int`.
    Rewrite(
        rb"\b(?:static|extern|register)(?:\s++const)?+()\s++(?!" + BUILT_IN + rb")\w++\s*+(?:[=;]|\(\s*+\))", b" int"
    ),
    Rewrite(rb"(?:\A|(?<=[;}]))\s*+()main\s*+\(", b"int "),
]

IN_CPP = [
    *_IN_BOTH,
    Rewrite(_TYPEOF, b"decltype(sizeof", b")"),
    # A default argument in braces.
    Rewrite(rb"(?<![=!<>])=\s*+(\{\s*+\})(?=\s*+[,)>])", b"0"),
    Rewrite(rb"(?<![=!<>])=\s*+()(?=" + BRACES + rb"\s*+[,)])", b"int"),
    Rewrite(rb"\bco_(?:return|yield)\s*+()\{", b" int"),
    Rewrite(rb"\*()\s*+=\s*+(?:nullptr|NULL|0)\s*+[,)>]", b" _"),  # a pointer parameter with a default and no name
    # Pointers to members.
    Rewrite(rb"(->\*|\.\*)(?=\s*+[\w(])(?<!\d\.\*)", b"+"),
    Rewrite(rb"(?<![\w:])(" + _QUALIFIED + rb"\s*+::)\s*+\*", b""),
    # Explicit instantiations.
    Rewrite(rb"\b((?:extern\s++)?template\s++(?:class|struct|union))\b[^;{}]++;", b"using _ ="),
    Rewrite(rb"\b(extern\s++template)\b(?!\s++(?:class|struct|union)\b)", b"template"),
    Rewrite(rb"\bdecltype\s*+()(?!\(\s*+auto\b)" + BRACKETS + rb"()", b"(", b")"),  # it may hold a comma
    Rewrite(rb"[(,=]\s*+(typename)\s++" + _QUALIFIED + rb"(?:\s*+[({]|(?<=template)\s)", b""),
    Rewrite(rb"->[\w\s:]++(\(\s*+[&*]\s*+\)\s*+\[\w*+\])", b""),  # it returns a reference to an array
    Rewrite(rb"\b(typeid)\s*+" + BRACKETS + rb"()", b"(sizeof", b")"),
    # An operator or a destructor that is called by its name.
    Rewrite(rb"(?:\.|->)\s*+(?:template\s++)?(" + _OPERATOR + rb")(?=\s*+[(<])", b"operator_"),
    Rewrite(rb"\b(operator\s*+\(\s*+\))(?=\s*+<)", b"operator_"),
    Rewrite(rb"(?:\.|->)\s*+(\w++::)~", b""),
    Rewrite(rb"\(\s*+(this)\s++(?=\w)", b""),  # an explicit object parameter
    Rewrite(rb"\bif\s*+((?:!\s*+|not\s++)?consteval)\b", b"(1)"),
    Rewrite(rb"=\s*+delete\s*+(" + BRACKETS + rb")", b""),
    Rewrite(rb"[?:]\s*+(throw)\b(?=\s*+[\w:])", b""),
    Rewrite(rb"\bnew\s++(const|volatile)\b", b""),
    Rewrite(rb"\benum\s*+(:[\w\s:]++)\{", b""),
    Rewrite(rb"[(=]\s*+((?:un)?signed|long|short)\s*+\(", b"int"),
    Rewrite(rb"\bnew\s*+(\()[\w\s:]++(\**+\s*+\))(?=\s*+[;,)])", b" ", b""),
    Rewrite(rb"\w\s++\w++\s*+(:\s*+\d++)\s*+[={]", b""),  # a bit-field with an initial value
    Rewrite(rb"\bfriend\s++(typename\b[^;(){}]++)(?=;)", b"class _"),
    Rewrite(rb"\busing\b[^;.]{1,200}+(\.\.\.)\s*+;", b""),
    # A lambda without parameters, or a static one.
    Rewrite(rb"\]\s*+()(?=mutable\b|noexcept\b|constexpr\b|->[^;{}()]{1,200}+\{)", b"()"),
    Rewrite(rb"[\])]\s*+(static)\s*+(?=\{|->|noexcept\b)", b""),
]

_MODULE_SYNTAX = re.compile(
    rb"\n[ \t]*+(?:(?:export\s++)?(?:import\s*+[<\"][^;\n]*+|(?:import|module)\b\s*+[\w.:\s]*+(?:\[\[[^;]*+)?);"
    rb"|export\b(?P<opens>\s*+\{)?)|(?<=[;{}]) *+export\b(?! *+\{)"
)


def without_module_syntax(code: bytes) -> bytes:
    """The grammar takes `import a;` for a variable, with no error, so this cannot wait for one."""
    if not any(word in code for word in (b"export", b"import", b"module")):
        return code
    return _MODULE_SYNTAX.sub(lambda found: blank(found[0]) + b'extern "C++" {' * bool(found["opens"]), b"\n" + code)[
        1:
    ]
