"""An expression as a chain: a root and the operations on it, joined by dots, such as `Shop.().stock.[]`.

A local variable is replaced by the chain that gives its value. Any operation not listed here is a member's name.
"""

import re

from msgspec import Struct

from riftmap.source.facts.outline import Unit

# Roots. Those with a number refer to a declaration or an import of the same file.
UNKNOWN = "?"
FOREIGN = "'"  # a value of a built-in type
INSTANCE_OF, CLASS, SUPER_OF, IMPORTED = "@", "%", "^", "&"

# Operations. A call may give its number of arguments, as in `(2)`.
CALL = ".()"
INSTANCE = ".!"  # from a type to a value of it
ITEM = ".[]"  # by index or key
EACH = ".~"  # by iteration
SEQUENCE = ".*"  # from a value to a sequence of such values
MAPPING = ".{}"
POINTER = ".>"  # to a value that passes every member on, as a smart pointer does

OPERATION_MARKS = "(![~*{>"
MAX_CHAIN = 400
_NOT_PLAIN = re.compile(r"""^(?:[?'"@%^&=(!\[~*{>]|$)|[. ]""")

# Added to the kind of a use, beside the flags in `kinds`.
IF_KNOWN = 256  # a word that need not be a name, such as one in a macro's body
UNEVALUATED = 512  # in an annotation that is not worked out when the code runs


def as_name(text: str) -> str:
    """Any string as a name in a chain. One that would read as something else is quoted, with its dots escaped."""
    return '"' + text.replace(".", r"\x2e") + '"' if _NOT_PLAIN.search(text) else text


class Expression(Struct, array_like=True, gc=False):
    """A chain in one declaration. Its last `written` parts stand in the code, and the rest came from a local name."""

    scope: int
    chain: str
    written: int
    kind: int


class ChainBody(Struct, array_like=True, gc=False):
    expressions: list[Expression]
    units: list[Unit]
