"""Calls, object and array literals and JSX. Each tells the functions in it what they will be given."""

from riftmap.source.facts.outline import DEFERRED, REQUIRED, TYPE_ONLY
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.walking.code import CONSTRUCTOR_NAME, FUNCTIONS, WHOLE, ScriptCodeWalker
from riftmap.source.languages.typescript.walking.types import IN_TYPE
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, is_known
from riftmap.source.linking.chains.walker import Use

_LONGEST_TUPLE = 8  # a longer array literal is a list of like items
_LITERALS = frozenset({"object", "array"})
_FUNCTIONS_AND_LITERALS = FUNCTIONS | _LITERALS


class ScriptExpressionWalker(ScriptCodeWalker):
    """The expressions that hold others."""

    def expecting(self, node: Node, expected: str) -> str:
        kind = node.type
        if kind == "object":
            return self.on_object(node, expected)
        return self.on_array(node, expected) if kind == "array" else super().expecting(node, expected)

    # Calls

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        function = children[0]
        arguments = children[-1]
        kind = function.type
        imports = kind == "import" or (kind == "identifier" and self.spell(function) == "require")
        if imports and (chain := self.import_call(node, kind == "import", arguments)):
            return chain
        if kind == "await_expression":  # the grammar reads `await f<T>()` as `(await f)<T>()`
            function = parts(function)[-1]
        callee = self.base_constructor(function) if kind == "super" else self.handlers[function.kind_id](self, function)
        chain = self.extend(callee, notation.call_of(callee), function)
        written = terms.BETWEEN_TYPES.join(self.type_arguments(node)) if len(children) > 2 else ""
        given = self.arguments(terms.CALLED, callee, written, arguments)
        if not is_known(callee) or not (given or written):
            return chain
        return notation.call_of(self.terms.add(terms.CALLED, callee, written, *given))

    def on_new_expression(self, node: Node) -> str:
        constructor = node.child_by_field_name("constructor")
        created = self.visit(constructor)
        self.extend(created, notation.call_of(created), constructor)
        written = terms.BETWEEN_TYPES.join(self.type_arguments(node))
        arguments = node.child_by_field_name("arguments")
        given = self.arguments(terms.CREATED, created, written, arguments) if arguments else []
        return self.created(created, written, *given)

    def created(self, cls: str, type_arguments: str, *given: str) -> str:
        """The object that `new` makes."""
        return (
            notation.call_of(self.terms.add(terms.CREATED, cls, type_arguments, *given)) if is_known(cls) else UNKNOWN
        )

    def arguments(self, kind: str, callee: str, written: str, node: Node) -> list[str]:
        """Gives their chains. Functions come last, since the others may decide the types of their parameters."""
        handlers = self.handlers
        given: list[str] = []
        functions = []
        for argument in node.named_children:
            shape = argument.type
            if shape not in _FUNCTIONS_AND_LITERALS:
                if shape != "comment":
                    given.append(handlers[argument.kind_id](self, argument))
            elif shape in _LITERALS:
                given.append(self.expecting(argument, self.parameter(kind, callee, written, given[:1], len(given))))
            else:
                functions.append((len(given), argument))
                given.append(UNKNOWN)
        for place, function in functions:
            given[place] = self.function(function, expected=self.parameter(kind, callee, written, given, place))
        return given

    def parameter(self, kind: str, callee: str, written: str, given: list[str], place: int) -> str:
        """What a call expects in one place, as far as the arguments so far tell."""
        if not is_known(callee):
            return UNKNOWN
        if written or kind == terms.CREATED or any(map(is_known, given)):
            callee = self.terms.add(kind, callee, written, *given)
        return notation.parameter_of(callee, place)

    def base_constructor(self, node: Node) -> str:
        """Writes the use that `super(...)` is."""
        chain = notation.member_of(self.on_super(node), CONSTRUCTOR_NAME)
        self.uses.append(Use(chain, 1, self.kind, node.start_byte, node.start_point[0] + 1))
        return chain

    def import_call(self, node: Node, is_dynamic: bool, arguments: Node) -> str:
        """For `import(...)` and `require(...)`. Empty if the module's name is computed."""
        given = parts(arguments)
        if not given or given[0].type not in ("string", "template_string") or "${" in (text := self.spell(given[0])):
            return ""
        in_type = is_dynamic and (self.kind == IN_TYPE or _is_in_type(node))
        flags = TYPE_ONLY if in_type else DEFERRED * (is_dynamic or self.in_function) | REQUIRED * (not is_dynamic)
        line = node.start_point[0] + 1
        self.import_lines.append((line, line))
        return self.add_import(text[1:-1], "" if is_dynamic else WHOLE, "", line, flags)

    # Literals

    def on_array(self, node: Node, expected: str = UNKNOWN) -> str:
        if node.child_count > _LONGEST_TUPLE and self.only_literals(node):
            return self.array_of(FOREIGN if node.named_child(0) and node.child(1).type != "array" else UNKNOWN)
        wanted = notation.each_of(expected)
        items = []
        is_tuple = True
        for child in parts(node):
            if child.type == "spread_element":
                items.append(notation.each_of(self.inner(child)))
                is_tuple = False
            else:
                items.append(self.expecting(child, wanted))
        if is_tuple and 1 < len(items) <= _LONGEST_TUPLE:
            return self.terms.add(terms.TUPLE, *items)
        return self.array_of(self.combined(terms.UNION, items))

    def on_object(self, node: Node, expected: str = UNKNOWN) -> str:
        members: dict[str, str] = {}
        spread = []
        for child in node.named_children:
            kind = child.type
            if kind == "pair":
                children = child.children
                name = self.key_name(children[0])
                value = children[-1]
                if value.type in _FUNCTIONS_AND_LITERALS:
                    members[name] = self.expecting(value, notation.member_of(expected, name))
                else:
                    members[name] = self.handlers[value.kind_id](self, value)
            elif kind == "shorthand_property_identifier":
                members[self.text[child.start_byte : child.end_byte]] = self.on_identifier(child)
            elif kind == "method_definition":
                name = self.name_of(child.child_by_field_name("name"))
                method = self.function(child, expected=notation.member_of(expected, name))
                if child.child(0).type != "set":
                    members[name] = notation.call_of(method) if child.child(0).type == "get" else method
            elif kind == "spread_element":
                spread.append(self.inner(child))
            else:
                self.visit(child)
        own = self.object_of(members) if members else UNKNOWN
        return self.combined(terms.LAYERS, [own, *reversed(spread)]) if spread else own

    def key_name(self, key: Node) -> str:
        """A computed key is walked. Only an index leads to its value."""
        kind = key.type
        if kind == "property_identifier":
            return self.text[key.start_byte : key.end_byte]
        if kind != "computed_property_name":
            return self.name_of(key)
        self.visit(key)
        return f"{terms.ANY_PLACE}{self.spell(key)}"

    # JSX

    def on_jsx_opening_element(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        props = UNKNOWN
        for child in node.named_children:
            if child.type == "jsx_attribute":
                self.jsx_attribute(child, props)
            elif child != name:
                self.visit(child)
            elif child.type == "member_expression" or self.spell(child)[:1].isupper():
                component = self.visit(child)
                self.extend(component, notation.call_of(component), child)
                props = notation.parameter_of(component, 0)
            else:
                props = ""
        return UNKNOWN

    on_jsx_self_closing_element = on_jsx_opening_element

    def jsx_attribute(self, node: Node, props: str) -> None:
        """`props` is empty for a plain HTML element, whose callbacks are given events and elements."""
        value = node.children[-1]
        if value.type != "jsx_expression":
            if value.type.startswith("jsx_") and value.type.endswith("element"):
                self.visit(value)
            return
        for child in value.named_children:
            if child.type not in _FUNCTIONS_AND_LITERALS:
                self.handlers[child.kind_id](self, child)
            elif props:
                self.expecting(child, notation.member_of(props, self.name_of(node.child(0))))
            else:
                self.expecting(child, self.outside("Listener"))


def _is_in_type(node: Node) -> bool:
    while (node := node.parent) is not None and node.type in ("member_expression", "call_expression"):
        pass
    return node is not None and (node.type.endswith(("_type", "type_annotation")) or node.type.startswith("type_"))
