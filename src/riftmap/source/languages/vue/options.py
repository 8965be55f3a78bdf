"""Vue's options API: the methods, computed properties, data and props of a component, and what `this` has."""

from typing import ClassVar

from tree_sitter import Language

from riftmap.source.facts.outline import IMPLIED, LOCAL, METHOD, PROPERTY, SETTER, Member
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.markup.walker import ComponentWalker
from riftmap.source.languages.typescript.tools.builds import camel_case, pascal_case
from riftmap.source.languages.typescript.tools.data import literal
from riftmap.source.languages.typescript.tools.known import texts_of
from riftmap.source.languages.typescript.walking.loads import SpecialCall, without_brackets
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN

_GROUPS_OF_FUNCTIONS = {"methods": 0, "filters": 0, "computed": PROPERTY, "watch": 0}
_GIVE_MEMBERS = {"data": 0, "asyncData": 0, "setup": IMPLIED}  # the flags of what each returns


class OptionsWalker(ComponentWalker):
    """The instance's members belong to the module, but have a declaration of their own: only `this` leads to them."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.instance = -1  # that declaration, or the class that is the component
        self.components: dict[str, str] = {}  # the chain of each that is registered here
        self._options: Node = None
        self._returned: dict[Node, int] = {}  # the objects that `_GIVE_MEMBERS` return, with their flags

    def walk_program(self, root: Node, source: bytes, written: bytes) -> None:
        self._options = self.options_in(root)
        super().walk_program(root, source, written)

    def options_in(self, root: Node) -> Node:
        """The object that is the default export, also through a variable or a call such as `defineComponent`."""
        exported = None
        variables = {}
        for statement in root.named_children:
            if statement.type == "export_statement":
                exported = without_brackets(statement.child_by_field_name("value")) or exported
            declaration = statement.child_by_field_name("declaration") or statement
            for each in parts(declaration) if declaration.type.endswith("_declaration") else ():
                variables[self.field_text(each, "name")] = without_brackets(each.child_by_field_name("value"))
        if exported is not None and exported.type == "identifier":
            exported = variables.get(self.spell(exported))
        if exported is not None and exported.type == "call_expression":
            exported = child_of_kind(exported.children[-1], "object")
        return exported if exported is not None and exported.type == "object" else None

    def export_value(self, name: str, value: Node, declaration: Node) -> None:
        if name == "default" and self._options is not None:
            self.visit(value)
        else:
            super().export_value(name, value, declaration)

    def class_options(self, call: Node, arguments: list[Node]) -> str:
        """For the decorator of a class that is a component."""
        if call.parent.type != "decorator" or len(arguments) != 1:
            return ""
        self.visit(call.child(0))
        for name, item in self.properties(arguments[0]):
            if name == "components":
                self.register(_value_of(item))
            else:
                self.visit(item)
        return UNKNOWN

    def options(self, node: Node) -> None:
        """Its base, which is Vue's, may have any member."""
        at_top = self.at_top
        self.instance = len(self.declarations)
        self.declare("", "definition", node, LOCAL).bases = (self.outside("ComponentPublicInstance"),)
        with self.inside(self.instance):
            self.this = self.instance
            self.at_top = False
            self.fields_by_assignment = False
            for name, item in self.properties(node):
                self.option(name, item)
        self.at_top = at_top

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

    def on_object(self, node: Node, expected: str = UNKNOWN) -> str:
        if node == self._options:
            self.options(node)
            return UNKNOWN
        flags = self._returned.get(node)
        if flags is None:
            return super().on_object(node, expected)
        for name, item in self.properties(node):
            self.add_field(self.instance, notation.as_name(name), self.visit(_value_of(item)), item, flags)
        return UNKNOWN

    special_calls: ClassVar[dict[str, SpecialCall]] = ComponentWalker.special_calls | {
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
