"""The members that Lombok adds to a class. Calls lead through them, but they count in none of its metrics."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from riftmap.source.facts.outline import (
    CONSTRUCTOR,
    FIELD,
    IMPLIED,
    LOCAL,
    METHOD,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    Declaration,
    Import,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.linking.nominal.notation import read_type, read_type_parameter

_ADDED = PUBLIC | IMPLIED | SYNTHETIC
_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "XSlf4j": "org.slf4j.ext.XLogger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
    "JBossLog": "org.jboss.logging.Logger",
    "Flogger": "com.google.common.flogger.FluentLogger",
}
_PLURAL = re.compile(r"ies$|(?<=ss|sh|ch|us)es$|(?<=x)es$|s$")
_IRREGULAR = {"children": "child", "people": "person", "aliases": "alias", "indices": "index", "men": "man"}

# By the name of each of Lombok's annotations, the text of its options. One without a name is `value`.
Marks = dict[str, dict[str, str]]


class _Variable(Struct):
    """A field, a record's component or a parameter."""

    name: str
    type: str
    marks: Marks
    is_static: bool = False
    is_final: bool = False
    has_value: bool = False


class LombokClass:
    """The class `declarations[scope]`, whose written members are all known."""

    def __init__(self, node: Node, declarations: list[Declaration], scope: int, imports: Sequence[Import]) -> None:
        self._declarations = declarations
        self._scope = scope
        self._own = declarations[scope]
        self._imports = imports
        self._marks = self._marks_on(node)
        body = parts(node.child_by_field_name("body"))
        self._body = [
            *body,
            *(inner for part in body if part.type == "enum_body_declarations" for inner in parts(part)),
        ]
        fields = (field for part in self._body if part.type == "field_declaration" for field in self._fields_in(part))
        self._fields = [*self._parameters_of(node), *fields]
        self._instance_fields = [field for field in self._fields if not field.is_static]
        self._variables = tuple(read_type_parameter(text).name for text in self._own.type_parameters)
        self._type = _applied(self._own.name, self._variables)

    def add_members(self) -> None:
        """A builder is a class inside it, whose uses count for this one."""
        _add(self._own, [member for field in self._fields for member in self._accessors(field)])
        _add(self._own, list(self._constructors()))
        for mark in self._marks.keys() & _LOGGERS.keys():
            _add(self._own, [Member("log", FIELD, _ADDED | STATIC, _LOGGERS[mark])])
        if "SuperBuilder" in self._marks:
            self._add_inheriting_builder()
        if "Builder" in self._marks:
            self._add_builder(self._marks["Builder"], self._instance_fields, self._type)
        for part in self._body:
            is_function = part.type.endswith(("constructor_declaration", "method_declaration"))
            if is_function and (options := self._marks_on(part).get("Builder")) is not None:
                built = _text(part.child_by_field_name("type")) or self._type
                self._add_builder(options, self._parameters_of(part) or self._instance_fields, built)

    def _accessors(self, field: _Variable) -> Iterator[Member]:
        style = self._marks.get("Accessors", {}) | field.marks.get("Accessors", {})
        is_fluent = style.get("fluent") == "true"
        name = _without_prefix(field.name, style.get("prefix", ""))
        is_boolean = field.type == "boolean"
        title = name[2:] if is_boolean and re.match("is[A-Z]", name) else _titled(name)
        flags = _ADDED | STATIC * field.is_static
        if self._asks_for(field, "Getter", "Data", "Value"):
            yield Member(name if is_fluent else f"{'is' if is_boolean else 'get'}{title}", METHOD, flags, field.type)
        if self._asks_for(field, "Setter", "Data"):  # it may be chained, if `lombok.config` says so
            yield Member(name if is_fluent else f"set{title}", METHOD, flags, self._type, (field.type,))
        if self._asks_for(field, "With", "Wither"):
            yield Member(f"with{title}", METHOD, flags, self._type, (field.type,))

    def _asks_for(self, field: _Variable, *marks: str) -> bool:
        """The mark on the field wins over those on the class, which leave static fields out."""
        on_class = [] if field.is_static else [self._marks.get(mark) for mark in marks]
        options = next((each for each in (field.marks.get(marks[0]), *on_class) if each is not None), None)
        return options is not None and not options.get("value", "").endswith("NONE")

    def _constructors(self) -> Iterator[Member]:
        marks = self._marks
        all_final = "Value" in marks or marks.get("FieldDefaults", {}).get("makeFinal") == "true"
        every: list[str] = []
        required: list[str] = []
        for field in self._instance_fields:
            is_final = field.is_final or (all_final and "NonFinal" not in field.marks)
            if not (is_final and field.has_value) or "Default" in field.marks:
                every.append(field.type)
            if not field.has_value and (is_final or "NonNull" in field.marks):
                required.append(field.type)
        explicit = {"NoArgsConstructor": [], "AllArgsConstructor": every, "RequiredArgsConstructor": required}
        implicit = {"Builder": every, "Value": every, "Data": required}
        has_own = marks.keys() & explicit.keys() or any(member.role == CONSTRUCTOR for member in self._own.members)
        for mark, parameters in (explicit if has_own else implicit).items():
            if mark in marks:
                yield Member("", CONSTRUCTOR, _ADDED, "", tuple(parameters))
                if factory := marks[mark].get("staticName") or marks[mark].get("staticConstructor"):
                    yield Member(factory, METHOD, _ADDED | STATIC, self._type, tuple(parameters), self._variables)

    def _add_builder(self, options: dict[str, str], settable: Sequence[_Variable], built: str) -> None:
        simple_name = built.partition("<")[0].rpartition(".")[2]
        builder = self._inner_class(options.get("builderClassName", f"{_titled(simple_name)}Builder"), self._variables)
        own_type = _applied(builder.name, self._variables)
        _add(builder, _building_methods(options, settable, own_type, built))
        self._add_ways_to(own_type, options)

    def _add_inheriting_builder(self) -> None:
        """As Lombok writes it: `C` is what is built, and `B` the builder that each step gives."""
        options = self._marks["SuperBuilder"]
        builder = self._inner_class(f"{self._own.name}Builder", (*self._variables, "C", "B"))
        _add(builder, _building_methods(options, self._instance_fields, "B", "C"))
        for base in self._own.bases if builder.flags & LOCAL else ():
            name, _, arguments = base.removesuffix(">").partition("<")
            builder.interfaces = (_applied(f"{name}.{name.rpartition('.')[2]}Builder", (arguments, "C", "B")),)
        concrete = self._inner_class(f"{builder.name}Impl", self._variables)
        own_type = _applied(concrete.name, self._variables)
        concrete.interfaces = (_applied(builder.name, (*self._variables, self._type, own_type)),)
        self._add_ways_to(own_type, options)

    def _add_ways_to(self, builder: str, options: dict[str, str]) -> None:
        start = Member(
            options.get("builderMethodName", "builder"), METHOD, _ADDED | STATIC, builder, (), self._variables
        )
        _add(self._own, [start] if start.name else [])
        if options.get("toBuilder") == "true":
            _add(self._own, [Member("toBuilder", METHOD, _ADDED, builder)])

    def _inner_class(self, name: str, variables: tuple[str, ...]) -> Declaration:
        """Lombok fills in one that is written. A new one is an interface, so that it is no class's heir."""
        own = self._own
        for declaration in self._declarations[self._scope :]:
            if declaration.outer == self._scope and declaration.name == name:
                return declaration
        made = Declaration(name, "interface", self._scope, own.line, own.line, LOCAL | STATIC | PUBLIC, own.namespace)
        made.type_parameters = variables
        self._declarations.append(made)
        return made

    def _marks_on(self, node: Node) -> Marks:
        marks: Marks = {}
        for annotation in parts(child_of_kind(node, "modifiers")):
            written = _text(annotation.child_by_field_name("name"))
            if self._is_lomboks(written):
                arguments = parts(annotation.child_by_field_name("arguments"))
                marks[written.rpartition(".")[2]] = dict(map(_option, arguments))
        return marks

    def _is_lomboks(self, written: str) -> bool:
        root = written.partition(".")[0]
        named = [line for line in self._imports if line.name == root]
        sources = named or [line for line in self._imports if line.name == "*"]
        return root == "lombok" or any(line.module.partition(".")[0] == "lombok" for line in sources)

    def _fields_in(self, node: Node) -> Iterator[_Variable]:
        modifiers = child_of_kind(node, "modifiers")
        words = {child.type for child in modifiers.children} if modifiers else set()
        for declarator in node.children_by_field_name("declarator"):
            yield _Variable(
                name=_text(declarator.child_by_field_name("name")),
                type=_text(node.child_by_field_name("type")) + _text(declarator.child_by_field_name("dimensions")),
                marks=self._marks_on(node),
                is_static="static" in words,
                is_final="final" in words,
                has_value=declarator.child_by_field_name("value") is not None,
            )

    def _parameters_of(self, node: Node) -> list[_Variable]:
        listed = [each for each in parts(node.child_by_field_name("parameters")) if each.type == "formal_parameter"]
        return [
            _Variable(
                _text(each.child_by_field_name("name")), _text(each.child_by_field_name("type")), self._marks_on(each)
            )
            for each in listed
        ]


def _building_methods(options: dict[str, str], settable: Sequence[_Variable], builder: str, built: str) -> list[Member]:
    def step(name: str, *parameters: str) -> Member:
        prefix = options.get("setterPrefix", "")
        return Member(prefix + _titled(name) if prefix else name, METHOD, _ADDED, builder, parameters)

    methods = [Member(options.get("buildMethodName", "build"), METHOD, _ADDED, built)]
    for variable in settable:
        methods.append(step(variable.name, variable.type))
        if (singular := variable.marks.get("Singular")) is not None:
            one = singular.get("value") or _singular(variable.name)
            methods.append(step(one, *["java.lang.Object"] * max(1, len(read_type(variable.type).arguments))))
            methods.append(Member(f"clear{_titled(variable.name)}", METHOD, _ADDED, builder))
    return methods


def _add(declaration: Declaration, members: Sequence[Member]) -> None:
    """Lombok leaves a method alone if one of that name and number of parameters is written."""

    def identity(member: Member) -> tuple[bool, str, object]:
        is_constructor = member.role == CONSTRUCTOR
        return member.role == FIELD, member.name, member.parameters if is_constructor else len(member.parameters)

    written = set(map(identity, declaration.members))
    declaration.members += [member for member in members if identity(member) not in written]


def _option(argument: Node) -> tuple[str, str]:
    if argument.type != "element_value_pair":
        return "value", _text(argument).strip('"')
    return _text(argument.child_by_field_name("key")), _text(argument.child_by_field_name("value")).strip('"')


def _without_prefix(name: str, prefixes: str) -> str:
    for prefix in re.findall(r"\w+", prefixes):
        rest = name.removeprefix(prefix)
        if rest != name and not (prefix[-1].isalpha() and rest[:1].islower()):
            return rest[:1].lower() + rest[1:]
    return name


def _singular(plural: str) -> str:
    return _IRREGULAR.get(plural) or _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", plural, count=1)


def _applied(name: str, arguments: Sequence[str]) -> str:
    given = ", ".join(filter(None, arguments))
    return f"{name}<{given}>" if given else name


def _titled(name: str) -> str:
    return name[:1].upper() + name[1:]


def _text(node: Node) -> str:
    return node.text.decode(errors="replace") if node is not None else ""
