"""The part of a syntax walker that builds chains, tracks local names and records uses."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tree_sitter import Language

from riftmap.source.facts.outline import FIELD, Declaration, Import, Member, Unit
from riftmap.source.facts.syntax import Node, Walker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import CLASS, IMPORTED, MAX_CHAIN, UNKNOWN, ChainBody, Expression


def _is_a_name(local: str) -> bool:
    """Whether a local stands for an import or a class, so that writing it is a use of that."""
    return local[0] in (IMPORTED, CLASS) and "." not in local


class ChainWalker(Walker[str]):
    UNKNOWN = UNKNOWN

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        # Each use is [chain, operations written, kind, first byte, line].
        self.uses: list[list[Any]] = []
        self.open_units: list[tuple[int, int, list[list[Any]]]] = []
        self.locals: dict[str, str] = {}
        self.kind = kinds.ACCESS
        self.in_function = False
        self.result = UNKNOWN
        self.fields: dict[tuple[int, str], Member] = {}
        # The uses of each name that was not local at the time, and where the present scope began.
        self.free_names: dict[str, list[list[Any]]] = defaultdict(list)
        self.scope_start = 0

    def begin_file(self, kind: str, lines: int) -> None:
        self.declarations.append(Declaration("", kind, line=1, end_line=lines))
        self.scope = 0
        self.open_units.append((0, -1, self.uses))

    def finish(self) -> ChainBody:
        self.declarations[0].complexity += self.decisions
        numbers: dict[tuple[int, str, int, int], int] = {}
        units = []
        for scope, member, uses in self.open_units:
            unit = Unit(scope, member, [], [])
            for chain, written, kind, _, line in uses:
                if written:
                    unit.uses.append(numbers.setdefault((scope, chain, written, kind), len(numbers)))
                    unit.lines.append(line)
            if unit.uses:
                units.append(unit)
        return ChainBody([Expression(*key) for key in numbers], units)

    def on_identifier(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        chain = self.locals.get(name)
        if chain is None:
            use = [name, 1, self.kind, start, node.start_point[0] + 1]
            self.uses.append(use)
            self.free_names[name].append(use)
            return name
        if _is_a_name(chain):
            self.uses.append([chain, 1, self.kind, start, node.start_point[0] + 1])
        return chain

    def extend(self, base: str, operation: str, node: Node) -> str:
        """Writes one more operation. `node` is the whole expression."""
        chain = (base if len(base) < MAX_CHAIN else UNKNOWN) + operation
        uses, start = self.uses, node.start_byte
        if uses and (last := uses[-1])[3] == start and last[0] == base and len(base) < MAX_CHAIN:
            last[0] = chain
            last[1] += 1
        else:
            uses.append([chain, 1, self.kind, start, node.start_point[0] + 1])
        return chain

    def use_text(self, dotted: str, line: int, kind: int, start: int = -1) -> str:
        """A use of a dotted name that has no node of its own."""
        root, dot, rest = (dotted := dotted if len(dotted) < MAX_CHAIN else UNKNOWN).partition(".")
        local = self.locals.get(root)
        chain = (local or root or UNKNOWN) + dot + rest
        written = dotted.count(".") + (local is None or _is_a_name(local))
        self.uses.append([chain, written, kind, start, line])
        return chain

    def visit_as(self, kind: int, node: Node) -> str:
        around, self.kind = self.kind, kind
        chain = self.visit(node)
        self.kind = around
        return chain

    def mark(self, chain: str, kind: int) -> None:
        """Changes the kind of the use that was just written."""
        if self.uses and self.uses[-1][0] == chain:
            self.uses[-1][2] = kind

    def write(self, node: Node) -> str:
        chain = self.visit(node)
        self.mark(chain, kinds.ACCESS | kinds.WRITES)
        return chain

    def bind(self, name: str, chain: str) -> None:
        """Declares a local. Earlier uses of the name in this scope meant it too, as closures and hoisting have it."""
        earlier = self.free_names.get(name)
        while earlier and earlier[-1][3] >= self.scope_start:
            earlier.pop()[1] = 0
        self.locals[name] = chain if len(chain) < MAX_CHAIN and chain[0] != UNKNOWN else UNKNOWN

    def add_field(self, scope: int, name: str, chain: str, flags: int = 0, declared: bool = False) -> Member:
        """Of several assignments, a declared type wins, and then the first value that is known."""
        member = self.fields.get((scope, name))
        if member is None:
            member = self.fields[scope, name] = Member(name, FIELD, flags)
            self.declarations[scope].members.append(member)
        if declared:
            member.type, member.parameters = chain, (chain,)
        elif not member.type and chain[0] != UNKNOWN:
            member.type = chain
        return member

    def add_import(self, module: str, name: str, alias: str, line: int, flags: int) -> str:
        self.imports.append(Import(module, name, alias, line, flags))
        return f"{IMPORTED}{len(self.imports) - 1}"

    @contextmanager
    def local_scope(self, node: Node) -> Iterator[None]:
        around = self.locals, self.scope_start
        self.locals, self.scope_start = dict(self.locals), node.start_byte
        yield
        self.locals, self.scope_start = around

    @contextmanager
    def function_scope(self, node: Node, member: Member | None) -> Iterator[None]:
        """Without a member, as for a closure, the code belongs to the function around it."""
        around = self.locals, self.scope_start, self.uses, self.in_function, self.result, self.kind
        decisions = self.decisions
        self.locals, self.scope_start = dict(self.locals), node.start_byte
        self.in_function, self.result, self.kind = True, UNKNOWN, kinds.ACCESS
        if member:
            self.flow.function(member, node)
            self.uses, self.decisions = [], 0
            self.open_units.append((self.scope, self.add_member(member), self.uses))
        yield
        if member:
            member.complexity, self.decisions = self.decisions + 1, decisions
            member.type = member.type or (self.result if self.result[0] != UNKNOWN else "")
        self.locals, self.scope_start, self.uses, self.in_function, self.result, self.kind = around

    @contextmanager
    def inside(self, scope: int) -> Iterator[None]:
        around = self.scope, self.uses, self.locals, self.in_function, self.decisions, self.kind
        self.scope, self.uses, self.locals = scope, [], dict(self.locals)
        self.in_function, self.decisions, self.kind = False, 0, kinds.ACCESS
        self.open_units.append((scope, -1, self.uses))
        yield
        self.declarations[scope].complexity += self.decisions
        self.scope, self.uses, self.locals, self.in_function, self.decisions, self.kind = around

    def on_return_statement(self, node: Node) -> str:
        chain = self.inner(node)
        if self.result[0] == UNKNOWN:
            self.result = chain
        return UNKNOWN
