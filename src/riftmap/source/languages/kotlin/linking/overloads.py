"""Which of several functions or properties suits a receiver and its arguments, and what its type variables are."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from riftmap.source.facts.outline import EXTENSION, PRIVATE, VARIADIC
from riftmap.source.languages.kotlin.linking.world import LIBRARY_FILE, KotlinWorld
from riftmap.source.languages.kotlin.vocabulary.outline import (
    ACTUAL,
    DEFAULT_MARK,
    NAME_MARK,
    OVERRIDE,
    VARARG_MARK,
    particulars_of,
)
from riftmap.source.languages.kotlin.vocabulary.steps import SPREAD, TRAILING
from riftmap.source.linking.nominal.classes import (
    ALIAS,
    MISSING,
    OUTSIDE,
    VARIABLE,
    Class,
    Feature,
    LambdaClass,
    Type,
    first_argument,
)
from riftmap.source.linking.nominal.generics import Arguments, arguments_as, unaliased

# How a value suits a parameter.
FITS: Final = 0
FITS_LOOSELY: Final = 1  # its type arguments are wider than those asked for, as inference may have left them
MAY_FIT: Final = 2  # a type is not known well enough to tell
CLASHES: Final = 3  # only by its type arguments
MISFITS: Final = 4

# How a function suits a call. Up to `LIKELY`, the search ends with it.
EXACT: Final = 0
LIKELY: Final = 1
DOUBTFUL_RECEIVER: Final = 2
WRONG_TYPE_ARGUMENTS: Final = 3
WRONG_ARGUMENTS: Final = 4

_NO_VARARG: Final = -1
_UNSEEN_KINDS = (OUTSIDE, MISSING, ALIAS)


class ParameterLayout(Struct, gc=False):
    """How a function takes its arguments. `parameters` are without the `receiver` of an extension."""

    receiver: Type | None
    parameters: list[Type | None]
    positions: dict[str, int]
    required: frozenset[int]
    vararg: int

    def types_for(self, count: int, labels: tuple[str, ...]) -> Sequence[Type | None] | None:
        """The parameter that each argument is given for, or None if they do not go together."""
        parameters = self.parameters
        if self.vararg == _NO_VARARG:
            if count > len(parameters) or count < len(self.required):
                return None
            if count == len(parameters) and not any(labels[:-1]):
                return parameters if not labels or labels[-1] in (TRAILING, SPREAD) else self._by_name(count, labels)
        return self._by_name(count, labels)

    def _by_name(self, count: int, labels: tuple[str, ...]) -> list[Type | None] | None:
        types = []
        given = set()
        following = 0
        for label in labels or ("",) * count:
            if label == TRAILING:
                position = len(self.parameters) - 1
            elif label and label != SPREAD:
                position = self.positions.get(label, -1)
            else:
                position = following
            if not 0 <= position < len(self.parameters):
                return None
            declared = self.parameters[position]
            if position != self.vararg:
                following = position + 1
            elif label in ("", TRAILING):
                declared = _item_of(declared)
            types.append(declared)
            given.add(position)
        return types if given >= self.required else None


class Choice(Struct, gc=False):
    """`parameters` has an item for each argument."""

    feature: Feature
    shape: ParameterLayout
    parameters: Sequence[Type | None]
    grade: int
    doubts: int


def _item_of(array: Type | None) -> Type | None:
    return first_argument(array) if array and array.arguments else None


class Chooser:
    def __init__(self, world: KotlinWorld) -> None:
        self._world = world
        self._shapes: dict[Feature, ParameterLayout] = {}
        self._choices: dict[tuple[object, ...], Choice | None] = {}
        self._unrelated: dict[tuple[Class, Class], int] = {}
        self._open: dict[Class, bool] = {}
        self._whole_numbers = {world.lang(name) for name in ("Long", "Short", "Byte")}
        self._final = {world.string, *map(world.lang, ("Boolean", "Character", "Float", "Double", "Integer"))}
        self._final |= self._whole_numbers

    def is_open(self, cls: Class) -> bool:
        """Whether it has ancestors that are not known."""
        known = self._open.get(cls)
        if known is None:
            known = self._open[cls] = any(each.kind in _UNSEEN_KINDS for each in cls.ancestors())
        return known

    def shape_of(self, feature: Feature) -> ParameterLayout:
        shape = self._shapes.get(feature)
        if shape is None:
            member = feature.member
            parameters = list(map(self._world.kotlin_type, feature.resolved().parameters))
            receiver = parameters.pop(0) if member.flags & EXTENSION else None
            vararg = len(parameters) - 1 if member.flags & VARIADIC else _NO_VARARG
            required = set(range(len(parameters)))
            positions = {}
            if self._world.is_kotlin[feature.owner.file] and member.depends:
                for position, name in enumerate(particulars_of(member).parameters.split()):
                    positions[name.strip(NAME_MARK + DEFAULT_MARK + VARARG_MARK)] = position
                    if name[-1] == VARARG_MARK:
                        vararg = position
                    elif name[-1] == DEFAULT_MARK:
                        required.discard(position)
                if len(required) == len(parameters) and (overridden := self._with_defaults(feature)):
                    required = set(self.shape_of(overridden).required)
            required.discard(vararg)
            shape = self._shapes[feature] = ParameterLayout(
                receiver, parameters, positions, frozenset(required), vararg
            )
        return shape

    def _with_defaults(self, feature: Feature) -> Feature | None:
        """A function has the default values of the one that it overrides, or of the `expect` one."""
        member = feature.member
        if not member.flags & (OVERRIDE | ACTUAL):
            return None
        owners = feature.owner.ancestors() if member.flags & OVERRIDE else [feature.owner]
        classes = (cls for owner in owners for cls in self._world.counterparts(owner))
        namesakes = (other for cls in classes for other in cls.features().get(member.name, ()))
        alike = [each for each in namesakes if len(each.member.parameters) == len(member.parameters)]
        same = [each for each in alike if each.member.parameters == member.parameters and each.member.optional]
        candidates = same or (alike if member.flags & OVERRIDE else [])
        return next((each for each in candidates if each.member.optional), None)

    def choose(
        self,
        features: Sequence[Feature],
        receiver: Type | None,
        arguments: Arguments,
        labels: tuple[str, ...],
        file: int,
    ) -> Choice | None:
        """The best that `file` can call. `receiver` matters to extensions only."""
        key = (*features, receiver, labels, *arguments)
        if key in self._choices:
            return self._choices[key]
        best = self._best_of(features, receiver, arguments, labels, file)
        for feature in features:
            if feature.member.flags & PRIVATE:  # so the choice depends on the file
                return best
        self._choices[key] = best
        return best

    def _best_of(
        self,
        features: Sequence[Feature],
        receiver: Type | None,
        arguments: Arguments,
        labels: tuple[str, ...],
        file: int,
    ) -> Choice | None:
        best = None
        fit = self.fit
        for feature in features:
            flags = feature.member.flags
            if flags & PRIVATE and feature.owner.file != file:
                continue
            shape = self._shapes.get(feature) or self.shape_of(feature)
            of_receiver = fit(receiver, shape.receiver) if flags & EXTENSION else FITS
            if of_receiver == MISFITS:
                continue
            parameters = shape.types_for(len(arguments), labels) if arguments or shape.required else ()
            if parameters is None:
                continue
            fits = list(map(fit, arguments, parameters))
            worst = max(fits) if fits else FITS
            if worst == MISFITS:
                grade = WRONG_ARGUMENTS
            elif CLASHES in (worst, of_receiver):
                grade = WRONG_TYPE_ARGUMENTS
            else:
                grade = DOUBTFUL_RECEIVER if of_receiver == MAY_FIT else LIKELY if worst else EXACT
            if grade > DOUBTFUL_RECEIVER and of_receiver == MAY_FIT:
                continue
            choice = Choice(feature, shape, parameters, grade, sum(fits) + of_receiver)
            if best is None or self._is_better(choice, best, arguments):
                best = choice
        return best

    def _is_better(self, choice: Choice, rival: Choice, arguments: Arguments) -> bool:
        """`rival` was found first, and wins a tie."""
        if choice.grade != rival.grade and max(choice.grade, rival.grade) > LIKELY:
            return choice.grade < rival.grade
        if choice.doubts != rival.doubts and None not in arguments:
            return choice.doubts < rival.doubts
        own = [choice.shape.receiver, *choice.parameters]
        other = [rival.shape.receiver, *rival.parameters]
        is_as_specific = all(map(self._is_within, own, other))
        if is_as_specific != all(map(self._is_within, other, own)):
            return is_as_specific
        return _left_unsaid(choice) < _left_unsaid(rival)

    def _is_within(self, narrow: Type | None, wide: Type | None, depth: int = 0) -> bool:
        if wide is None:
            return True
        target = wide.cls.erasure()
        if target is self._world.root:
            return True
        if narrow is None:
            return False
        if target not in narrow.cls.ancestors():
            return self.fit(narrow.cls.plain, target.plain) == FITS
        inner = zip(arguments_as(narrow, target), wide.arguments, strict=False)
        return depth > 1 or all(self._is_within(given, declared, depth + 1) for given, declared in inner)

    def fit(self, given: Type | None, declared: Type | None, depth: int = 0) -> int:
        if declared is None:
            return FITS
        world = self._world
        target = declared.cls
        if target.kind == VARIABLE:
            target = target.erasure()
        if target is world.root:
            return FITS
        if given is None:
            return MAY_FIT
        cls = given.cls
        if cls is target or target in cls.ancestors():
            if not declared.arguments or depth > 1 or target in world.function_types:
                return FITS
            pairs = zip(arguments_as(given, target), declared.arguments, strict=False)
            return max([self._fit_argument(inner, wanted, depth + 1) for inner, wanted in pairs], default=FITS)
        grade = self._unrelated.get((cls, target))
        if grade is None:
            grade = self._unrelated[cls, target] = self._fit_unrelated(cls, target)
        return grade

    def _fit_unrelated(self, cls: Class, target: Class) -> int:
        world = self._world
        if cls is world.null or self._fits_on_a_platform(cls, target):
            return FITS
        if isinstance(cls, LambdaClass):
            return self._fit_function(cls.arity, target)
        if cls in world.function_types:
            count = len(cls.variables) - 1
            return self._fit_function(count - world.function_types.get(target, False), target)
        if cls is world.whole_literal and target in self._whole_numbers:
            return MAY_FIT
        if target.id >= 0 or target in self._final:
            return MAY_FIT if cls.kind == MISSING else MISFITS
        return MAY_FIT if self.is_open(cls) or (target.kind in _UNSEEN_KINDS and _may_be(cls, target)) else MISFITS

    def _fits_on_a_platform(self, cls: Class, target: Class) -> bool:
        """An `expect` class and its `actual` one are the same type."""
        wanted = self._on_all_platforms([target])
        return any(not wanted.isdisjoint(each.ancestors()) for each in self._on_all_platforms(cls.ancestors()))

    def _on_all_platforms(self, classes: Iterable[Class]) -> set[Class]:
        twins = {twin for cls in classes for twin in self._world.counterparts(cls)}
        return {unaliased(twin.plain).cls if twin.kind == ALIAS else twin for twin in twins} - {self._world.root}

    def _fit_argument(self, given: Type | None, declared: Type | None, depth: int) -> int:
        """For a type argument. Its variance is not known, so either way round will do."""
        if given is None or declared is None or self.fit(given, declared, depth) < CLASHES:
            return FITS
        is_wider = given.cls is not declared.cls and given.cls.erasure() in declared.cls.ancestors()
        return FITS_LOOSELY if is_wider else CLASHES

    def _fit_function(self, arity: int | None, target: Class) -> int:
        """`arity` is that of a `LambdaStep`."""
        has_receiver = self._world.function_types.get(target)
        if has_receiver is not None:
            wanted = len(target.variables) - 1 - has_receiver
        elif function := target.function():
            wanted = len(function.member.parameters) - bool(function.member.flags & EXTENSION)
        else:
            return MAY_FIT if target.kind in _UNSEEN_KINDS else MISFITS
        if arity is not None and wanted != arity and not (arity < 0 and wanted < 2):
            return MISFITS
        return MAY_FIT if has_receiver is None else FITS


def _may_be(cls: Class, outside: Class) -> bool:
    """`library/` lists only some supertypes, and a library's class may be an alias of one with the same name."""
    ending = "." + outside.name.rpartition(".")[2]
    return cls.file == LIBRARY_FILE or any(ancestor.name.endswith(ending) for ancestor in cls.ancestors())


def _left_unsaid(choice: Choice) -> tuple[bool, int]:
    """Kotlin prefers a function without a vararg, and then one that needs no default values."""
    return choice.shape.vararg != _NO_VARARG, len(choice.shape.parameters)
