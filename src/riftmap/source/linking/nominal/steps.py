"""A file's expressions as a flat table of steps, so that linking is one loop and equal expressions cost once.

A step is a tuple of an operation and its operands. An operand that is an expression is the index of an earlier step,
or one of the negative constants. A local variable is replaced by the step that gives its type.
"""

from typing import Any

from msgspec import Struct

from riftmap.source.facts.outline import Unit

(
    TYPE,  # text, edge kind
    THIS,  # class name as a step, or IMPLICIT
    SUPER,  # likewise
    NAME,  # name
    FIELD,  # receiver, name
    CALL,  # receiver or IMPLICIT, name, explicit type arguments, *arguments
    NEW,  # type, *arguments
    DELEGATE,  # THIS or SUPER step, *arguments: one constructor calls another
    WRITE,  # target, whether it is also read
    INDEX,  # array
    ELEMENT,  # iterable
    PLUS,  # left, right
    ARITHMETIC,  # left, right
    EITHER,  # one branch, the other
    CAST,  # type, value
    LAMBDA,  # arity, result
    REFERENCE,  # receiver, name: a method as a value
    PARAMETER,  # the call or type that a lambda is given to, its position, its parameter (-1: the argument)
    CASE,  # selector, name
    COMPONENT,  # record or tuple, position
    CLASS,  # type
    STATIC,  # type, used as a receiver
    AWAIT,  # task
    TUPLE,  # *items
) = range(24)

UNKNOWN, IMPLICIT, NULL, TRUTH, INT, LONG, FLOAT, DOUBLE, CHAR, BOOLEAN, STRING = range(-1, -12, -1)
LITERALS = range(STRING, INT + 1)

# `Unit.member` for code outside methods.
HEADER, INITIALISER, STATIC_INITIALISER = -1, -2, -3


class Body(Struct, array_like=True, gc=False):
    """`scopes` gives each step's declaration. The steps are the expressions that `units` use."""

    steps: list[Any] = []
    scopes: list[int] = []
    units: list[Unit] = []
