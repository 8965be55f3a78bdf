"""The kinds of reference, and the flags that are added to them."""

from typing import Final

from riftmap.model.kinds import EDGE_KINDS

EXTENDS, IMPLEMENTS, CREATE, CALL, ACCESS, TYPE, ANNOTATION, EXPAND, INCLUDE, IMPORT, REEXPORT, SIGNATURE = range(
    len(EDGE_KINDS)
)

WRITTEN: Final = 16  # the file itself names the target
FOR_TYPES: Final = 32  # only a type checker sees it
IN_FUNCTION: Final = 64  # its import runs inside a function
WRITES: Final = 128  # it assigns to a field
