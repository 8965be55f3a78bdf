"""What functions take and give."""

from riftmap.source.facts.outline import FIELD
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.forms import CallShape, FunctionValue, ObjectShape, leaves_of
from riftmap.source.languages.typescript.checker.members import MemberWorld
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.things import Instance, Outside, Returns, Space, Symbol, Thing


class FunctionWorld(MemberWorld):
    """Of several overloads, the first speaks for all."""

    def functions_in(self, value: Thing) -> list[Thing]:
        """What a call of the value may run: each is a `FunctionValue`, or else `Returns`."""
        if type(value) is FunctionValue:
            return [value]
        found: list[Thing] = []
        for leaf in leaves_of(value):
            if type(leaf) is Outside:
                found += self.plain_functions(self.outside_function(leaf))
            elif type(leaf) is ObjectShape or isinstance(leaf, Instance):
                found += self.plain_functions(self.settle(self.declared_member(leaf, terms.CALL_SIGNATURE)))
            elif type(leaf) is Space:
                found += self.constructors_in(leaf)
            else:
                found += self.plain_functions(leaf)
        return found

    def plain_functions(self, value: Thing) -> list[Thing]:
        """Those of the value's leaves that are functions themselves."""
        found: list[Thing] = []
        for leaf in leaves_of(value):
            if type(leaf) is Symbol and leaf.member.role != FIELD:
                found.append(self.value_of_symbol(leaf, self.plain_scope(leaf.home)))
            elif type(leaf) is FunctionValue or type(leaf) is Returns:
                found.append(leaf)
        return found

    def outside_function(self, function: Outside) -> Thing:
        """One that a library declares, or a method that the platform's objects agree on."""
        owner, _, name = function.name.rpartition(".")
        declared = self.declared_outside(function)
        if declared or not owner:
            return declared
        holder = self.settle(self.declared_member(self.of_platform("Statics"), owner))
        if holder:
            return self.value_of_member(holder, name)
        return self.settle(self.declared_member(self.of_platform("Host"), name))

    def constructors_in(self, value: Thing) -> list[Thing]:
        """Like `functions_in`, for `new`."""
        found: list[Thing] = []
        for leaf in leaves_of(value):
            if type(leaf) is Outside:
                found += self.plain_functions(self.declared_outside(leaf)) or [Returns(leaf)]
            elif type(leaf) is Space and leaf.is_class:
                found.append(self.constructor_value(leaf))
            else:
                found += self.plain_functions(self.settle(self.declared_member(leaf, terms.CONSTRUCT_SIGNATURE)))
        return found

    def constructor_value(self, cls: Space) -> Thing:
        """A class as the function that makes its objects."""
        own = cls.names.get(self.constructor_name)
        parameters = own.member.parameters if type(own) is Symbol else ()
        this = notation.this_in(cls.id - self.numbering.first_declaration[cls.file])
        head = CallShape(cls.declaration.type_parameters, parameters, this)
        return self.made(FunctionValue, head, self.plain_scope(cls))

    def result_of(self, function: Thing) -> Thing:
        if type(function) is FunctionValue:
            return self.value_at(function.head.result, function.scope)
        if type(function) is Returns:
            return function.result
        return self.union([self.result_of(each) for each in self.functions_in(function)])

    def parameter_of(self, value: Thing, place: int) -> Thing:
        """What a call of the value expects in that place."""
        functions = [function for function in self.functions_in(value) if type(function) is FunctionValue]
        return self.union([self.parameter_at(function, place) for function in functions])

    def parameter_at(self, function: FunctionValue, place: int) -> Thing:
        """A rest parameter answers for all places from its own on."""
        parameters = function.head.parameters
        last = len(parameters) - 1
        if place >= last and self.has_rest(function):
            return self.item_of(self.value_at(parameters[last], function.scope), str(place - last))
        return self.value_at(parameters[place], function.scope) if place <= last else None

    def has_rest(self, function: FunctionValue) -> bool:
        """Whether its last parameter is `...rest`."""
        parameters = function.head.parameters
        return bool(parameters) and self.parts_of(parameters[-1], function.scope)[0] == terms.REST
