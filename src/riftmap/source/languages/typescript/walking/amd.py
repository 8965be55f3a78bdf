"""AMD modules, as RequireJS loads them, and the UMD wrappers around them."""

import re
from typing import ClassVar, NamedTuple

from tree_sitter import Language

from riftmap.source.facts.outline import DEFERRED, LOADED, REQUIRED
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.tools.data import literal
from riftmap.source.languages.typescript.tools.known import at, items_of, text_or
from riftmap.source.languages.typescript.tools.requirejs import LoaderNote, note_of
from riftmap.source.languages.typescript.walking.code import FUNCTIONS, WHOLE
from riftmap.source.languages.typescript.walking.flags import AMD_ID
from riftmap.source.languages.typescript.walking.loads import LoadWalker, SpecialCall, without_brackets
from riftmap.source.linking.chains.notation import UNKNOWN

_DEFINE = re.compile(rb"define(?=\s*\()")
SIGNS_OF_AMD = (_DEFINE.pattern, rb"require(?:js)?\s*(?:\(\s*[\[{]|\.config\b|=\s*\{)")

_LOADER_NAMES = ("require", "requirejs")
_GIVEN_BY_THE_LOADER = ("require", "exports", "module")


class _AmdModule(NamedTuple):
    """The arguments of a `define`. In UMD, the factory is written as an argument of the `wrapper` around that."""

    name: Node
    needs: Node
    factory: Node
    wrapper: Node = None


class AmdWalker(LoadWalker):
    """If a file defines one module, the code of its factory counts as that of the file."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.modules: dict[Node, _AmdModule] = {}  # by the call of `define`
        self.only_module: _AmdModule | None = None
        self.in_factory = False

    def walk_program(self, root: Node, source: bytes, written: bytes) -> None:
        is_es_module = child_of_kind(root, "import_statement") is not None  # then `define` is some other function
        for match in () if is_es_module else _DEFINE.finditer(source):
            name = root.descendant_for_byte_range(*match.span())
            is_called = name.type == "identifier" and name.byte_range == match.span()
            if is_called and name.parent.type == "call_expression" and (module := self.module_in(name.parent)):
                self.modules[name.parent] = module
        factories = {module.factory: module for module in self.modules.values()}
        if len(factories) == 1:
            self.only_module = factories.popitem()[1]
        super().walk_program(root, source, written)

    def module_in(self, call: Node) -> _AmdModule | None:
        """None if the arguments are not those of AMD's `define`."""
        given = parts(call.child_by_field_name("arguments"))
        name = given.pop(0) if given and given[0].type == "string" else None
        needs = given.pop(0) if given and given[0].type == "array" else None
        if len(given) > 1 or not (given or needs):
            return None
        factory = without_brackets(given[0]) if given else None
        if factory is None or factory.type != "identifier":
            return _AmdModule(name, needs, factory)
        around = call
        while (around := around.parent) is not None:
            if around.type == "call_expression" and (passed := self.passed_as(self.spell(factory), around)):
                return _AmdModule(name, needs, passed, around)
        return _AmdModule(name, needs, factory)

    def passed_as(self, name: str, call: Node) -> Node:
        """The function that a call gives to a parameter of the function that it calls on the spot."""
        names = [self.spell(pattern) for pattern in _patterns_of(without_brackets(call.child(0)))]
        given = dict(zip(names, parts(call.child_by_field_name("arguments")), strict=False))
        passed = without_brackets(given.get(name))
        return passed if passed is not None and passed.type in FUNCTIONS else None

    def definition(self, call: Node, arguments: list[Node]) -> str:
        """For `define(...)`."""
        module = self.modules.get(call)
        if module is None:
            return ""
        if module.name:
            self.notes.append(LoaderNote(defines=self.plain(module.name)).encoded())
        if module.wrapper is None or self.only_module is None:
            self.factory(module.factory if module.wrapper is None else None, self.load(module.needs), module)
        return self.outside()

    def wrapper(self, call: Node, arguments: list[Node]) -> str:
        """For the call of a function that has no name, which may be that of UMD."""
        module = self.only_module
        if module is None or call != module.wrapper:
            return ""
        for node in (call.child(0), *arguments):
            if without_brackets(node) != module.factory:
                self.visit(node)
        self.factory(module.factory, self.load(module.needs), module)
        return UNKNOWN

    def requirement(self, call: Node, arguments: list[Node]) -> str:
        """`require([...], callback)` loads in the background, so nothing waits for it."""
        kinds = [argument.type for argument in arguments[:2]]
        if not ({"array", "object"} & set(kinds[:1])) or self.callee_of(call) not in _LOADER_NAMES:
            return ""
        if kinds[0] == "object":
            self.configure(arguments.pop(0))
        if "array" in kinds:
            self.factory(arguments[1] if arguments[1:] else None, self.load(arguments[0], DEFERRED))
        for other in arguments[2:]:
            self.visit(other)
        return self.outside()

    def configuration(self, call: Node, arguments: list[Node]) -> str:
        """For `require.config(...)`."""
        if not arguments or self.callee_of(call).removesuffix(".config") not in _LOADER_NAMES:
            return ""
        self.configure(arguments[0])
        return self.outside()

    def on_variable_declarator(self, node: Node) -> str:
        """A variable with the loader's name holds its settings."""
        value = node.child_by_field_name("value")
        if value is not None and value.type == "object" and self.field_text(node, "name") in _LOADER_NAMES:
            self.configure(value)
            return UNKNOWN
        return super().on_variable_declarator(node)

    def configure(self, node: Node) -> None:
        """Notes the settings, and loads their `deps`."""
        self.visit(node)
        settings = literal(node)
        self.notes.append(note_of(settings).encoded())
        for name in items_of(at(settings, "deps")):
            self.load_one(name, node, DEFERRED)

    def load(self, needs: Node, flags: int = 0) -> list[str]:
        """The chain of each module in a list."""
        return [self.load_one(literal(item), item, flags) for item in parts(needs)]

    def load_one(self, name: object, node: Node, flags: int) -> str:
        """Empty for what the loader gives itself. Of `text!page.html`, the plugin is the module."""
        module, plugin_sign, _ = text_or(name, "").partition("!")
        if module in _GIVEN_BY_THE_LOADER:
            return ""
        if not module:
            return self.visit(node)
        chain = self.add_import(module, WHOLE, "", node.start_point[0] + 1, flags | LOADED | REQUIRED | AMD_ID)
        return self.outside() if plugin_sign else chain

    def import_call(self, node: Node, is_dynamic: bool, arguments: Node) -> str:
        """In a factory, `require` is the loader's."""
        if is_dynamic or not self.in_factory:
            return super().import_call(node, is_dynamic, arguments)
        name = literal(next(iter(parts(arguments)), None))
        return self.load_one(name, node, DEFERRED * self.in_function) if isinstance(name, str) else ""

    def factory(self, node: Node, given: list[str], module: _AmdModule | None = None) -> None:
        """Walks the function that is `given` the modules."""
        is_outside_members = self.uses is self.open_units[0].uses
        is_the_file = module is not None and self.only_module is not None and is_outside_members
        at_top = self.at_top
        in_function = self.in_function
        in_factory = self.in_factory
        self.at_top = is_the_file
        self.in_factory = True
        if is_the_file and node is not None:
            self.in_function = False
            self.bind_modules(node, given)
            self.export_result(node)
        elif node is not None and node.type in FUNCTIONS:
            with self.function_scope(node, None):
                self.in_function = module is None
                self.bind_modules(node, given)
                self.visit(node.child_by_field_name("body"))
        else:
            self.visit(node)
        self.at_top = at_top
        self.in_function = in_function
        self.in_factory = in_factory

    def bind_modules(self, function: Node, given: list[str]) -> None:
        """`require`, `exports` and `module` stay unbound, and so mean what they do in CommonJS."""
        chains = iter(given)
        for pattern in _patterns_of(function):
            if (chain := next(chains, UNKNOWN)) and self.spell(pattern) not in _GIVEN_BY_THE_LOADER:
                self.bind_pattern(pattern, chain, is_local=not self.at_top or self.import_behind(chain) is None)

    def export_result(self, factory: Node) -> None:
        """A factory that is no function is the module's value itself."""
        body = factory.child_by_field_name("body") if factory.type in FUNCTIONS else factory
        if body.type != "statement_block":
            self.export_whole(without_brackets(body), body)
            return
        for statement in parts(body):
            if statement.type == "return_statement" and (returned := parts(statement)):
                self.export_whole(without_brackets(returned[0]), statement)
            else:
                self.visit(statement)

    special_calls: ClassVar[dict[str, SpecialCall]] = LoadWalker.special_calls | {
        "define": definition,
        "": wrapper,
        "require": requirement,
        "requirejs": requirement,
        "config": configuration,
    }


def _patterns_of(function: Node) -> list[Node]:
    single = function.child_by_field_name("parameter")
    listed = [single] if single else parts(function.child_by_field_name("parameters"))
    return [parameter.child_by_field_name("pattern") or parameter for parameter in listed]
