"""Calls whose strings name modules: `new URL`, `import.meta.glob`, `require.context` and Vue's `app.component`."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from riftmap.source.facts.outline import DEFERRED, LOADED, Import
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.tools.builds import TAG, pascal_case
from riftmap.source.languages.typescript.tools.data import literal
from riftmap.source.languages.typescript.tools.known import RegExp, at, text_or, texts_of
from riftmap.source.languages.typescript.tools.patterns import escaped
from riftmap.source.languages.typescript.walking.code import FUNCTIONS
from riftmap.source.languages.typescript.walking.flags import BY_URL, GLOB
from riftmap.source.languages.typescript.walking.modules import ScriptModuleWalker
from riftmap.source.linking.chains import notation

# Takes the walker, a call and its arguments. It gives the call's value, or nothing for a call that is an ordinary one.
SpecialCall = Callable[[Any, Node, list[Node]], str]

SIGNS_OF_LOADS = (rb"import\.meta\.(?:url|glob|webpackContext)", rb"require\.context\b", rb"\.component\(")

_AROUND_A_VALUE = ("parenthesized_expression", "as_expression", "satisfies_expression")
_HAS_A_SCHEME = re.compile(r"[a-z][\w+.-]*:|//")
_AS_DATA = re.compile(r"\b(?:raw|url|worker|sharedworker)\b")


class LoadWalker(ScriptModuleWalker):
    """It looks at the name of every call, so only a file that has one of `SIGNS_OF_LOADS` is given to it."""

    def on_call_expression(self, node: Node) -> str:
        callee = node.child(0)
        name = callee.child_by_field_name("property") if callee.type == "member_expression" else callee
        special = self.special_calls.get(self.spell(name) if name.child_count == 0 else "")
        value = special and special(self, node, parts(node.child_by_field_name("arguments")))
        return value or super().on_call_expression(node)

    def callee_of(self, call: Node) -> str:
        """As it is written, without white space."""
        return "".join(self.spell(call.child(0)).split())

    def on_new_expression(self, node: Node) -> str:
        """What a URL names runs apart, as a worker does, so it is never needed to load this file."""
        given = parts(node.child_by_field_name("arguments"))
        if len(given) == 2 and self.spell(given[1]) == "import.meta.url" and not self.is_settings:
            path = text_or(literal(given[0]), "")
            if path and self.field_text(node, "constructor").endswith("URL") and not _HAS_A_SCHEME.match(path):
                self.add_import(path, "", "", given[0].start_point[0] + 1, LOADED | DEFERRED | BY_URL)
        return super().on_new_expression(node)

    def glob(self, call: Node, arguments: list[Node]) -> str:
        """Vite moves the imports of an eager glob to the top of the file, wherever it stands."""
        callee = self.callee_of(call)
        if not callee.startswith("import.meta.") or not arguments:
            return ""
        options = literal(arguments[1]) if len(arguments) > 1 else None
        is_eager = at(options, "eager") is True or callee != "import.meta.glob"
        is_data = _AS_DATA.search(str(at(options, "query") or at(options, "as")))
        globs = texts_of(literal(arguments[0]))
        if base := text_or(at(options, "base"), ""):
            globs = [re.sub(r"^(!?)(?=\.\.?/)", lambda start: f"{start[1]}{escaped(base)}/", glob) for glob in globs]
        return self.add_glob(call, globs, is_at_load=is_eager and not is_data)

    def context(self, call: Node, arguments: list[Node]) -> str:
        """A context's modules run when it is asked for them, which code at the top of a file does at once."""
        callee = self.callee_of(call)
        if callee not in ("require.context", "import.meta.webpackContext") or not arguments:
            return ""
        folder, *given = map(literal, arguments)
        options = dict(zip(("recursive", "regExp", "mode"), given, strict=False))
        if callee != "require.context":
            options = given[0] if given and isinstance(given[0], dict) else {}
        test = options.get("regExp", RegExp(""))
        if not isinstance(folder, str) or not isinstance(test, RegExp):
            return ""
        glob = escaped(folder.rstrip("/")) + ("/*" if options.get("recursive") is False else "/**/*")
        is_at_load = options.get("mode", "sync") == "sync" and not self.in_function
        return self.add_glob(call, [glob], is_at_load, test=f"/{test.source}/{test.flags}")

    def add_glob(self, call: Node, globs: list[str], is_at_load: bool, test: str = "") -> str:
        """See `GLOB`."""
        flags = LOADED | GLOB | DEFERRED * (not is_at_load)
        self.imports.append(Import("\n".join(globs), "", "", call.start_point[0] + 1, flags, test))
        self.visit(call.child_by_field_name("type_arguments"))
        return self.outside()

    def registration(self, call: Node, arguments: list[Node]) -> str:
        """`app.component("x", X)` gives every template a tag. The file exports it, under the tag's name."""
        name = text_or(literal(arguments[0]), "") if len(arguments) == 2 else ""
        if not name or call.child(0).type != "member_expression":
            return ""
        app = self.visit(call.child(0).child(0))
        self.export(TAG + pascal_case(name), self.component_value(arguments[1]))
        return app

    def component_value(self, node: Node) -> str:
        """Visits what defines a component: a name, a function that imports one, or code of this very file."""
        before = len(self.imports)
        chain = self.visit(node)
        if len(self.imports) > before:
            return notation.imported(before)
        is_inline = node.type in FUNCTIONS or node.type in ("object", "call_expression")
        return notation.declared(0) if is_inline else chain

    special_calls: ClassVar[dict[str, SpecialCall]] = {
        "glob": glob,
        "globEager": glob,
        "globEagerDefault": glob,
        "context": context,
        "webpackContext": context,
        "component": registration,
    }


def without_brackets(node: Node) -> Node:
    """The expression in any parentheses and casts."""
    while node is not None and node.type in _AROUND_A_VALUE and (inner := parts(node)):
        node = inner[0]
    return node
