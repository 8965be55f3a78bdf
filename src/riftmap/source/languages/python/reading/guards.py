"""Conditions whose value is known when the code runs, above all `TYPE_CHECKING`."""

from riftmap.source.facts.syntax import Node, parts

_FLAGS = ("TYPE_CHECKING", "MYPY")


class Guards:
    """Knows the names under which one file has `TYPE_CHECKING`."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        self._aliases = set(_FLAGS)

    def note_import(self, name: str, alias: str) -> None:
        if name in _FLAGS:
            self._aliases.add(alias)

    def note_assignment(self, name: str, value: Node) -> None:
        """`CHECKING = typing.TYPE_CHECKING` makes an alias, and any other value ends one."""
        if value is not None and self._is_flag(value):
            self._aliases.add(name)
        elif name not in _FLAGS:
            self._aliases.discard(name)

    def value_when_run(self, condition: Node) -> bool | None:
        """None if it depends on more than the flag. `if False:` is the flag's older spelling."""
        kind = condition.type
        if kind == "false" or self._is_flag(condition):
            return False
        if kind == "parenthesized_expression":
            return self.value_when_run(parts(condition)[0])
        if kind == "not_operator":
            inner = self.value_when_run(parts(condition)[0])
            return None if inner is None else not inner
        if kind == "boolean_operator":
            decisive = condition.child_by_field_name("operator").type == "or"
            values = set(map(self.value_when_run, parts(condition)))
            return decisive if decisive in values else None if None in values else not decisive
        if kind == "comparison_operator" and self._is_flag(condition.child(0)):
            outcomes = {"is False": True, "== False": True, "is not True": True, "is True": False, "== True": False}
            return outcomes.get(" ".join(map(self._spell, condition.children[1:])))
        return None

    def _spell(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode(errors="replace")

    def _is_flag(self, node: Node) -> bool:
        if node.type == "attribute":
            return self._spell(node.child_by_field_name("attribute")) in _FLAGS
        return node.type == "identifier" and self._spell(node) in self._aliases
