"""The steps of Kotlin's expressions. `nominal/steps.py` explains the table that they form.

A name can mean a member of any *implicit receiver*: a class around it, the receiver of an extension or that of a
lambda. So most steps have a `context`, the step that added the innermost receiver. `IMPLICIT` is just the classes.
"""

from typing import Final, TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import Unit
from riftmap.source.linking.nominal.steps import (
    IMPLICIT,
    UNKNOWN,
    BaseStep,
    ClassLiteralStep,
    EitherStep,
    LambdaStep,
    Operand,
    TypeStep,
)

# How a `Lookup` uses what it finds.
READ: Final = 0
WRITE: Final = 1
UPDATE: Final = 2
QUALIFY: Final = 3  # it is read, and a member follows

# The `label` of a `Receive` that narrows the receiver which `this` means.
SAME_LABEL: Final = "="

# The `labels` of arguments that have no name.
TRAILING: Final = "{"
SPREAD: Final = "*"


class Lookup(BaseStep, frozen=True, tag=30):
    """`receiver.name`, or just `name`: a property, a class or the start of a package's name."""

    receiver: Operand
    name: str
    context: Operand
    mode: int = READ


class Call(BaseStep, frozen=True, tag=31):
    """Of a function, a constructor, or a value with `invoke`. `local` is the variable or local function of that name.

    `labels` has an item for each argument, or none at all. A lambda is a `LambdaStep` without its result.
    """

    receiver: Operand
    name: str
    context: Operand
    arguments: tuple[Operand, ...] = ()
    labels: tuple[str, ...] = ()
    type_arguments: Operand = UNKNOWN
    local: Operand = IMPLICIT


class Operator(BaseStep, frozen=True, tag=32):
    """A call that the syntax implies, such as `plus`, `get` or `iterator`."""

    receiver: Operand
    name: str
    context: Operand
    arguments: tuple[Operand, ...] = ()


class Construct(BaseStep, frozen=True, tag=33):
    """A constructor is called for a base class, by another constructor or by the entry of an enum."""

    created: Operand
    arguments: tuple[Operand, ...] = ()
    labels: tuple[str, ...] = ()


class Closure(BaseStep, frozen=True, tag=34):
    """The function type that a lambda has, and the context inside it.

    It is the argument at `position` of the call `place`, where `earlier` are the results of the lambdas before it.
    Without a position, `place` is the type that is expected.
    """

    place: Operand
    position: int
    context: Operand
    label: str = ""
    earlier: tuple[Operand, ...] = ()


class ClosureParameter(BaseStep, frozen=True, tag=35):
    """`otherwise` is what `it` means if the lambda has no parameter."""

    closure: Operand
    position: int
    otherwise: Operand = UNKNOWN


class CallResult(BaseStep, frozen=True, tag=36):
    """The result of a call, once those of its lambdas are known."""

    call: Operand
    results: tuple[Operand, ...]


class Receive(BaseStep, frozen=True, tag=37):
    """The context in which `value` is the innermost receiver. It is not `this` if it has no `label`."""

    value: Operand
    context: Operand
    label: str


class Enter(BaseStep, frozen=True, tag=38):
    """The context in a local class."""

    context: Operand


class This(BaseStep, frozen=True, tag=39):
    context: Operand
    label: str = ""


class Super(BaseStep, frozen=True, tag=40):
    """`super<named>@label`"""

    named: Operand = UNKNOWN
    label: str = ""


class Narrow(BaseStep, frozen=True, tag=41):
    """A smart cast: `value` is known to be of the type `tested` too."""

    value: Operand
    tested: Operand


class Reference(BaseStep, frozen=True, tag=42):
    """`receiver::name`. Its value is a function type. `closure` is the one that is expected."""

    receiver: Operand
    name: str
    context: Operand
    closure: Operand = UNKNOWN


class Returning(BaseStep, frozen=True, tag=43):
    """The function type `function`, with another result."""

    function: Operand
    result: Operand


class Returned(BaseStep, frozen=True, tag=44):
    """The result of the function type `function`."""

    function: Operand


class Actual(BaseStep, frozen=True, tag=45):
    """An `actual` class or top-level member implements the `expect` one of its name."""

    name: str
    is_class: bool


KotlinStep: TypeAlias = (
    (TypeStep | ClassLiteralStep | EitherStep | LambdaStep)
    | (Lookup | Call | Operator | Construct | Reference | Actual)
    | (Closure | ClosureParameter | CallResult | Returning | Returned)
    | (Receive | Enter | This | Super | Narrow)
)


class KotlinBody(Struct, array_like=True, gc=False):
    """As `StepTable`, with Kotlin's steps."""

    steps: list[KotlinStep] = []
    scopes: list[int] = []
    units: list[Unit] = []
