"""Kotlin's functions and properties as facts, both members and local ones."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from riftmap.source.facts import outline as facts
from riftmap.source.facts.outline import ABSTRACT, EXTENSION, FIELD, IMPLIED, METHOD, PROPERTY, STATIC, Member
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.kotlin.reading.control import ControlWalker
from riftmap.source.languages.kotlin.reading.notation import function_type_text, plain_type, plain_types
from riftmap.source.languages.kotlin.reading.scopes import TYPE_NODES
from riftmap.source.languages.kotlin.vocabulary import outline
from riftmap.source.languages.kotlin.vocabulary.outline import Particulars
from riftmap.source.languages.kotlin.vocabulary.recipes import write_recipe
from riftmap.source.languages.kotlin.vocabulary.steps import Actual, Receive, Returning
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.notation import WILDCARD, TypeParameter
from riftmap.source.linking.nominal.steps import INITIALISER, UNKNOWN, VOID, Operand, TypeStep

_MODIFIERS = {
    "private": facts.PRIVATE,
    "protected": facts.PROTECTED,
    "vararg": facts.VARIADIC,
    "expect": outline.EXPECT,
    "actual": outline.ACTUAL,
    "override": outline.OVERRIDE,
    "inner": outline.INNER,
    "data": outline.DATA,
}
_LITERAL_TYPES = {
    steps.STRING: "String",
    steps.BOOLEAN: "Boolean",
    steps.TRUTH: "Boolean",
    steps.CHAR: "Char",
    steps.INT: "Int",
    steps.LONG: "Long",
    steps.FLOAT: "Float",
    steps.DOUBLE: "Double",
    steps.VOID: "Unit",
}
JAVA_NAME = re.compile(r'JvmName\((?:name\s*=\s*)?"([^"\n]*)"')
_WITHDRAWS = re.compile(r"(?s)@Deprecated\(.*[=.]\s*HIDDEN\s*[,)]").match
_CONTEXT_NAME = re.compile(r"(\w+)\s*:")


class Parameter(Struct, gc=False):
    """`written` is its type as the source has it, and `type` as the linker reads it."""

    name: str
    written: str
    type: str
    value: Operand
    is_vararg: bool
    has_default: bool = False


class _MemberHeading(Struct, gc=False):
    """The parts of a function or a property. `rest` are those that follow its type."""

    modifiers: Node = None
    type_parameters: Node = None
    receiver: Node = None
    name: Node = None
    parameters: Node = None
    result: Node = None
    constraints: Node = None
    rest: list[Node] = []


@lru_cache(maxsize=1024)
def _flags(modifiers: str) -> int:
    return sum(_MODIFIERS.get(word, 0) for word in set(modifiers.split()))


def _heading_of(node: Node) -> _MemberHeading:
    heading = _MemberHeading()
    for child in node.named_children:
        kind = child.type
        if kind == "modifiers":
            heading.modifiers = child
        elif kind == "function_value_parameters":
            heading.parameters = child
        elif kind in TYPE_NODES:
            if heading.name is None and heading.parameters is None:
                heading.receiver = child
            else:
                heading.result = child
        elif heading.name is None and kind in ("identifier", "variable_declaration", "multi_variable_declaration"):
            heading.name = child
        elif kind == "type_parameters":
            heading.type_parameters = child
        elif kind == "type_constraints":
            heading.constraints = child
        elif not child.is_extra and kind != "type_modifiers":
            heading.rest.append(child)
    return heading


class MemberWalker(ControlWalker):
    def modifiers(self, node: Node) -> int:
        """The flags of a declaration. Also walks its annotations, and binds its context parameters."""
        if node is None:
            return 0
        text = self.text[node.start_byte : node.end_byte]
        if "@" not in text and "(" not in text:
            return _flags(text)
        flags = 0
        for child in node.named_children:
            text = self.text[child.start_byte : child.end_byte]
            if text.startswith("context"):
                self._context_parameters(text.removeprefix("context"), child)
            elif child.type == "annotation":
                self.on_annotation(child)
                flags |= STATIC * (text == "@JvmStatic") | outline.WITHDRAWN * bool(_WITHDRAWS(text))
            else:
                flags |= _MODIFIERS.get(text, 0)
        return flags

    def _context_parameters(self, listed: str, node: Node) -> None:
        """Those without names are receivers."""
        names = _CONTEXT_NAME.findall(listed)
        for position, written in enumerate(plain_types(listed)):
            value = self.use(TypeStep(self.hide_local_types(written)), node)
            if position < len(names):
                self.bind(names[position], value)
            else:
                self.context = self.step(Receive(value, self.context, ""))

    def type_parameters(self, listed: Node, constraints: Node) -> tuple[str, ...]:
        bounds: dict[str, list[str]] = {}
        for parameter in parts(listed) + parts(constraints):
            own = bounds.setdefault(self.spell(child_of_kind(parameter, "identifier")), [])
            own += [plain_type(self.spell(bound)) for bound in parts(parameter) if bound.type in TYPE_NODES]
        return tuple(TypeParameter(name, tuple(own)).text for name, own in bounds.items())

    def use_bounds(self, listed: Node, constraints: Node) -> None:
        for parameter in parts(listed) + parts(constraints):
            self.use_type(child_of_kind(parameter, *TYPE_NODES))

    def parameter(self, named: Node, written: Node, is_vararg: bool) -> Parameter:
        """Also declares it as a local."""
        text = self.text[written.start_byte : written.end_byte]
        plain = plain_type(text) + "[]" if is_vararg else plain_type(text)
        value = self.use(TypeStep(self.hide_local_types(plain)), written)
        parameter = Parameter(self.name_of(named), text, plain, value, is_vararg)
        self.bind(parameter.name, value)
        return parameter

    def parameters(self, listed: Node) -> list[Parameter]:
        declared: list[Parameter] = []
        flags = 0
        for child in listed.named_children:
            kind = child.type
            if kind == "parameter":
                children = child.children
                declared.append(self.parameter(children[0], children[-1], bool(flags & facts.VARIADIC)))
                flags = 0
            elif kind == "parameter_modifiers":
                flags = self.modifiers(child)
            elif declared and not child.is_extra:
                declared[-1].has_default = True
                self.value(child, declared[-1].value)
        return declared

    def set_parameters(self, member: Member, parameters: list[Parameter], receiver: Node = None) -> str:
        """Returns their names, for `Particulars`."""
        types = []
        shown = []
        names = []
        if receiver is not None:
            member.flags |= EXTENSION
            types.append(plain_type(self.spell(receiver)))
            shown.append("this " + self.spell(receiver))
        for each in parameters:
            types.append(each.type)
            shown.append("vararg " + each.written if each.is_vararg else each.written)
            mark = outline.VARARG_MARK if each.is_vararg else outline.DEFAULT_MARK if each.has_default else ""
            names.append(outline.NAME_MARK + each.name.replace(" ", "_") + mark)
            member.optional += each.has_default and not each.is_vararg
        if parameters and parameters[-1].is_vararg:
            member.flags |= facts.VARIADIC
        member.parameters = tuple(types)
        member.arity = len(parameters)
        member.signature = " ".join(", ".join(shown).split())
        return " ".join(names)

    def _open(self, heading: _MemberHeading, member: Member) -> None:
        """Brings the type parameters and the receiver into scope."""
        if heading.type_parameters is not None:
            member.type_parameters = self.type_parameters(heading.type_parameters, heading.constraints)
            self.hide_type_parameters(member.type_parameters)
            self.use_bounds(heading.type_parameters, heading.constraints)
        member.flags |= self.modifiers(heading.modifiers)
        if heading.receiver is not None:
            self.context = self.step(Receive(self.use_type(heading.receiver), self.context, member.name or "this"))

    def _function_body(self, body: Node, declared: Operand) -> Operand:
        """The value of `= expression`."""
        expected = self.expected_result
        self.expected_result = declared
        code = body.child(body.child_count - 1)
        value = self.value(code, declared)
        self.expected_result = expected
        return VOID if code.type == "block" else value

    def _function(self, heading: _MemberHeading, member: Member) -> tuple[str, Operand]:
        """Fills in `member`. Returns the names of its parameters, and its result."""
        mark = len(self.hidden)
        context = self.context
        local_types = self.local_types
        self._open(heading, member)
        names = self.set_parameters(member, self.parameters(heading.parameters), heading.receiver)
        declared = self.use_type(heading.result)
        value = self._function_body(heading.rest[-1], declared) if heading.rest else VOID
        if heading.result is not None:
            member.type = plain_type(self.spell(heading.result))
            value = declared
        self.forget(mark)
        self.context = context
        self.local_types = local_types
        return names, value

    def function(self, node: Node, flags: int) -> None:
        heading = _heading_of(node)
        member = Member(self.name_of(heading.name), METHOD, flags | ABSTRACT * (not heading.rest))
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        names, result = self._function(heading, member)
        member.complexity = self.decisions + 1
        self._complete(member, heading, names, result)

    def _complete(self, member: Member, heading: _MemberHeading, names: str, value: Operand) -> None:
        recipe = ""
        if not member.type:
            member.type = _LITERAL_TYPES.get(value, "")
            recipe = write_recipe(self.body.steps, self.body.scopes, value) if value >= 0 else ""
        if self.local_types and not member.type_parameters:
            member.type = self.hide_local_types(member.type)
            member.parameters = tuple(map(self.hide_local_types, member.parameters))
        java_name = JAVA_NAME.search(self.spell(heading.modifiers))
        if names or recipe or java_name:
            member.depends = Particulars(names, recipe, java_name[1] if java_name else "")
        if java_name or member.name == "invoke":
            self.add_member(replace(member, name=outline.UNNAMED, flags=member.flags & ~ABSTRACT | IMPLIED))
        if member.flags & outline.ACTUAL and self.declarations[self.scope].kind == outline.FILE:
            self.use(Actual(member.name, is_class=False), heading.name)

    def on_function_declaration(self, node: Node) -> Operand:
        """A local function, which may call itself."""
        heading = _heading_of(node)
        key = self.name_of(heading.name) + "("
        self.bind(key, UNKNOWN)
        self.locals[key] = self._function_value(node, heading)
        return VOID

    def on_anonymous_function(self, node: Node) -> Operand:
        return self._function_value(node, _heading_of(node))

    def _function_value(self, node: Node, heading: _MemberHeading) -> Operand:
        self.flow.closure(node)
        member = Member(self.spell(heading.name), METHOD)
        _, result = self._function(heading, member)
        local_types = self.local_types
        self.hide_type_parameters(member.type_parameters)
        text = function_type_text(list(member.parameters), WILDCARD, heading.receiver is not None)
        function = self.step(TypeStep(self.hide_local_types(text)))
        self.local_types = local_types
        return self.step(Returning(function, result))

    def on_property_declaration(self, node: Node) -> Operand:
        """A local variable."""
        heading = _heading_of(node)
        self.modifiers(heading.modifiers)
        variable = heading.name
        if variable.type == "multi_variable_declaration":
            self.declare_variables(variable, self.statements(heading.rest))
            return VOID
        declared = self.declared_type(variable) if variable.child_count > 1 else UNKNOWN
        value = self._initial_value(heading.rest[0], declared, node) if heading.rest else UNKNOWN
        self.bind(self.name_of(child_of_kind(variable, "identifier")), value if declared == UNKNOWN else declared)
        return VOID

    def _initial_value(self, given: Node, declared: Operand, declaration: Node) -> Operand:
        if given.type != "property_delegate":
            return self.value(given, declared)
        owner_and_property = (UNKNOWN, UNKNOWN)
        delegate = self.operate(self.inner(given), "provideDelegate", owner_and_property, given)
        if child_of_kind(declaration, "var"):
            self.operate(delegate, "setValue", (*owner_and_property, declared), given)
        return self.operate(delegate, "getValue", owner_and_property, given)

    def property(self, node: Node, flags: int, in_initialisers: dict[str, Operand]) -> None:
        """One with the code of an accessor is a method. `in_initialisers` are the constructor's plain parameters."""
        heading = _heading_of(node)
        variable = heading.name
        accessors = [part for part in heading.rest if part.type in ("getter", "setter")]
        has_code = any(child_of_kind(accessor, "function_body") for accessor in accessors)
        name = self.name_of(child_of_kind(variable, "identifier") or variable)
        member = Member(name, METHOD if has_code else FIELD, flags | PROPERTY * has_code)
        number = self.add_member(member)
        self.begin_unit(number if has_code else INITIALISER)
        if has_code:
            self.flow.function(member, node)
        else:
            member.line = node.start_point[0] + 1
            member.end_line = node.end_point[0] + 1
        mark = len(self.hidden)
        context = self.context
        local_types = self.local_types
        self._open(heading, member)
        self.set_parameters(member, [], heading.receiver)
        value = declared = self.declared_type(variable)
        if declared != UNKNOWN:
            member.type = plain_type(self.spell(variable.child(variable.child_count - 1)))
        if len(heading.rest) > len(accessors):
            with_parameters = len(self.hidden)
            for parameter, known in in_initialisers.items():
                self.bind(parameter, known)
            given = self._initial_value(heading.rest[0], declared, node)
            value = given if declared == UNKNOWN else declared
            self.forget(with_parameters)
        for accessor in accessors:
            value = self._accessor(accessor, value)
        self.forget(mark)
        self.context = context
        self.local_types = local_types
        self._complete(member, heading, "", value)
        if has_code:
            member.complexity = self.decisions + 1
        else:
            self.declarations[self.scope].complexity += self.decisions

    def _accessor(self, node: Node, known: Operand) -> Operand:
        """Returns the type of the property, which a getter may be the first to tell."""
        self.bind("field", known)
        for child in node.named_children:
            kind = child.type
            if kind == "identifier":
                self.bind(self.name_of(child), known)
            elif kind == "modifiers":
                self.modifiers(child)
            elif kind == "function_body":
                value = self._function_body(child, known)
                known = value if known == UNKNOWN else known
            elif kind in TYPE_NODES and known == UNKNOWN:
                known = self.use_type(child)
        return known
