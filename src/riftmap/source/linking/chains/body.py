"""What a walker hands to the linker about a file's code."""

from typing import Final

from msgspec import Struct

from riftmap.source.facts.outline import Unit

# Added to the kind of a use, beside the flags in `kinds`.
IF_KNOWN: Final = 1 << 9  # a word that need not be a name, such as one in a macro's body
UNEVALUATED: Final = 1 << 10  # in an annotation that is not worked out when the code runs
IF_CONSTRUCTOR: Final = 1 << 11  # a call that is one only if its callee is a class with a constructor


class Expression(Struct, array_like=True, gc=False):
    """A chain in one declaration. Its last `written` steps stand in the code, and the rest came from a local name."""

    scope: int
    chain: str
    written: int
    kind: int


class ChainBody(Struct, array_like=True, gc=False):
    """The units refer to the expressions by their places."""

    expressions: list[Expression]
    units: list[Unit]
