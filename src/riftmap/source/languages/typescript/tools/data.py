"""A script of settings read as data. Nothing is run: its syntax tree is asked what it states.

Constants, the script's own functions and the files that it imports are followed. Of a condition, both branches count.
"""

import json
import posixpath
import re
from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, child_of_kind, parse, parts
from riftmap.source.languages.typescript.project.places import is_relative, place_in
from riftmap.source.languages.typescript.tools import known
from riftmap.source.languages.typescript.tools.known import FromLibrary, RegExp, absolute, items_of, table_of
from riftmap.support.lazy import lazy_module
from riftmap.support.paths import folder_of

if TYPE_CHECKING:
    import tree_sitter_typescript
else:
    tree_sitter_typescript = lazy_module("tree_sitter_typescript")

MAX_STEPS = 100_000
MAX_DEPTH = 100
MAX_TEXT = 1000

_ENDINGS = ("", ".js", ".ts", ".mjs", ".cjs", ".mts", ".json", "/index.js", "/index.ts")
_ESCAPE = re.compile(r"\\(.)")
_FILE = "__filename"
_RESULT = "return"  # no variable can have this name


class _LocalFunction(NamedTuple):
    node: Node
    names: ChainMap[str, Any]


class LibraryCall(NamedTuple):
    """A call of something that the script imports, such as a plugin."""

    name: str
    arguments: list[Any]


class BeyondLimits(Exception):
    """The script takes more than `MAX_STEPS` to read."""


@cache
def _grammar() -> Language:
    return Language(tree_sitter_typescript.language_typescript())


def literal(node: Node) -> Any:
    """What an expression states without the help of any other code."""
    with suppress(BeyondLimits):
        return DataReader(lambda path: None, "").value(node)
    return None


class DataReader:
    """`text_of` gives the files of the repository. A node of kind `x` goes to the method `on_x`."""

    def __init__(self, text_of: Callable[[str], str | None], working_folder: str) -> None:
        self.calls: list[LibraryCall] = []
        self._text_of = text_of
        self._working_folder = absolute(working_folder)
        self._modules: dict[str, Any] = {}
        self._names: ChainMap[str, Any] = ChainMap({_FILE: known.ROOT + "/"})
        self._steps = 0
        self._depth = 0

    def configurations(self, path: str) -> list[dict[str, Any]]:
        """What a file exports: one, a list of them, or a function that gives either."""
        exported = _default_of(self._module(path))
        found = (self.result_of(each) for each in items_of(self.result_of(exported)))
        return [each for each in found if isinstance(each, dict)]

    def result_of(self, value: object, *arguments: object) -> Any:
        """Of a function that the script defines. Any other value is itself."""
        if not isinstance(value, _LocalFunction):
            return value
        around = self._names
        self._names = value.names.new_child({_RESULT: None})
        field = value.node.child_by_field_name
        for position, parameter in enumerate(parts(field("parameters")) or [field("parameter")]):
            self._bind_parameter(parameter, list(arguments[position:]))
        result = self.value(field("body")) or self._names[_RESULT]
        self._names = around
        return result

    def value(self, node: Node) -> Any:
        """Raises `BeyondLimits`."""
        if node is None or self._depth > MAX_DEPTH:
            return None
        self._charge(1)
        self._depth += 1
        value = getattr(self, f"on_{node.type}", lambda node: None)(node)
        self._depth -= 1
        return None if isinstance(value, str) and len(value) > MAX_TEXT else value

    def _charge(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise BeyondLimits

    def _field(self, node: Node, name: str) -> Any:
        return self.value(node.child_by_field_name(name))

    # Modules

    def _module(self, path: str) -> Any:
        if path not in self._modules:
            self._modules[path] = None  # for an import that runs in a circle
            text = self._text_of(path) or ""
            with suppress(ValueError):
                self._modules[path] = json.loads(text) if path.endswith(".json") else self._exports(path, text)
        return self._modules[path]

    def _exports(self, path: str, text: str) -> Any:
        root = parse(_grammar(), text.encode(errors="replace"))
        module: dict[str, Any] = {"exports": {}}
        around = self._names
        own = {_FILE: absolute(path), "__dirname": absolute(folder_of(path)), _RESULT: None}
        self._names = ChainMap(own | {"module": module, "exports": module["exports"]})
        self.on_statement_block(root)
        self._names = around
        return module["exports"]

    def _import(self, specifier: object) -> Any:
        if not isinstance(specifier, str):
            return None
        path = known.resolved(self._here(), specifier) if is_relative(specifier) else specifier
        place = known.place_of(path)
        if place is None:
            return FromLibrary(specifier.removeprefix("node:"))
        candidates = [place_in("", place + ending) for ending in _ENDINGS] + [place.removesuffix(".js") + ".ts"]
        return next((self._module(each) for each in candidates if self._text_of(each) is not None), None)

    def _here(self) -> str:
        return posixpath.dirname(str(self._names[_FILE]))

    def on_import_statement(self, node: Node) -> None:
        module = self._import(self._field(node, "source"))
        for clause in parts(child_of_kind(node, "import_clause")):
            if clause.type == "identifier":
                self._bind(clause, _default_of(module))
            elif clause.type == "namespace_import":
                self._bind(clause.children[-1], module)
            for item in parts(clause) if clause.type == "named_imports" else ():
                self._bind(item.children[-1], _member(module, _spell(item.child_by_field_name("name"))))

    def on_export_statement(self, node: Node) -> None:
        exports = table_of(self._names.get("exports"))
        declaration = node.child_by_field_name("declaration")
        value = self.value(declaration or node.child_by_field_name("value"))
        if child_of_kind(node, "default"):
            exports["default"] = value
        elif declaration:
            for named in [declaration, *parts(declaration)]:
                name = _spell(named.child_by_field_name("name"))
                exports[name] = self._names.get(name)
        source = self._import(self._field(node, "source"))
        for item in parts(child_of_kind(node, "export_clause")):
            name = _spell(item.child_by_field_name("name"))
            exports[_spell(item.children[-1])] = _member(source, name) if source else self._names.get(name)

    # Statements

    def on_statement_block(self, node: Node) -> None:
        statements = parts(node)
        for statement in statements:
            if statement.type == "function_declaration":  # it can be called above its place
                self.value(statement)
        for statement in statements:
            self.value(statement)

    on_expression_statement = on_lexical_declaration = on_variable_declaration = on_statement_block
    on_if_statement = on_else_clause = on_try_statement = on_statement_block

    def on_return_statement(self, node: Node) -> None:
        self._names[_RESULT] = self._either(self._names.get(_RESULT), self.on_parenthesized_expression(node))

    def on_variable_declarator(self, node: Node) -> None:
        self._bind(node.child_by_field_name("name"), self._field(node, "value"))

    def on_function_declaration(self, node: Node) -> _LocalFunction:
        function = self.on_arrow_function(node)
        self._bind(node.child_by_field_name("name"), function)
        return function

    def on_assignment_expression(self, node: Node) -> Any:
        left = node.child_by_field_name("left")
        value = self._field(node, "right")
        if left.type == "identifier":
            self._bind(left, value)
        elif isinstance(key := self._key_of(left), str):
            table_of(self._field(left, "object"))[key] = value
        return value

    def _bind(self, pattern: Node, value: object) -> None:
        kind = pattern.type if pattern else ""
        if kind == "identifier" and _spell(pattern) not in (_FILE, "require"):  # modules define these for themselves
            self._names[_spell(pattern)] = value
        elif kind == "array_pattern":
            for item, given in zip(parts(pattern), items_of(value), strict=False):
                self._bind(item, given)
        for item in parts(pattern) if kind == "object_pattern" else ():
            if item.type == "pair_pattern":
                self._bind(item.children[-1], _member(value, _spell(item.children[0])))
            else:
                self._names[_spell(item)] = _member(value, _spell(item))

    def _bind_parameter(self, parameter: Node, remaining: list[object]) -> None:
        pattern = parameter and (parameter.child_by_field_name("pattern") or parameter)
        if pattern and pattern.type == "rest_pattern":
            self._bind(pattern.children[-1], remaining)
        elif pattern:
            self._bind(pattern, remaining[0] if remaining else self._field(parameter, "value"))

    # Expressions

    def on_identifier(self, node: Node) -> Any:
        return self._names.get(_spell(node), FromLibrary(_spell(node)))

    on_shorthand_property_identifier = on_meta_property = on_identifier

    def on_true(self, node: Node) -> bool:
        return bool(node.type == "true")

    on_false = on_true

    def on_string(self, node: Node) -> str:
        return _ESCAPE.sub(r"\1", _spell(node)[1:-1])

    def on_template_string(self, node: Node) -> str | None:
        pieces = [
            self.on_parenthesized_expression(piece) if piece.type == "template_substitution" else _spell(piece)
            for piece in parts(node)
        ]
        return "".join(pieces) if pieces == known.texts_of(pieces) else None

    def on_regex(self, node: Node) -> RegExp:
        return RegExp(_spell(node.child_by_field_name("pattern")), _spell(node.child_by_field_name("flags")))

    def on_arrow_function(self, node: Node) -> _LocalFunction:
        return _LocalFunction(node, self._names)

    on_function_expression = on_method_definition = on_arrow_function

    def on_parenthesized_expression(self, node: Node) -> Any:
        return self.value(next(iter(parts(node)), None))

    on_as_expression = on_satisfies_expression = on_non_null_expression = on_parenthesized_expression
    on_await_expression = on_spread_element = on_computed_property_name = on_parenthesized_expression

    def on_array(self, node: Node) -> list[Any]:
        items = []
        for item in parts(node):
            added = items_of(self.value(item)) if item.type == "spread_element" else [self.value(item)]
            self._charge(len(added))
            items += added
        return items

    def on_object(self, node: Node) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for item in parts(node):
            key = item.child_by_field_name("key") or item.child_by_field_name("name") or item
            name = _spell(key) if key.type.endswith("property_identifier") else self.value(key)
            if item.type == "spread_element":
                self._charge(len(table_of(name)))
                table |= table_of(name)
            elif isinstance(name, str):
                table[name] = self.value(item.child_by_field_name("value") or item)
        return table

    def on_ternary_expression(self, node: Node) -> Any:
        return self._either(self._field(node, "consequence"), self._field(node, "alternative"))

    def on_binary_expression(self, node: Node) -> Any:
        left = self._field(node, "left")
        right = self._field(node, "right")
        operator = _spell(node.child_by_field_name("operator"))
        if operator == "+":
            return left + right if isinstance(left, str) and isinstance(right, str) else None
        return right if operator == "&&" else self._either(left, right) if operator in ("||", "??") else None

    def _either(self, first: object, second: object) -> object:
        """Of two values that a run would choose between: all that they state, and the first where they differ."""
        return second if isinstance(first, FromLibrary) else known.merged(second, first, self._charge)

    def on_member_expression(self, node: Node) -> Any:
        key = self._key_of(node)
        value = _member(self._field(node, "object"), key) if isinstance(key, str) else None
        if value in (FromLibrary("import.meta.url"), FromLibrary("import.meta.filename")):
            return self._names[_FILE]
        if value == FromLibrary("import.meta.dirname"):
            return self._here()
        return "/" if value == FromLibrary("path.sep") else value

    on_subscript_expression = on_member_expression

    def _key_of(self, node: Node) -> object:
        return _spell(node.child_by_field_name("property")) or self._field(node, "index")

    def on_call_expression(self, node: Node) -> Any:
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        arguments = self.on_array(node.child_by_field_name("arguments"))
        if callee.type == "member_expression":
            receiver = self._field(callee, "object")
            name = str(self._key_of(callee))
            if isinstance(receiver, list):
                return self._list_method(receiver, name, arguments)
            function = _member(receiver, name)
        else:
            function = FromLibrary("require") if callee.type == "import" else self.value(callee)
        if isinstance(function, FromLibrary):
            return self._library_call(function.name, arguments)
        return self.result_of(function, *arguments)

    on_new_expression = on_call_expression

    def _list_method(self, items: list[Any], name: str, arguments: list[Any]) -> Any:
        self._charge(len(items))
        if name in ("push", "unshift"):
            items += arguments
        elif name == "concat":
            return self._merged([items, *map(items_of, arguments)])
        elif name in ("map", "forEach") and arguments:
            return [self.result_of(arguments[0], item) for item in list(items)]
        elif name == "reduce" and len(arguments) == 2:
            total = arguments[1]
            for item in list(items):
                total = self.result_of(arguments[0], total, item)
            return total
        return items if name == "filter" else None

    def _library_call(self, name: str, arguments: list[Any]) -> Any:
        self.calls.append(LibraryCall(name, arguments))
        texts = known.texts_of(arguments)
        first = arguments[0] if arguments else None
        if name == "require":
            return self._import(first)
        if name == "RegExp":
            return RegExp(*texts[:2]) if isinstance(first, str) else None
        if name in ("Object.keys", "Object.entries", "Object.fromEntries"):
            self._charge(len(first) if isinstance(first, dict | list) else 0)
            return known.converted(name, first)
        if len(texts) == len(arguments) and (path := known.path_from(name, texts, self._here(), self._working_folder)):
            return path
        if isinstance(first, dict | list | _LocalFunction):  # as `defineConfig`, `merge` and `withPlugin` are given
            whole = self._merged([self.result_of(each) for each in arguments])
            if name == "Object.assign":
                table_of(first).update(table_of(whole))
            return whole
        return FromLibrary(name)

    def _merged(self, values: list[Any]) -> object:
        whole = None
        for value in values:
            whole = known.merged(whole, value, self._charge) if isinstance(value, dict | list) else whole
        return whole


def _spell(node: Node) -> str:
    return node.text.decode(errors="replace") if node is not None else ""


def _default_of(module: object) -> object:
    return module.get("default", module) if isinstance(module, dict) else module


def _member(value: object, name: str) -> Any:
    if isinstance(value, FromLibrary):
        return FromLibrary(f"{value.name}.{name}"[:MAX_TEXT])
    if isinstance(value, str):  # a URL is kept as its path
        return value if name in ("pathname", "href", "toString") else None
    return table_of(value).get(name)
