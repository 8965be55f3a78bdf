"""What is given to a macro. Macros are not expanded: their input is read as code if it is that, and else as tokens."""

import re

from tree_sitter import Language, Parser, Range

from riftmap.source.facts.syntax import Node
from riftmap.source.languages.rust.reading.code import RustCodeWalker
from riftmap.source.languages.rust.vocabulary.facts import LOOSE_CALL, LOOSE_PATH
from riftmap.source.linking.nominal.steps import IMPLICIT, TRUTH, UNKNOWN, CallStep, FieldStep, Operand, TypeStep

MAX_REPARSED_BYTES = 1 << 17  # to recover from an error in more could take long
MAX_MACRO_DEPTH = 16  # each level parses all that it holds once more

# Their input is code for some other place.
_QUOTING = re.compile(r"(?:parse_)?quote(?:_spanned)?|stringify|cfg|concat_idents")
_LITERAL = r'"(?:[^"\\]++|\\.)*+"'
_ONLY_LITERALS_AND_LOCALS = re.compile(rf"(?:[\s,]++|{_LITERAL}|\d\w*+|[a-z_]\w*+(?![(!:.]))*+".encode(), re.DOTALL)
_CONSTANT_IN_FORMAT = re.compile(rb"\{([A-Z][A-Z\d_]+)[:}]")
_PATH_STARTS = frozenset({"identifier", "crate", "super", "self", "metavariable"})
_TREES = frozenset({"token_tree", "token_repetition"})
_DECLARING = frozenset({"fn", "let", "struct", "enum", "type", "const", "static", "mod", "'", "#", "$"})


class MacroWalker(RustCodeWalker):
    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.grammar = grammar
        self.macro_depth = 0
        self._scratch = bytearray()

    def reparse(self, start: Node, end: Node, before: bytes, after: bytes) -> Node:
        """Parses what lies between two tokens, with other text around it. The nodes keep their places in the file.

        None if it is no valid code.
        """
        first = start.end_byte - len(before)
        last = end.start_byte + len(after)
        if first < 0 or last - first > MAX_REPARSED_BYTES or self.macro_depth > MAX_MACRO_DEPTH:
            return None
        scratch = self._scratch = self._scratch or bytearray(self.source) + b" " * 8
        kept = scratch[first:last]
        scratch[first : start.end_byte] = before
        scratch[end.start_byte : last] = after
        place = Range((start.end_point[0], 0), (end.start_point[0] + 1, 0), first, last)
        root = Parser(self.grammar, included_ranges=[place]).parse(scratch).root_node
        scratch[first:last] = kept
        return None if root.has_error else root

    def on_macro_invocation(self, node: Node) -> Operand:
        name, *_, tree = node.children
        return self.macro_call(self.spell(name), tree)

    def macro_call(self, path: str, tree: Node) -> Operand:
        """In a function or a value. What a macro gives may depend on its first argument."""
        self.macro_depth += 1
        first = UNKNOWN if _QUOTING.fullmatch(path.rpartition(":")[2]) else self._macro_input(path, tree)
        self.macro_depth -= 1
        return self.use(CallStep(IMPLICIT, path + "!", UNKNOWN, (first,)), tree)

    def _macro_input(self, path: str, tree: Node) -> Operand:
        start = tree.start_byte + 1
        end = tree.end_byte - 1
        for name in _CONSTANT_IN_FORMAT.findall(self.source, start, end):
            self.use(TypeStep(name.decode(), LOOSE_PATH), tree)
        if _ONLY_LITERALS_AND_LOCALS.fullmatch(self.source, start, end):
            return self.locals.get(self.text[start:end], UNKNOWN)
        if path.endswith("matches") and self._read_as_match(tree):
            return TRUTH
        opening = tree.child(0)
        closing = tree.child(tree.child_count - 1)
        if opening.type == "{":
            if root := self.reparse(opening, closing, b"{", b"}"):
                return self.inner(root)
        elif root := self.reparse(opening, closing, b"[", b"];"):
            return self._listed(root)[0]
        self.scan(tree)
        return UNKNOWN

    def _listed(self, root: Node) -> list[Operand]:
        """The values in a file of the form `[a, b];`, or else one that is unknown."""
        items = root.child(0).child(0).named_children
        return [self.handlers[item.kind_id](self, item) for item in items] or [UNKNOWN]

    def _read_as_match(self, tree: Node) -> bool:
        """`matches!(value, pattern if guard)`"""
        tokens = tree.children
        comma = next((token for token in tokens if token.type == ","), None)
        end = tokens[-2] if len(tokens) > 2 and tokens[-2].type == "," else tokens[-1]
        value = comma and comma != end and self.reparse(tokens[0], comma, b"[", b"];")
        arms = value and self.reparse(comma, end, b"match 0{", b"=>0}")
        if not arms:
            return False
        start = len(self.hidden)
        self.match(
            arms.child(0).child(0).children[-1].named_child(0).child_by_field_name("pattern"), self._listed(value)[0]
        )
        self.end_scope(start)
        return True

    def scan(self, tree: Node) -> None:
        """Finds the paths, the calls and the chains of members among tokens that are no code."""
        tokens = tree.children
        kinds = [token.type for token in tokens] + [""] * 3
        value = UNKNOWN
        at = 0
        while at < len(tokens):
            kind = kinds[at]
            if kind in _TREES:
                if kinds[at - 1] != "#":
                    self.scan(tokens[at])
                at += 1
            elif kind == "." and kinds[at + 1] in ("identifier", "integer_literal"):
                value = self._scan_member(value, tokens[at + 1], is_call=kinds[at + 2] == "token_tree")
                at += 2
            elif kind in _PATH_STARTS and kinds[at - 1] not in _DECLARING:
                last = at
                while kinds[last + 1] == "::" and kinds[last + 2] in _PATH_STARTS:
                    last += 2
                value = self._scan_path(tokens[at : last + 1], kinds[at - 1], kinds[last + 1 : last + 3])
                at = last + 1
            else:
                value = UNKNOWN
                at += 1

    def _scan_member(self, receiver: Operand, name: Node, is_call: bool) -> Operand:
        if receiver == UNKNOWN:
            return UNKNOWN
        text = self.spell(name)
        return self.use(CallStep(receiver, text) if is_call else FieldStep(receiver, text), name)

    def _scan_path(self, tokens: list[Node], before: str, following: list[str]) -> Operand:
        path = self.text[tokens[0].start_byte : tokens[-1].end_byte].replace("$crate", "crate")
        if path in self.locals and following[0] != "!":
            return self.locals[path]
        if "$" in path or before == "::" or following[0] == ":":
            return UNKNOWN
        if following == ["!", "token_tree"]:
            self.use(TypeStep(path + "!", LOOSE_CALL), tokens[0])
        elif following[0] == "token_tree":
            return self.use(TypeStep(path, LOOSE_CALL), tokens[0])
        elif len(tokens) > 1 or path[:1].isupper():  # any other word is more likely a local name
            return self.use(TypeStep(path, LOOSE_PATH), tokens[0])
        return UNKNOWN
