"""How a chain of TypeScript or JavaScript is followed."""

from riftmap.source.facts.outline import ERASED, FIELD, PROPERTY, Declaration, Needs
from riftmap.source.languages.typescript import libraries, syntax
from riftmap.source.languages.typescript.checker.evaluation import TermWorld
from riftmap.source.languages.typescript.checker.forms import PRIMITIVE, Primitive, TypeScope, leaves_of
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, ChainStep, Sign, steps_of
from riftmap.source.linking.chains.things import Instance, Outside, Slot, Space, Symbol, Thing

# A plain name is found far sooner than an enum's member.
_TERM = Sign.TERM
_THIS = Sign.THIS
_VALUE = Sign.VALUE


class ScriptValues(TermWorld):
    """The part of the world that knows nothing of modules."""

    def read_library(self, name: str) -> list[Declaration]:
        return syntax.read("library.d.ts", libraries.DECLARATIONS[name].encode(), Needs()).outline.declarations

    def outside_depth(self, base: Outside) -> int:
        return int(base.name != "Object")

    def classes_of(self, value: Thing) -> list[Space]:
        return [leaf.space for leaf in leaves_of(value) if isinstance(leaf, Instance)]

    def value_at(self, chain: str, scope: TypeScope) -> Thing:
        if chain == UNKNOWN:
            return None
        if chain == FOREIGN:
            return PRIMITIVE
        if scope.arguments:
            if chain in scope.arguments:
                return scope.arguments[chain]
            if notation.is_term(chain) or notation.is_of_this(chain):
                return self.counted(scope.found, chain, lambda: self.generic_value(chain, scope))
        context = scope.context
        key = chain, context
        if key in context.found:
            return context.found[key]
        value = context.found[key] = self.guarded(key, lambda: self.settle(self.find(chain, context)))
        return value

    def generic_value(self, chain: str, scope: TypeScope) -> Thing:
        """Follows a chain that may depend on type arguments."""
        root, *steps = steps_of(chain)
        if root.sign is _THIS:
            thing = self.instance_in(self.files[scope.context.file][root.number], scope)
        else:
            thing = self.term_value(root.name, scope)
        for step in steps:
            thing = self.advance(thing, step, scope.context)
        return self.settle(thing)

    def find(self, chain: str, context: Space) -> Thing:
        found = context.found
        if chain in found:
            return found[chain]
        head, last = notation.split_last(chain)
        thing = self.advance(self.find(head, context), last, context) if head else self.root(last, context)
        found[chain] = thing
        return thing

    def trace(self, chain: str, steps: list[ChainStep], context: Space) -> list[Thing]:
        found = context.found
        things: list[Thing] = []
        for start, step in zip(notation.starts_of(chain), steps, strict=True):
            if start not in found:
                found[start] = self.advance(things[-1], step, context) if things else self.root(step, context)
            things.append(found[start])
        return things

    def root(self, step: ChainStep, context: Space) -> Thing:
        if step.sign is _TERM:
            return self.term_value(step.name, self.plain_scope(context))
        if step.sign is Sign.FOREIGN:
            name = notation.literal_name(step)
            return self.made(Primitive, name) if name else PRIMITIVE
        if context.file < 0 and step.sign is Sign.NAME:
            return context.names.get(step.name) or Outside(step.name)
        return super().root(step, context)

    def advance(self, thing: Thing, step: ChainStep, context: Space) -> Thing:
        """Like `apply`, from what is not yet settled: a type and a variable may share a name."""
        if thing is None and step.sign is not Sign.SEQUENCE:
            return None
        if not step.is_operation:
            value = self.settle(thing)
            return None if value is None else self.member(value, step.name, context)
        if step.sign is _VALUE:
            return self.applied(self.settle(thing) if type(thing) is Slot else thing, ())
        value = self.settle(thing)
        if step.is_call:
            return self.result_of(value)
        if step.sign is Sign.PARAMETER:
            return self.parameter_of(value, step.number)
        if step.sign is Sign.ITEM:
            return self.item_of(value, notation.place_of(step))
        return self.each_of(value) if step.sign is Sign.EACH else self.of_platform("Array", value)

    def settle(self, thing: Thing) -> Thing:
        if type(thing) is Slot:
            return thing.value()
        if type(thing) is not Symbol or not (thing.member.role == FIELD or thing.member.flags & PROPERTY):
            return thing
        if thing.member.flags & ERASED and not thing.member.type:
            return self.class_behind(thing)
        return self.value_of(thing)

    def value_of(self, symbol: Symbol) -> Thing:
        return self.value_at(symbol.member.type or UNKNOWN, self.plain_scope(symbol.home))

    def class_behind(self, alias: Symbol) -> Thing:
        """What a class extends or implements by naming a type alias."""
        value = self.applied(alias, ()) if self.definition_of(alias) else None
        return value.space if isinstance(value, Instance) else value
