"""The classes and tables that SQLAlchemy, Flask-SQLAlchemy and SQLModel name in strings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.python.linking.modules import PythonModules
from riftmap.source.languages.python.vocabulary.literals import (
    NAMES_MAPPED_CLASS,
    NAMES_TABLE,
    LiteralCall,
    NamedInString,
    is_dotted_name,
    literal,
    spelt,
)
from riftmap.source.linking.chains.things import Space, Symbol

SIGNS = (b"elationship(", b"ForeignKey", b"foreign_key", b"__tablename__", b"Table(")

_TABLE_NAMES = ("__tablename__", "__table__")
_LAST_NAME = re.compile(r"""([\w.]+)["'\]\s]*(?:\|\s*None["'\]\s]*)?$""")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def named_by(call: LiteralCall) -> Iterator[NamedInString]:
    """The classes and tables that a call names."""
    if call.name in ("relationship", "Relationship"):
        yield from _related_class(call)
        if table := literal(secondary := call.argument(1, "secondary")):
            yield NamedInString(table.rpartition(".")[2], secondary, NAMES_TABLE)
    elif call.name == "ForeignKey" and call.argument(1, "on_delete") is None:  # and not Django's
        yield from _table_of(call.argument(0, "column"))
    elif call.name == "ForeignKeyConstraint":
        yield from _table_of(next(iter(parts(call.argument(1, "refcolumns"))), None))
    elif call.name == "Field":
        yield from _table_of(call.keywords.get("foreign_key"))


def table_in(name: str, value: Node) -> str:
    """The name of the table that an assignment declares."""
    if value.type == "call" and spelt(value.child_by_field_name("function")).rpartition(".")[2] == "Table":
        return literal(next(iter(parts(value.child_by_field_name("arguments"))), None))
    return literal(value) if name == "__tablename__" else ""


def _related_class(call: LiteralCall) -> Iterator[NamedInString]:
    """Without an argument, it is the class in an annotation such as `Mapped[list["Child"]]`."""
    given = call.argument(0, "argument")
    annotated = _LAST_NAME.search(call.annotation) if given is None else None
    name = annotated[1] if annotated else literal(given)
    if is_dotted_name(name):
        yield NamedInString(name, given, NAMES_MAPPED_CLASS)


def _table_of(column: Node) -> Iterator[NamedInString]:
    """From `table.column` or `schema.table.column`."""
    names = literal(column).split(".")
    if len(names) > 1:
        yield NamedInString(names[-2], column, NAMES_TABLE)


class MappedClasses:
    """The classes that have a table, and the tables that have no class."""

    def __init__(self, world: PythonModules) -> None:
        self._world = world

    def class_named(self, written: str, file: int) -> Space | None:
        """A name may start with as much of its module's as tells it from others."""
        namesakes = self._classes.get(written.rpartition(".")[2], ())
        classes = [cls for cls in namesakes if f".{cls.name}".endswith(f".{written}") and self._is_mapped(cls)]
        in_sight = self._world.global_name(self._world.files[file][0], written)
        if isinstance(in_sight, Space) and in_sight in classes:
            return in_sight
        return self._world.job.nearest(file, classes, lambda cls: cls.file) if classes else None

    def table_named(self, name: str, file: int) -> Space | Symbol | None:
        """Its class, or else its variable."""
        tables = self._tables.get(name)
        return self._world.job.nearest(file, tables, _file_of) if tables else None

    def _is_mapped(self, cls: Space) -> bool:
        lineage = self._world.lineage(cls)
        return any(name in each.names for each in lineage for name in _TABLE_NAMES) or self._gets_a_table(cls)

    def _gets_a_table(self, cls: Space) -> bool:
        """Whether its base names a table after it."""
        bases = [base for ancestor in self._world.lineage(cls) for base in ancestor.declaration.bases]
        computed = (ancestor.names.get("__tablename__") for ancestor in self._world.lineage(cls))
        has_method = any(isinstance(name, Symbol) and name.member.complexity for name in computed)
        return has_method or any(base.endswith(("db.Model", "SQLModel")) for base in bases)

    @cached_property
    def _classes(self) -> dict[str, list[Space]]:
        classes = defaultdict(list)
        for cls in self._world.top_classes():
            classes[cls.declaration.name].append(cls)
        return classes

    @cached_property
    def _tables(self) -> dict[str, list[Space | Symbol]]:
        stated: dict[str, list[Space | Symbol]] = defaultdict(list)
        derived: dict[str, list[Space | Symbol]] = defaultdict(list)
        for spaces in self._world.files:
            for symbol in spaces[0].symbols:
                for table in symbol.member.depends:
                    stated[table].append(symbol)
        for cls in self._world.top_classes():
            if table := next(filter(None, (self._world.stated(cls, name) for name in _TABLE_NAMES)), ""):
                stated[table].append(cls)
            elif self._gets_a_table(cls):
                name = cls.declaration.name
                for table in {name.lower(), _BETWEEN_WORDS.sub("_", name).lower()}:
                    derived[table].append(cls)
        return derived | stated


def _file_of(table: Space | Symbol) -> int:
    return table.home.file if isinstance(table, Symbol) else table.file
