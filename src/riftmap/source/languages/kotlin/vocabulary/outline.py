"""What the outline of a Kotlin file says beyond that of a Java file.

The first declaration of a file with top-level functions, properties or type aliases is the file itself. An extension's
receiver is its first parameter, as in compiled code.
"""

from typing import Final, NamedTuple

from riftmap.source.facts.outline import Member

# Kinds of declaration.
FILE: Final = "file"
OBJECT: Final = "object"
COMPANION: Final = "companion"

# Flags of a `Declaration` or a `Member`.
EXPECT: Final = 1 << 27
ACTUAL: Final = 1 << 28

# Flags of a `Member`.
OVERRIDE: Final = 1 << 26
WITHDRAWN: Final = 1 << 35  # deprecated with the level `HIDDEN`: only compiled code can use it

# Flags of a `Declaration`.
INNER: Final = 1 << 29
DATA: Final = 1 << 30
CALLS_BASE: Final = 1 << 31  # one of its `bases` is surely a class
KOTLIN_CLASS: Final = 1 << 33
FUNCTIONAL: Final = 1 << 34  # `fun interface`

# The name of a member whose type is an interface that its class implements with `by`.
DELEGATE: Final = "(by)"

# The name of an implied copy of a member that is used without its own name. So an edit of that concerns all files.
UNNAMED: Final = "()"

# The names of function types. `A.(B) -> C` is `#Receiver2<A, B, C>`, and `(A, B) -> C` is `#Function2<A, B, C>`.
FUNCTION_TYPE: Final = "#Function"
RECEIVER_TYPE: Final = "#Receiver"
MAX_FUNCTION_ARITY: Final = 22

# Stands before each parameter's name, so that an edit of a member of that name does not seem to concern it.
NAME_MARK: Final = "$"
DEFAULT_MARK: Final = "="
VARARG_MARK: Final = "*"


class Particulars(NamedTuple):
    """A member's `depends`.

    `parameters` has their names, as in `$price $rate= $rest*`. `recipe` tells how to infer its type, if it writes none.
    """

    parameters: str = ""
    recipe: str = ""
    java_name: str = ""


def particulars_of(member: Member) -> Particulars:
    """For a member that Kotlin declares."""
    return Particulars(*member.depends)


def is_kotlin(path: str) -> bool:
    """Whether a file of the JVM's world is Kotlin's."""
    return path[-3:].lower() == ".kt"
