"""Walks a component: its scripts as a module, and its template as one function of that."""

from functools import cached_property
from typing import ClassVar

from riftmap.source.facts.outline import EXPORT, METHOD, Member
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.markup.translation import RENDER
from riftmap.source.languages.typescript.walking.loads import LoadWalker, SpecialCall
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN

TEMPLATE_NAME = "<template>"


class ComponentWalker(LoadWalker):
    """The component is its module, so that is what the file exports by default."""

    in_template = False

    @cached_property
    def script_names(self) -> set[str]:
        """What the scripts import and declare. To be asked after their walk."""
        members = (member.name for member in self.declarations[0].members if not member.flags & EXPORT)
        classes = (declaration.name for declaration in self.declarations if declaration.outer == 0)
        return {*members, *classes, *(line.alias for line in self.imports)} - {""}

    def walk_template(self, root: Node) -> None:
        """`root` is the tree of its translation."""
        self.in_template = True
        self.at_top = False
        with self.function_scope(root, Member(notation.as_name(TEMPLATE_NAME), METHOD)):
            self.bind_template_names()
            self.descend(root)

    def bind_template_names(self) -> None:
        """Declares the locals that a template starts with."""

    def default_export(self) -> Member | None:
        """As far as the walk has come."""
        return next(
            (each for each in self.declarations[0].members if each.flags & EXPORT and each.name == "default"), None
        )

    def export_component(self) -> None:
        """Unless the script exports something else, such as a class."""
        if self.default_export() is None:
            self.export("default", notation.declared(0), flags=0)

    def rendering(self, call: Node, arguments: list[Node]) -> str:
        """For the call that stands for a component in the translation."""
        for argument in arguments:
            self.render(argument)
        return UNKNOWN

    def render(self, node: Node) -> None:
        """A name, or a member of an import, is a component. Any other value only holds one."""
        if node.type == "ternary_expression":
            self.decisions += 1
            self.flow.branch(node)
            condition, *choices = parts(node)
            self.visit(condition)
            for choice in choices:
                self.render(choice)
            return
        before = len(self.uses)
        chain = self.visit(node)
        is_named = node.type == "identifier" or notation.root_of(chain) in self.import_names
        if is_named and len(self.uses) > before and notation.has_only_names(chain):
            self.mark(chain, kinds.RENDER)

    @cached_property
    def import_names(self) -> set[str]:
        """To be asked after the walk of the scripts."""
        return {line.alias for line in self.imports}

    special_calls: ClassVar[dict[str, SpecialCall]] = LoadWalker.special_calls | {RENDER: rendering}
