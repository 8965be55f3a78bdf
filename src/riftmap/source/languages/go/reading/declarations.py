"""Walks what a file declares: its package, imports, functions, methods, variables and constants."""

import re

from riftmap.source.facts.outline import FIELD, METHOD, TYPED, Member, Outline
from riftmap.source.facts.syntax import Node, one_by_one, parts
from riftmap.source.languages.go.reading.mends import GRAMMAR, MENDED_RECEIVER
from riftmap.source.languages.go.reading.statements import GoStatementWalker
from riftmap.source.languages.go.reading.types import declare_signature, type_parameter
from riftmap.source.languages.go.vocabulary.notation import TYPE_MARK, VALUE_MARK
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN
from riftmap.source.linking.chains.walker import place

_MAJOR_VERSION = re.compile(r"v(?:[2-9]|[1-9]\d+)")
_WORD = re.compile(r"[^\W\d]\w*")


class GoWalker(GoStatementWalker):
    """Each run of methods of one type is a declaration of the kind `definition`, which the linker joins to the type."""

    def __init__(self, source: bytes) -> None:
        super().__init__(GRAMMAR, source)
        self.begin_file("file", source)
        self.package = ""
        self._open_definition = -1
        self._mended_receiver: Node = None

    def read_file(self, root: Node) -> Outline:
        """Walks the whole tree."""
        for node in one_by_one(root):
            if node.type not in ("method_declaration", "comment") and self._mended_receiver is None:
                self._open_definition = -1
            self.visit(node)
        self._name_imports()
        return Outline(self.declarations, self.imports, self.package)

    def on_package_clause(self, node: Node) -> str:
        self.mark_import(node)
        self.package = self.package or self.spell(node.children[-1])
        return UNKNOWN

    # Imports

    def on_import_declaration(self, node: Node) -> str:
        self.mark_import(node)
        return self.descend(node)

    def on_import_spec(self, node: Node) -> str:
        path = self.field_text(node, "path")[1:-1]
        alias = self.field_text(node, "name")
        line = node.start_point[0] + 1
        return self.add_import(path, "*", "", line, 0) if alias == "." else self.add_import(path, "", alias, line, 0)

    def _name_imports(self) -> None:
        """A package's name need not be the end of its path. As every import is used, the file shows what it is.

        So an import without an alias gets that word of its path for a `name` which qualifies something, if any does.
        """
        free = self.qualifiers - {line.alias for line in self.imports}
        unnamed = [line for line in self.imports if not line.alias and not line.name]
        for line in sorted(unnamed, key=lambda line: line.module.rpartition("/")[2] not in free):
            line.name = next((name for name in _likely_names(line.module) if name in free), "")
            free.discard(line.name)

    # Functions

    def on_function_declaration(self, node: Node) -> str:
        if self._mended_receiver is not None:
            return self.method(node, self._mended_receiver)
        self.function(self.field_text(node, "name"), node, node)
        return UNKNOWN

    def on_method_declaration(self, node: Node) -> str:
        receivers = parts(node.child_by_field_name("receiver"))
        if not receivers:
            return self.on_function_declaration(node)
        if self.field_text(node, "name") == MENDED_RECEIVER:
            self._mended_receiver = receivers[0]
            return UNKNOWN
        return self.method(node, receivers[0])

    def method(self, node: Node, receiver: Node) -> str:
        """`receiver` is a parameter."""
        self._mended_receiver = None
        type_name, _, type_parameters = self.field_text(receiver, "type").partition("[")
        owner = "".join(_WORD.findall(type_name)[-1:]) or "_"
        if self._open_definition < 0 or self.declarations[self._open_definition].name != owner:
            self._open_definition = len(self.declarations)
            self.declare(owner, "definition", node)
        self.declarations[self._open_definition].end_line = node.end_point[0] + 1
        with self.inside(self._open_definition):
            self.use_text(owner, node.start_point[0] + 1, kinds.TYPE)
            for number, name in enumerate(_WORD.findall(type_parameters)):
                self.locals[name] = TYPE_MARK + type_parameter(number, owner)
            self.function(self.field_text(node, "name"), node, node, (self.field_text(receiver, "name"), owner))
        return UNKNOWN

    def function(self, name: str, node: Node, whole: Node, receiver: tuple[str, str] | None = None) -> None:
        """`whole` is what the function's lines are those of. `receiver` is a name and its type."""
        member = Member(name or "_", METHOD)
        with self.function_scope(node, member, whole):
            outer_locals = len(self.hidden)
            self.type_parameters(node)
            signature = self.signature(node)
            declare_signature(member, signature)
            if receiver:
                signature.names.append(receiver)
            self.function_body(node, signature)
            self.unbind_to(outer_locals)

    # Variables and constants

    def on_var_spec(self, node: Node) -> str:
        names = _names_in(node)
        values = parts(node.child_by_field_name("value"))
        if not self.in_function and len(values) == len(names) == 1 and values[0].type == "func_literal":
            self.type_text(node.child_by_field_name("type"))
            self.function(self.spell(names[0]), values[0], node)
        else:
            self.declare_names(node, names, self.values_in(node, len(names)))
        return UNKNOWN

    def on_const_declaration(self, node: Node) -> str:
        """A line without values repeats the one before it."""
        chains: list[str] = []
        for spec in parts(node):
            names = _names_in(spec)
            if spec.child_by_field_name("value") is not None:
                chains = self.values_in(spec, len(names))
            self.declare_names(spec, names, (chains + [FOREIGN] * len(names))[: len(names)])
        return UNKNOWN

    def values_in(self, spec: Node, count: int) -> list[str]:
        """The chain of each of a line's names."""
        written = spec.child_by_field_name("type")
        declared = [VALUE_MARK + self.type_text(written)] * count if written is not None else []
        inferred = self.values_for(count, spec.child_by_field_name("value"))
        return declared or inferred

    def declare_names(self, spec: Node, names: list[Node], chains: list[str]) -> None:
        if self.in_function:
            self.declare_locals(names, chains)
            return
        for name, chain in zip(map(self.spell, names), chains, strict=True):
            if name != "_":
                self.add_member(place(Member(name, FIELD, TYPED, chain), spec))


def _names_in(spec: Node) -> list[Node]:
    return [name for name in spec.children_by_field_name("name") if name.is_named]


def _likely_names(import_path: str) -> list[str]:
    """For `gopkg.in/yaml.v3`, `example.com/go-chi/v5` and the like. The likeliest comes first."""
    *before, last = import_path.split("/")
    elements = [before[-1], last] if before and _MAJOR_VERSION.fullmatch(last) else [last]
    names = []
    for element in elements:
        words = _WORD.findall(element)
        telling = [word for word in words if word not in ("go", "golang") and not _MAJOR_VERSION.fullmatch(word)]
        names += [element, "".join(telling), "".join(words), "_".join(telling), *reversed(telling)]
    return names
