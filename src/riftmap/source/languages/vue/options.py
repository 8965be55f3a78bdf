"""Vue's options API: the methods, computed properties, data and props of a component, and what `this` has."""

from typing import ClassVar

from tree_sitter import Language

from riftmap.source.facts.outline import IMPLIED, LOCAL, METHOD, PROPERTY, SETTER, Member
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.loads import SpecialCall, without_brackets
from riftmap.source.languages.typescript.markup.walker import ComponentWalker
from riftmap.source.languages.typescript.tools.builds import camel_case, pascal_case
from riftmap.source.languages.typescript.tools.data import literal
from riftmap.source.languages.typescript.tools.known import texts_of
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN

_GROUPS_OF_FUNCTIONS = {"methods": 0, "filters": 0, "computed": PROPERTY, "watch": 0}
_GIVE_MEMBERS = {"data": 0, "asyncData": 0, "setup": IMPLIED}  # the flags of what each returns


class OptionsWalker(ComponentWalker):
    """The instance's members belong to the module, but have a declaration of their own: only `this` leads to them."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.instance = -1  # that declaration, or the class that is the component
        self.components: dict[str, str] = {}  # the chain of each that is registered here
        self._returned: dict[Node, int] = {}  # the objects that `_GIVE_MEMBERS` return, with their flags

    def export_value(self, name: str, value: Node, declaration: Node) -> None:
        options = without_brackets(value)
        if name != "default" or options.type == "class":
            super().export_value(name, value, declaration)
        elif options.type == "object" and self.instance < 0:
            self.options(options)
        else:
            self.visit(value)

    def definition(self, call: Node, arguments: list[Node]) -> str:
        """For `defineComponent({...})` and its like."""
        if not self.at_top or self.instance >= 0 or len(arguments) != 1 or arguments[0].type != "object":
            return ""
        callee = call.child(0)
        if self.callee_of(call) in ("_.extend", "$.extend", "extend"):
            return ""
        self.visit(callee)
        self.options(arguments[0])
        return notation.declared(0)

    def class_options(self, call: Node, arguments: list[Node]) -> str:
        """For the decorator of a class that is a component."""
        for options in arguments[:1]:
            for name, item in self.properties(options):
                if name == "components":
                    self.register(_value_of(item))
                else:
                    self.visit(item)
        self.visit(call.child(0))
        return UNKNOWN

    def options(self, node: Node) -> None:
        """Its base, which is Vue's, may have any member."""
        self.instance = len(self.declarations)
        self.declare("", "definition", node, LOCAL).bases = (FOREIGN,)
        with self.inside(self.instance):
            self.this = self.instance
            self.at_top = False
            self.fields_by_assignment = False
            for name, item in self.properties(node):
                self.option(name, item)
            self.at_top = True

    def option(self, name: str, item: Node) -> None:
        """One property of the options."""
        value = _value_of(item)
        if name == "components":
            self.register(value)
        elif name in ("props", "inject"):
            for prop, written in self.listed_names(value):
                self.add_field(self.instance, notation.as_name(camel_case(prop)), UNKNOWN, written)
        elif name in _GROUPS_OF_FUNCTIONS:
            for own, member in self.properties(value):
                self.option_member(f"watch.{own}" if name == "watch" else own, member, _GROUPS_OF_FUNCTIONS[name])
        elif function := self.function_of(item):
            if name in _GIVE_MEMBERS:
                self._returned[_returned_by(function)] = _GIVE_MEMBERS[name]
            self.function(function, Member(notation.as_name(name), METHOD), whole=item)
        else:
            self.visit(value)

    def option_member(self, name: str, item: Node, flags: int) -> None:
        """A function, an object with `get`, `set` or `handler`, or a value that gives a function."""
        value = _value_of(item)
        if function := self.function_of(item):
            self.function(function, Member(notation.as_name(name), METHOD, flags), whole=item)
        elif value.type != "object":
            self.add_field(self.instance, notation.as_name(name), self.visit(value), item, IMPLIED)
        for part, inner in self.properties(value) if value.type == "object" else ():
            if part in ("get", "set", "handler"):
                self.option_member(name, inner, flags | SETTER * (part == "set"))
            else:
                self.visit(inner)

    def function_of(self, item: Node) -> Node:
        """The function that a property is, or None."""
        return item if item.type == "method_definition" else self.function_in(_value_of(item))

    def properties(self, node: Node) -> list[tuple[str, Node]]:
        """The items of an object that have a plain name. Any others are visited, as is a value that is no object."""
        named = []
        for item in parts(node) if node.type == "object" else [node]:
            key = item.child_by_field_name("key") or item.child_by_field_name("name") or item
            if node.type == "object" and key.type.endswith(("property_identifier", "string")):
                named.append((self.plain(key), item))
            else:
                self.visit(item)
        return named

    def listed_names(self, node: Node) -> list[tuple[str, Node]]:
        """Visits an array of strings or an object, as props are written."""
        if node.type == "array":
            return [(name, node) for name in texts_of(literal(node))]
        named = self.properties(node)
        for _, item in named:
            self.visit(item)
        return named

    def register(self, node: Node) -> None:
        """For `components: {...}`."""
        for name, item in self.properties(node):
            self.components[pascal_case(name)] = self.component_value(_value_of(item))

    def on_object(self, node: Node) -> str:
        flags = self._returned.get(node)
        if flags is None:
            return self.descend(node)
        for name, item in self.properties(node):
            self.add_field(self.instance, notation.as_name(name), self.visit(_value_of(item)), item, flags)
        return UNKNOWN

    special_calls: ClassVar[dict[str, SpecialCall]] = ComponentWalker.special_calls | {
        "defineComponent": definition,
        "defineNuxtComponent": definition,
        "extend": definition,
        "Component": class_options,
        "Options": class_options,
    }


def _value_of(item: Node) -> Node:
    return item.child_by_field_name("value") or item


def _returned_by(function: Node) -> Node:
    value = function.child_by_field_name("body")
    if value.type == "statement_block":
        value = next(iter(parts(child_of_kind(value, "return_statement"))), None)
    return without_brackets(value)
