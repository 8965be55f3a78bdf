"""A file's expressions as a flat table of steps, so that linking is one loop and equal expressions cost once.

A field of the type `Operand` is an expression: the index of an earlier step, or one of the negative constants below.
A local variable is replaced by the step that gives its type. So `Coin c = pick(); c.flip(2)` is:

    0  TypeStep("Coin")
    1  CallStep(receiver=IMPLICIT, name="pick")
    2  CallStep(receiver=0, name="flip", arguments=(INT,))
"""

from typing import Final, TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import Unit
from riftmap.source.linking import kinds

Operand: TypeAlias = int

UNKNOWN: Final = -1
IMPLICIT: Final = -2  # no receiver or qualifier is written
NULL: Final = -3
VOID: Final = -4  # what a block without `return` gives
TRUTH: Final = -5  # a boolean that is no literal
INT: Final = -6
LONG: Final = -7
FLOAT: Final = -8
DOUBLE: Final = -9
CHAR: Final = -10
BOOLEAN: Final = -11
STRING: Final = -12
LITERALS: Final = range(STRING, INT + 1)
CONSTANTS: Final = range(STRING, 0)

# `Unit.member` for code outside methods.
HEADER: Final = -1
INITIALISER: Final = -2
STATIC_INITIALISER: Final = -3


class BaseStep(Struct, frozen=True, array_like=True, gc=False):
    """A step is stored as its tag and its fields."""


class TypeStep(BaseStep, frozen=True, tag=0):
    """A type as it is written. `kind` is that of the reference to it."""

    text: str
    kind: int = kinds.TYPE


class ThisStep(BaseStep, frozen=True, tag=1):
    """`this`, or `Outer.this`."""

    qualifier: Operand = IMPLICIT


class SuperStep(BaseStep, frozen=True, tag=2):
    qualifier: Operand = IMPLICIT


class NameStep(BaseStep, frozen=True, tag=3):
    """A name that is no local variable: a field, a class, or the start of a package's name."""

    name: str
    reads: bool = True
    writes: bool = False
    followed_by: str = ""  # the member after the dot, where that decides what the name means


class FieldStep(BaseStep, frozen=True, tag=4):
    """A name after a dot."""

    receiver: Operand
    name: str
    reads: bool = True
    writes: bool = False


class CallStep(BaseStep, frozen=True, tag=5):
    """`type_arguments` are those that are written, as a tuple type."""

    receiver: Operand
    name: str
    type_arguments: Operand = UNKNOWN
    arguments: tuple[Operand, ...] = ()


class NewStep(BaseStep, frozen=True, tag=6):
    created: Operand
    arguments: tuple[Operand, ...] = ()


class DelegateStep(BaseStep, frozen=True, tag=7):
    """A constructor calls another. `created` is `this`, `super`, or the base of an anonymous class."""

    created: Operand
    arguments: tuple[Operand, ...] = ()


class IndexStep(BaseStep, frozen=True, tag=8):
    """`source[...]`"""

    source: Operand


class ElementStep(BaseStep, frozen=True, tag=9):
    """The variable of a loop over `source`."""

    source: Operand


class PlusStep(BaseStep, frozen=True, tag=10):
    left: Operand
    right: Operand


class ArithmeticStep(BaseStep, frozen=True, tag=11):
    left: Operand
    right: Operand


class EitherStep(BaseStep, frozen=True, tag=12):
    """One of two values, as in a conditional expression."""

    left: Operand
    right: Operand


class CastStep(BaseStep, frozen=True, tag=13):
    wanted: Operand
    value: Operand = UNKNOWN


class LambdaStep(BaseStep, frozen=True, tag=14):
    """Without an `arity` it stands in for a method reference, which may take any number of arguments."""

    arity: int | None
    result: Operand = UNKNOWN


class ReferenceStep(BaseStep, frozen=True, tag=15):
    """`receiver::name`, in a place that expects the type `expected`. A constructor has no name."""

    receiver: Operand
    name: str
    expected: Operand


class ArgumentStep(BaseStep, frozen=True, tag=16):
    """The type that `call` expects at a position."""

    call: Operand
    position: int


class ParameterStep(BaseStep, frozen=True, tag=17):
    """A parameter of a lambda, in a place that expects the type `expected`."""

    expected: Operand
    position: int


class CaseStep(BaseStep, frozen=True, tag=18):
    """The label of a case, which may be a constant of the selector's enum."""

    selector: Operand
    name: str


class ComponentStep(BaseStep, frozen=True, tag=19):
    """A part of a record or a tuple."""

    whole: Operand
    position: int


class ClassLiteralStep(BaseStep, frozen=True, tag=20):
    named: Operand


class StaticStep(BaseStep, frozen=True, tag=21):
    """A type whose name stands where a value could."""

    named: Operand


class AwaitStep(BaseStep, frozen=True, tag=22):
    task: Operand


class TupleStep(BaseStep, frozen=True, tag=23):
    items: tuple[Operand, ...]


Invocation: TypeAlias = CallStep | NewStep | DelegateStep
Step: TypeAlias = (
    (TypeStep | ThisStep | SuperStep | NameStep | FieldStep | CaseStep | StaticStep | ClassLiteralStep)
    | (Invocation | LambdaStep | ReferenceStep | ArgumentStep | ParameterStep)
    | (IndexStep | ElementStep | PlusStep | ArithmeticStep | EitherStep | CastStep)
    | (ComponentStep | AwaitStep | TupleStep)
)


class StepTable(Struct, array_like=True, gc=False):
    """A file's body. `scopes` gives each step's declaration. The steps are the expressions that `units` use."""

    steps: list[Step] = []
    scopes: list[int] = []
    units: list[Unit] = []
