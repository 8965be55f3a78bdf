"""What the names in a Vue template mean, and the macros of `<script setup>`."""

from functools import cached_property
from typing import ClassVar

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.libraries.vue import HELD
from riftmap.source.languages.typescript.tools.builds import TAG, camel_case, pascal_case
from riftmap.source.languages.typescript.walking.loads import SpecialCall
from riftmap.source.languages.vue.elements import NO_COMPONENTS
from riftmap.source.languages.vue.options import OptionsWalker
from riftmap.source.languages.vue.template import NAMED, NameUse, TemplateName
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.walker import Use

_BEFORE_A_MEMBER = frozenset(".[?!")


class VueWalker(OptionsWalker):
    """`names` are those that the template's translation refers to."""

    def __init__(self, grammar: Language, source: bytes, names: list[TemplateName], has_setup: bool) -> None:
        super().__init__(grammar, source)
        self.names = names
        self.has_setup = has_setup  # only then can a tag name a variable of the script
        self.props: dict[str, str] = {}  # the chain of each that `defineProps` declares
        self.type_bodies: dict[str, Node] = {}  # of the interfaces and aliases in the scripts

    def props_macro(self, call: Node, arguments: list[Node]) -> str:
        """The names of a type that is imported are not known here."""
        self.visit(call.child(0))
        for argument in arguments:
            self.props |= {camel_case(name): UNKNOWN for name, _ in self.listed_names(argument)}
        for written in parts(call.child_by_field_name("type_arguments"))[:1]:
            chain = self.visit(written)
            self.props |= {name: notation.member_of(chain, name) for name in self.keys_of(written)}
            return chain
        return UNKNOWN

    def keys_of(self, written: Node) -> list[str]:
        """Of an object type, or of the interface or the alias that the script declares under that name."""
        if written.type == "intersection_type":
            return [key for part in parts(written) for key in self.keys_of(part)]
        if written.type == "type_identifier":
            written = self.type_bodies.get(self.spell(written))
        return [self.name_of(name) for item in parts(written) if (name := item.child_by_field_name("name"))]

    def walk_program(self, root: Node, source: bytes, written: bytes) -> None:
        for statement in root.named_children:
            node = statement.child_by_field_name("declaration") or statement
            if node.type in ("interface_declaration", "type_alias_declaration"):
                body = node.child_by_field_name("body") or node.child_by_field_name("value")
                self.type_bodies[self.field_text(node, "name")] = body
        super().walk_program(root, source, written)
        default = self.default_export()
        for scope, declaration in enumerate(self.declarations):
            if default and declaration.name == default.type and declaration.outer == 0:
                self.instance = scope

    def defaults_macro(self, call: Node, arguments: list[Node]) -> str:
        """`withDefaults` gives the props."""
        chains = [self.visit(node) for node in (*arguments, call.child(0))]
        return chains[0]

    def async_component(self, call: Node, arguments: list[Node]) -> str:
        """The component stands for the module that its loader imports."""
        self.visit(call.child(0))
        chains = [self.component_value(argument) for argument in arguments]
        return chains[0] if chains else UNKNOWN

    @cached_property
    def instance_names(self) -> set[str]:
        """To be asked after the walk of the scripts."""
        return {member.name for member in self.declarations[self.instance].members} if self.instance >= 0 else set()

    def bind_template_names(self) -> None:
        self.locals |= {
            name: notation.or_unknown(chain) for name, chain in self.props.items() if name not in self.script_names
        }
        self.this = self.instance

    def on_identifier(self, node: Node) -> str:
        """A template leaves out `this`, and the `value` of a ref."""
        if not self.in_template or (name := self.spell(node)) in self.locals:
            return super().on_identifier(node)
        if name in self.instance_names:
            chain = notation.member_of(notation.this_in(self.instance), name)
            self.uses.append(Use(chain, 1, self.kind, node.start_byte, node.start_point[0] + 1))
        else:
            chain = super().on_identifier(node)
            if (0, name) not in self.fields:
                return chain
        # Only where a member is taken, since a call or an assignment is a use of the name itself.
        is_looked_into = self.text[node.end_byte : node.end_byte + 1] in _BEFORE_A_MEMBER
        return self.terms.add(terms.UNWRAPPED, HELD, chain) if is_looked_into else chain

    on_shorthand_property_identifier = on_identifier

    def item_in_loop(self, items: str) -> str:
        return super().item_in_loop(self.terms.add(terms.UNWRAPPED, HELD, items) if self.in_template else items)

    def render(self, node: Node) -> None:
        if node.type == "string":
            self.use_component(self.plain(node), node.start_point[0] + 1, may_be_a_variable=False)
        else:
            super().render(node)

    def template_name(self, call: Node, arguments: list[Node]) -> str:
        """For the call that stands for one of `names` in the translation."""
        number = self.spell(arguments[0]) if arguments else ""
        if not self.in_template or not number.isdecimal() or int(number) >= len(self.names):
            return ""
        name, use, line = self.names[int(number)]
        variable = "v" + pascal_case(name) if use is NameUse.DIRECTIVE else name
        if use is NameUse.COMPONENT:
            self.use_component(name, line, self.has_setup)
        elif self.has_setup and variable in self.script_names:
            self.use_text(variable, line, kinds.ACCESS)
        return UNKNOWN

    def use_component(self, name: str, line: int, may_be_a_variable: bool) -> None:
        """A variable of the script, or a component that is registered here, or else one that all files have."""
        first, dot, members = name.partition(".")
        spellings = (first, camel_case(first), pascal_case(first)) if may_be_a_variable else ()
        variable = next((each for each in spellings if each in self.script_names), None)
        if variable:
            self.uses.append(Use(variable + dot + members, notation.length_of(name), kinds.RENDER, -1, line))
        elif name and name not in NO_COMPONENTS and not dot:
            chain = self.components.get(pascal_case(name), notation.as_name(TAG + pascal_case(name)))
            self.uses.append(Use(chain, notation.length_of(chain), kinds.RENDER, -1, line))

    special_calls: ClassVar[dict[str, SpecialCall]] = OptionsWalker.special_calls | {
        NAMED: template_name,
        "defineProps": props_macro,
        "withDefaults": defaults_macro,
        "defineAsyncComponent": async_component,
    }
