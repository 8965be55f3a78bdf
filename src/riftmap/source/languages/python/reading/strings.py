"""The walker of a file that may name modules or models in strings. Each such string becomes an import."""

from riftmap.source.facts.outline import BINDS_LOCALLY, BINDS_TOP, DEFERRED, LOADED, TYPE_ONLY, Import
from riftmap.source.facts.syntax import Node
from riftmap.source.languages.python.frameworks import django, importlib, sqlalchemy
from riftmap.source.languages.python.reading.definitions import PythonWalker
from riftmap.source.languages.python.vocabulary.literals import (
    NAMES_RELATION,
    LiteralCall,
    NamedInString,
    is_dotted_name,
)
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.walker import Use

_SIGNS = (*importlib.SIGNS, *django.SIGNS, *sqlalchemy.SIGNS)


def may_name_code(source: bytes) -> bool:
    """Few files do, and the others are spared a look at every call."""
    return any(sign in source for sign in _SIGNS)


class StringWalker(PythonWalker):
    """Shows each call to the frameworks."""

    def __init__(self, source: bytes, path: str) -> None:
        super().__init__(source, path)
        self.is_package = path.rpartition("/")[2].startswith("__init__.")
        self.imported_as: dict[str, Import] = {}
        self.annotation = ""  # of the assignment that is being walked

    def on_call(self, node: Node) -> str:
        chain = super().on_call(node)
        function = node.child(0)
        if function.type not in ("identifier", "attribute"):
            return chain
        call = LiteralCall.of(self.full_name(self.spell(function)), node.child(1), self.annotation)
        holds_one = django.holds_one_model(call)
        if holds_one and not self.in_function and is_dotted_name(model := self.spell(call.argument(0, "to"))):
            chain = notation.value_of_type(model)
        mentions = (*importlib.named_by(call, self.is_package), *django.named_by(call), *sqlalchemy.named_by(call))
        for mention in mentions:
            named = self.use_string(mention, node)
            if mention.is_result:
                chain = notation.value_of_type(named) if holds_one else named
        return chain

    def use_string(self, mention: NamedInString, call: Node) -> str:
        """A framework looks a model up only after every module has loaded."""
        is_relation = bool(mention.flags & NAMES_RELATION)
        is_deferred = is_relation or self.is_inside_function()
        flags = mention.flags | LOADED | BINDS_LOCALLY | TYPE_ONLY * self.type_only | DEFERRED * is_deferred
        place = mention.node or call
        line = place.start_point[0] + 1
        chain = self.add_import(mention.text, mention.name, "", line, flags)
        self.uses.append(Use(chain, 1, kinds.RELATION if is_relation else kinds.LOAD, place.end_byte, line))
        return chain

    def full_name(self, written: str) -> str:
        """With what its first name was imported as."""
        root, dot, rest = written.partition(".")
        line = self.imported_as.get(root)
        if line is None:
            return written
        return f"{line.module}.{line.name}{dot}{rest}" if line.name else f"{line.module}{dot}{rest}"

    def on_import_statement(self, node: Node) -> str:
        before = len(self.imports)
        chain = super().on_import_statement(node)
        self.imported_as |= {line.alias: line for line in self.imports[before:] if not line.flags & BINDS_TOP}
        return chain

    on_import_from_statement = on_import_statement

    def on_assignment(self, node: Node) -> str:
        """Keeps the strings that tell which model or table has which name."""
        self.annotation = self.field_text(node, "type")
        chain = super().on_assignment(node)
        self.annotation = ""
        name = self.field_text(node, "left")
        value = node.child_by_field_name("right")
        field = None if self.in_function or value is None else self.fields.get((self.scope, name))
        if field:
            stated = django.setting_in(self.declarations[self.scope], name, value) or sqlalchemy.table_in(name, value)
            field.depends = (stated,) if stated else field.depends
        return chain
