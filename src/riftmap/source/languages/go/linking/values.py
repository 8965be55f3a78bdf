"""The type of each step of a chain: calls with inferred type arguments, items, ranges and the keys of literals."""

from riftmap.source.languages.go.linking.members import GoMembers, behind_pointer
from riftmap.source.languages.go.linking.packages import BUILT_IN, GoPackage
from riftmap.source.languages.go.linking.types import LIBRARY, VARIABLE, GoType, TypeBindings
from riftmap.source.languages.go.vocabulary.notation import (
    KEY_MARK,
    NOTED_MARK,
    OF_FUNCTION,
    TYPE_MARK,
    VALUE_MARK,
    Shape,
    arguments_in,
)
from riftmap.source.languages.go.vocabulary.predeclared import is_exported, is_standard
from riftmap.source.linking.chains.notation import ChainStep, Sign, split_last
from riftmap.source.linking.chains.things import OUTSIDE, Outside, Returns, Space, Symbol, Thing
from riftmap.source.linking.job import Job

_SEQUENCES = (Shape.SLICE, Shape.ARRAY, Shape.VARIADIC)


class GoWorld(GoMembers):
    """`noted` has the values of the body that is being linked."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.noted: list[str] = []
        self._is_comparing_methods = False

    def find(self, chain: str, context: Space) -> Thing:
        """Most chains are one step longer than one that is known, and need not be traced from their root."""
        found = context.found
        if chain in found:
            return found[chain]
        head, step = split_last(chain)
        if head and head not in found:
            return super().find(chain, context)
        cuts = self.cuts
        thing = self.apply(self.settle(found[head]), step, context) if head else self.root(step, context)
        if cuts == self.cuts:
            found[chain] = thing
        return thing

    def root(self, step: ChainStep, context: Space) -> Thing:
        mark = step.name[:1]
        if mark == VALUE_MARK:
            return self.type_for(step.name[1:], context.file)
        if mark == TYPE_MARK:
            return Returns(self.type_for(step.name[1:], context.file))
        if mark == NOTED_MARK:
            chain = self.noted[int(step.name[1:])]
            return self.guarded((context, step.name), lambda: self.find(chain, context))
        return super().root(step, context)

    def apply(self, value: Thing, step: ChainStep, context: Space) -> Thing:
        if not step.is_operation:
            if step.name[0] == KEY_MARK:
                return self._key(value, step.name, context)
            return None if value is None else self.member(value, step.name, context)
        if value is None:
            return None
        if step.is_call:
            return self.call(value, step, context)
        if step.sign is Sign.ITEM:
            return self._indexed(value, step, context)
        known = self.as_type(value)
        if step.sign is Sign.VALUE:
            return known
        if step.sign is Sign.EACH:
            return self._yielded(known, int(step.name[1:]), context.file)
        return self._part(known, int(step.name[1:]))

    def member(self, value: Thing, name: str, context: Space) -> Thing:
        if type(value) is GoType:
            return self.select(value, name, context.file)
        if type(value) is GoPackage:
            return self.module_member(value, name, context)
        if type(value) is Outside:
            return super().member(value, name, context)
        return self.select(self.as_type(value), name, context.file)

    def _key(self, whole: Thing, step: str, context: Space) -> Thing:
        """A field, unless the literal is a map's or an array's. A library's type has only exported ones."""
        name = step.lstrip(KEY_MARK)
        known = self.as_type(whole)
        inner = self.underlying(known, context.file)
        if not inner.shape and (inner.space.kind != LIBRARY or is_exported(name)):
            return self.select(known, name, context.file)
        if step.startswith(KEY_MARK * 2):
            return BUILT_IN
        return self.named(name, context)

    # Containers

    def _indexed(self, value: Thing, step: ChainStep, context: Space) -> Thing:
        if type(value) is GoType:
            return self._item(value, context.file)
        arguments = tuple(self.as_type(self.find(chain, context)) for chain in arguments_in(step.name))
        if type(value) is Symbol:
            return self.types.substituted(self.as_type(value), self.types.bindings(OF_FUNCTION, arguments))
        if type(value) is Outside:
            return None if any(each.is_own for each in arguments) and not is_standard(value.name) else OUTSIDE
        return Returns(self.as_type(value, arguments))

    def _item(self, container: GoType, file: int) -> Thing:
        inner = self.underlying(container, file)
        if inner.shape in _SEQUENCES or inner.shape == Shape.MAP:
            return inner.arguments[-1]
        return _from_library(inner)

    def _yielded(self, source: GoType, position: int, file: int) -> Thing:
        inner = self.underlying(source, file)
        if inner.shape in _SEQUENCES:
            return inner.arguments[0] if position else OUTSIDE
        if inner.shape in (Shape.MAP, Shape.CHANNEL):
            return self._part(inner, position)
        if inner.shape == Shape.FUNCTION and (parameters := inner.arguments[0].arguments):
            visitor = self.underlying(parameters[0], file)
            return self._part(visitor.arguments[0], position) if visitor.shape == Shape.FUNCTION else None
        # A range over a number yields numbers of its type.
        return source if source.is_own and not inner.is_own and not position else _from_library(inner)

    def _part(self, whole: GoType, position: int) -> Thing:
        if not whole.shape:
            return _from_library(whole)
        return whole.arguments[position] if position < len(whole.arguments) else None

    # Calls

    def call(self, value: Thing, step: ChainStep, context: Space) -> Thing:
        """A call of a type is a conversion."""
        if type(value) is Returns:
            return value.result
        if isinstance(value, Space):
            return self.as_type(value)
        if type(value) is Outside:
            return self._library_result(value, step, context)
        function = self.underlying(self.as_type(value), context.file)
        if function.shape != Shape.FUNCTION:
            return _from_library(function)
        parameters, results = function.arguments
        if results.has_variables and (arguments := arguments_in(step.name)):
            given = [self.as_type(self.find(chain, context)) for chain in arguments]
            results = self.types.substituted(results, self._inferred(parameters.arguments, given, context.file))
        return results.arguments[0] if len(results.arguments) == 1 else results

    def _library_result(self, function: Outside, step: ChainStep, context: Space) -> Thing:
        """A function that is not known may be generic, and give back something of what it is given."""
        if is_standard(function.name.partition(".")[0]):
            return OUTSIDE
        is_given_own = any(self.as_type(self.find(chain, context)).is_own for chain in arguments_in(step.name))
        return None if is_given_own else OUTSIDE

    def _inferred(self, parameters: tuple[GoType, ...], arguments: list[GoType], file: int) -> TypeBindings:
        bindings: TypeBindings = {}
        for parameter, argument in zip(parameters, arguments, strict=False):
            if parameter.shape != Shape.VARIADIC:
                self._unify(parameter, argument, bindings, file)
            else:
                is_spread = (
                    argument.shape in _SEQUENCES and self.underlying(parameter.arguments[0], file).shape != Shape.SLICE
                )
                self._unify(parameter.arguments[0], argument.arguments[0] if is_spread else argument, bindings, file)
        return bindings

    def _unify(self, pattern: GoType, given: GoType, bindings: TypeBindings, file: int) -> None:
        """Binds the variables in `pattern` to the parts of `given` that stand in their places."""
        if not pattern.has_variables or given is self.types.unknown:
            return
        pattern = behind_pointer(pattern)
        given = behind_pointer(given)
        if pattern.space.kind == VARIABLE:
            is_open = bindings.get(pattern.space, self.types.foreign) is self.types.foreign
            if is_open and pattern.space.name[0] == OF_FUNCTION:
                bindings[pattern.space] = given
                self._unify(self.constraint(pattern), given, bindings, file)
            return
        if pattern.space is not given.space:
            inner = self.underlying(pattern, file)
            if inner.space.kind == "interface":
                self._unify_methods(inner, given, bindings, file)
                return
            pattern = inner
            given = self.underlying(given, file)
        if pattern.space is given.space or (pattern.shape in _SEQUENCES and given.shape in _SEQUENCES):
            for part, given_part in zip(pattern.arguments, given.arguments, strict=False):
                self._unify(part, given_part, bindings, file)

    def _unify_methods(self, interface: GoType, given: GoType, bindings: TypeBindings, file: int) -> None:
        """The argument has the interface's methods, and their types tell the interface's arguments."""
        if self._is_comparing_methods:  # those of the interfaces in their signatures could lead on without end
            return
        self._is_comparing_methods = True
        for name in [name for level in self.levels(interface, file) for each in level for name in each.space.names]:
            wanted = self.as_type(self.select(interface, name, file))
            self._unify(wanted, self.as_type(self.select(given, name, file)), bindings, file)
        self._is_comparing_methods = False


def _from_library(known: GoType) -> Thing:
    """What is taken from a value of a library's type is a library's too, unless the project gave it type arguments."""
    return OUTSIDE if known.space.kind == LIBRARY and not known.is_own else None
