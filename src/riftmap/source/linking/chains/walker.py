"""The part of a syntax walker that builds chains, tracks local names and records uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import NamedTuple

from msgspec import Struct
from tree_sitter import Language

from riftmap.source.facts.outline import FIELD, IMPLIED, TYPED, Declaration, Import, Member, Unit
from riftmap.source.facts.syntax import Node, Walker, child_of_kind
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.body import ChainBody, Expression
from riftmap.source.linking.chains.notation import MAX_CHAIN, UNKNOWN, is_import_or_declaration, is_known, member_of


class Use(Struct, gc=False):
    """An expression in one place. It grows as the walker meets its steps. With none `written`, it is dropped."""

    chain: str
    written: int
    kind: int
    start: int  # the first byte
    line: int


class OpenUnit(NamedTuple):
    """A `Unit` whose uses may still change."""

    scope: int
    member: int
    uses: list[Use]


class ChainWalker(Walker[str]):
    """Every node evaluates to a chain."""

    UNKNOWN = UNKNOWN

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.uses: list[Use] = []
        self.open_units: list[OpenUnit] = []
        self.fields: dict[tuple[int, str], Member] = {}
        self.kind = kinds.ACCESS  # of the uses that are met now
        self.this = -1  # the declaration of the class that `this` or `super` refers to
        self.in_function = False
        self.result = UNKNOWN  # what the function returns, as far as is known
        self.only_wraps = False  # the function just holds others, so it is no level of nesting around them
        self.locals: dict[str, str] = {}
        # Where types have names of their own. Scopes share this, so it is replaced and never changed.
        self.local_types: dict[str, str] = {}
        # The uses of each name that was not local at the time, and where the present scope began.
        self.free_names: dict[str, list[Use]] = defaultdict(list)
        self.scope_start = 0

    def begin_file(self, kind: str, source: bytes) -> None:
        """Opens the declaration that owns the code outside classes."""
        lines = source.count(b"\n") + (not source.endswith(b"\n"))
        self.declarations.append(Declaration("", kind, line=1, end_line=lines))
        self.scope = 0
        self.open_units.append(OpenUnit(0, -1, self.uses))

    def finish(self) -> ChainBody:
        """Numbers the distinct expressions."""
        self.declarations[0].complexity += self.decisions
        numbers: dict[tuple[int, str, int, int], int] = {}
        units = []
        for scope, member, uses in self.open_units:
            kept = [use for use in uses if use.written]
            if kept:
                used = [numbers.setdefault((scope, use.chain, use.written, use.kind), len(numbers)) for use in kept]
                units.append(Unit(scope, member, used, [use.line for use in kept]))
        return ChainBody(list(starmap(Expression, numbers)), units)

    # Uses

    def on_identifier(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        chain = self.locals.get(name)
        if chain is None:
            use = Use(name, 1, self.kind, start, node.start_point[0] + 1)
            self.uses.append(use)
            self.free_names[name].append(use)
            return name
        if is_import_or_declaration(chain):  # to write the local is to use that
            self.uses.append(Use(chain, 1, self.kind, start, node.start_point[0] + 1))
        return chain

    def on_this(self, node: Node) -> str:
        return notation.this_in(self.this)

    def member_access(self, node: Node) -> str:
        """For `source.name`."""
        children = node.children
        source = children[0]
        base = self.handlers[source.kind_id](self, source)
        return self.extend(base, member_of(base, self.member_name(children[-1])), node, node.end_point[0] + 1)

    def member_name(self, node: Node) -> str:
        """What follows the dot."""
        return self.text[node.start_byte : node.end_byte]

    def extend(self, base: str, chain: str, node: Node, line: int = 0) -> str:
        """Writes `chain`, which is `base` and one more step. `node` is the whole expression.

        `line` is that of the step's name. One on a new line is a use of its own, unless only the root is before it.
        """
        uses = self.uses
        start = node.start_byte
        if uses and (last := uses[-1]).start == start and last.chain == base and len(base) < MAX_CHAIN:
            if line > last.line and notation.length_of(base) == 1:
                last.line = line
            if line <= last.line:
                last.chain = chain
                last.written += 1
                return chain
        uses.append(Use(chain, 1, self.kind, start, line or node.start_point[0] + 1))
        return chain

    def use_text(self, dotted: str, line: int, kind: int, start: int = -1) -> str:
        """A use of a dotted name that has no node of its own."""
        if dotted.isidentifier() and dotted not in self.locals:  # most are, and this is a hot path
            self.uses.append(Use(dotted, 1, kind, start, line))
            return dotted
        if len(dotted) >= MAX_CHAIN:
            dotted = UNKNOWN
        root = notation.root_of(dotted)
        local = self.locals.get(root)
        chain = dotted if root and not local else notation.with_root(dotted, local or UNKNOWN)
        is_root_hidden = local is not None and not is_import_or_declaration(local)
        self.uses.append(Use(chain, notation.length_of(dotted) - is_root_hidden, kind, start, line))
        return chain

    def visit_as(self, kind: int, node: Node) -> str:
        """Visits a node whose uses are of that kind."""
        around = self.kind
        self.kind = kind
        chain = self.visit(node)
        self.kind = around
        return chain

    def mark(self, chain: str, kind: int) -> None:
        """Changes the kind of the use that was just written."""
        if self.uses and self.uses[-1].chain == chain:
            self.uses[-1].kind = kind

    def write(self, node: Node) -> str:
        """Visits the target of an assignment."""
        chain = self.visit(node)
        self.mark(chain, kinds.ACCESS | kinds.WRITES)
        return chain

    def on_return_statement(self, node: Node) -> str:
        self.note_result(self.inner(node))
        return UNKNOWN

    def note_result(self, chain: str) -> None:
        """The first value that is known stands for all that a function returns."""
        if not is_known(self.result):
            self.result = chain

    # The branches of the languages with C's statements

    def if_with_else(self, node: Node) -> str:
        """Each `else` and each `else if` is one step, on the level of the first `if`."""
        self.flow.branch(node)
        while node is not None:
            self.decisions += 1
            following = None
            for child in node.named_children:
                if child.type == "else_clause":
                    self.flow.step(child)
                    if following := child_of_kind(child, "if_statement"):
                        continue
                self.handlers[child.kind_id](self, child)
            node = following
        return UNKNOWN

    def switch(self, node: Node) -> str:
        """One branch for a reader, however many cases it has."""
        self.flow.branch(node)
        return self.descend(node)

    # Names

    def bind(self, name: str, chain: str) -> None:
        """Declares a local. Earlier uses of the name in this scope meant it too, as closures and hoisting have it."""
        earlier = self.free_names.get(name)
        while earlier and earlier[-1].start >= self.scope_start:
            earlier.pop().written = 0
        self.locals[name] = notation.or_unknown(chain)

    def bind_type(self, name: str, chain: str) -> None:
        """Declares a local type."""
        self.local_types = self.local_types | {name: chain}

    def add_field(
        self, scope: int, name: str, chain: str, node: Node, flags: int = 0, declared: bool = False
    ) -> Member:
        """Of several assignments, a declared type wins, and then the first value that is known."""
        member = self.fields.get((scope, name))
        is_new = member is None
        if member is None:
            member = self.fields[scope, name] = Member(name, FIELD, flags)
            self.declarations[scope].members.append(member)
        if (is_new or (declared and not member.flags & TYPED)) and not flags & IMPLIED:
            place(member, node)
        if declared:
            member.type = chain
            member.flags |= TYPED
        elif not member.type and is_known(chain):
            member.type = chain
        return member

    def add_import(self, module: str, name: str, alias: str, line: int, flags: int) -> str:
        """Returns the chain of what it binds."""
        self.imports.append(Import(module, name, alias, line, flags))
        return notation.imported(len(self.imports) - 1)

    # Scopes

    @contextmanager
    def local_scope(self, node: Node) -> Iterator[None]:
        """The names that are bound in it end with it."""
        names = self.locals
        types = self.local_types
        start = self.scope_start
        self.locals = dict(names)
        self.scope_start = node.start_byte
        yield
        self.locals = names
        self.local_types = types
        self.scope_start = start

    @contextmanager
    def function_scope(self, node: Node, member: Member | None, whole: Node = None) -> Iterator[None]:
        """Without a member, as for a closure, the code belongs to the function around it.

        `whole` is the function with what stands in front of it, such as decorators.
        """
        around = self._enter(node.start_byte, in_function=True)
        if member:
            self.flow.function(member, whole or node)
            self._open_unit(self.add_member(member))
        elif not around.only_wraps:
            self.flow.closure(node)
        yield
        if member:
            member.complexity = self.decisions + 1
            self.decisions = around.decisions
            if not member.type and is_known(self.result):
                member.type = self.result
        self._leave(around)

    @contextmanager
    def inside(self, scope: int) -> Iterator[None]:
        """For the body of a declaration."""
        around = self._enter(self.scope_start, in_function=False)
        self.scope = scope
        self._open_unit(-1)
        yield
        self.declarations[scope].complexity += self.decisions
        self.decisions = around.decisions
        self._leave(around)

    def _open_unit(self, member: int) -> None:
        self.uses = []
        self.decisions = 0
        self.open_units.append(OpenUnit(self.scope, member, self.uses))

    def _enter(self, start: int, in_function: bool) -> "_Surroundings":
        around = _Surroundings(
            scope=self.scope,
            scope_start=self.scope_start,
            uses=self.uses,
            locals=self.locals,
            local_types=self.local_types,
            kind=self.kind,
            this=self.this,
            in_function=self.in_function,
            result=self.result,
            only_wraps=self.only_wraps,
            decisions=self.decisions,
        )
        self.scope_start = start
        self.locals = dict(self.locals)
        self.kind = kinds.ACCESS
        self.in_function = in_function
        self.result = UNKNOWN
        self.only_wraps = False
        return around

    def _leave(self, around: "_Surroundings") -> None:
        self.scope = around.scope
        self.scope_start = around.scope_start
        self.uses = around.uses
        self.locals = around.locals
        self.local_types = around.local_types
        self.kind = around.kind
        self.this = around.this
        self.in_function = around.in_function
        self.result = around.result
        self.only_wraps = around.only_wraps


class _Surroundings(Struct, gc=False):
    """The state of a walker before it entered a function or a declaration."""

    scope: int
    scope_start: int
    uses: list[Use]
    locals: dict[str, str]
    local_types: dict[str, str]
    kind: int
    this: int
    in_function: bool
    result: str
    only_wraps: bool
    decisions: int


def place(member: Member, node: Node) -> Member:
    """Gives a field the lines of its declaration."""
    member.line = node.start_point[0] + 1
    member.end_line = node.end_point[0] + 1
    return member


def declare_types(function: Member, parameters: Sequence[str], result: str) -> None:
    """Takes the chains of the parameters that a caller gives, and that of the declared result."""
    function.parameters = tuple(parameters)
    function.arity = len(parameters)
    if result != UNKNOWN:
        function.type = result
        function.flags |= TYPED


def end_head(function: Member, body: Node) -> None:
    """Notes where the decorators and parameters of a placed function end. One without a body is all head."""
    before = body.prev_sibling if body else None
    function.head_end = before.end_point[0] + 1 if before else function.end_line
