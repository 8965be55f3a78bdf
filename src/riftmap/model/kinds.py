"""The closed sets of names that facts, models and results share."""

from typing import Literal

Level = Literal["class", "file", "package", "component"]
FileRole = Literal["product", "test", "generated", "vendored"]

# Entities that own the code outside classes.
FILE_KINDS = ("module", "file")
FUNCTION_KINDS = ("function", "method", "constructor")

EDGE_KINDS = (
    "extends",
    "implements",
    "create",
    "call",
    "access",  # a field, a global or a constant
    "type",
    "annotation",
    "macro",
    "include",
    "import",  # an import that no entity of the file uses
    "reexport",  # an import that a package's front file passes on
    "signature",  # a type in the declaration of a called method or an accessed field
)

ROLES = ("field", "method", "constructor")
