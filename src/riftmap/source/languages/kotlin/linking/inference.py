"""The types that Kotlin leaves unwritten: of type variables in a call, of branches, and of members."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from riftmap.source.languages.kotlin.linking.overloads import Choice
from riftmap.source.linking.nominal.classes import FUNCTION, Bindings, Class, Feature, Type
from riftmap.source.linking.nominal.generics import Arguments, arguments_as, unify

MAX_CHAIN = 100  # members whose types are inferred from each other

_MAX_DEPTH = 4


def common_type(left: Type | None, right: Type | None, depth: int = 0) -> Type | None:
    """The nearest that both are. One that is not known is taken to be like the other."""
    if left is None or left.cls is left.cls.world.null or left == right:
        return right or left
    if right is None or right.cls is left.cls.world.null or depth > _MAX_DEPTH:
        return left
    theirs = right.cls.ancestors()
    shared = [cls for cls in left.cls.ancestors() if cls in theirs]
    nearest = right.cls if right.cls in shared else shared[0]
    pairs = zip(arguments_as(left, nearest), arguments_as(right, nearest), strict=False)
    return Type(nearest, tuple([common_type(first, second, depth + 1) for first, second in pairs]))


def class_bindings(owner: Class, receiver: Type | None) -> Bindings:
    """The variables of `owner`, as a receiver has them."""
    bindings: Bindings = dict.fromkeys(owner.variables.values())
    if receiver and bindings:
        bindings.update(zip(owner.variables.values(), arguments_as(receiver, owner), strict=False))
    return bindings


def call_bindings(
    choice: Choice, variables: Sequence[Class], receiver: Type | None, arguments: Arguments, explicit: Arguments
) -> Bindings:
    """`variables`, as far as the receiver of an extension and the arguments other than lambdas settle them."""
    bindings: Bindings = dict.fromkeys(variables)
    bindings.update(zip(variables, explicit, strict=False))
    unify(choice.shape.receiver, receiver, bindings)
    merged: dict[Type | None, Type | None] = {}
    for declared, given in zip(choice.parameters, arguments, strict=False):
        if given is not None and given.cls.kind != FUNCTION:
            merged[declared] = common_type(merged.get(declared), given)
    for declared, given in merged.items():
        unify(declared, given, bindings)
    for variable in variables:
        if variable.declaration.bases and (known := bindings[variable]):
            for bound in variable.supers():  # `T` in `C : List<T>`
                if bound.arguments:
                    unify(bound, known, bindings)
    return bindings


def with_bounds(bindings: Bindings) -> Bindings:
    """A variable that nothing has settled is at least its bound."""
    bounded = dict(bindings)
    for variable, known in bindings.items():
        if known is None and variable.declaration.bases and variable.erasure() is not variable.world.root:
            bounded[variable] = variable.erasure().plain
    return bounded


class _Inferred(NamedTuple):
    """`chain` is the length of the longest chain of inferences that it took."""

    type: Type | None
    chain: int


class _Endless(Exception):
    """An inference needs itself, or more than `MAX_CHAIN` others."""

    def __init__(self, is_circle: bool) -> None:
        self.is_circle = is_circle


class MemberTypes:
    """Remembers inferred types. What is given up on does not depend on which member is asked for first."""

    def __init__(self) -> None:
        self._known: dict[Feature, _Inferred] = {}
        self._in_circles: set[Feature] = set()
        self._open: dict[Feature, int] = {}  # those being inferred, with the longest chain below each so far

    def type_of(self, feature: Feature, infer: Callable[[Feature], Type | None]) -> Type | None:
        """`infer` may ask for the types of other members."""
        if self._open:
            return self._needed(feature, infer)
        try:
            return self._needed(feature, infer)
        except _Endless as endless:
            if endless.is_circle:
                self._in_circles.update(self._open)
            else:
                self._known[feature] = _Inferred(None, MAX_CHAIN + 1)
            self._open.clear()
            return None

    def _needed(self, feature: Feature, infer: Callable[[Feature], Type | None]) -> Type | None:
        if feature in self._open or feature in self._in_circles:
            raise _Endless(is_circle=True)
        known = self._known.get(feature)
        if len(self._open) + (known.chain if known else 1) > MAX_CHAIN:
            raise _Endless(is_circle=False)
        if known is None:
            self._open[feature] = 0
            inferred = infer(feature)
            known = self._known[feature] = _Inferred(inferred, self._open.pop(feature) + 1)
        if self._open:
            asker = next(reversed(self._open))
            self._open[asker] = max(self._open[asker], known.chain)
        return known.type
