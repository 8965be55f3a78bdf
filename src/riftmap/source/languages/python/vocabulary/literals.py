"""Calls whose string arguments name code, as a framework's file is given them and answers."""

import ast
from typing import Final

from msgspec import Struct

from riftmap.source.facts.syntax import Node, parts

# Flags of an `Import` whose `module` is a string that only a framework can resolve.
NAMES_MODEL: Final = 1 << 26  # `Model` or `app.Model`
NAMES_MAPPED_CLASS: Final = 1 << 27  # a class of SQLAlchemy's, perhaps after the end of its module's name
NAMES_TABLE: Final = 1 << 28
NAMES_RELATION: Final = NAMES_MODEL | NAMES_MAPPED_CLASS | NAMES_TABLE


class LiteralCall(Struct):
    """`callee` is the full name, as far as the file's imports tell it. `annotation` is that of what gets the result."""

    callee: str
    positional: list[Node]
    keywords: dict[str, Node]
    annotation: str

    @classmethod
    def of(cls, callee: str, arguments: Node, annotation: str) -> "LiteralCall":
        call = cls(callee, [], {}, annotation)
        for argument in parts(arguments):
            if argument.type == "keyword_argument":
                call.keywords[spelt(argument.child_by_field_name("name"))] = argument.child_by_field_name("value")
            else:
                call.positional.append(argument)
        return call

    @property
    def name(self) -> str:
        return self.callee.rpartition(".")[2]

    def argument(self, position: int, keyword: str) -> Node:
        """The one that is given by either, or None."""
        return self.positional[position] if position < len(self.positional) else self.keywords.get(keyword)


class NamedInString(Struct):
    """A module or its member `name`, or else what one of the flags above says. `is_result`: the call gives it."""

    text: str
    node: Node
    flags: int = 0
    name: str = ""
    is_result: bool = False


def spelt(node: Node) -> str:
    """A node's text. Empty for None."""
    return node.text.decode(errors="replace") if node is not None else ""


def literal(node: Node) -> str:
    """The value of a plain string. Empty for anything else."""
    if node is None or node.type not in ("string", "concatenated_string") or b"\\" in node.text:
        return ""
    try:
        value = ast.literal_eval(f"({spelt(node)})")
    except (ValueError, SyntaxError):
        return ""
    return value if isinstance(value, str) else ""


def is_dotted_name(text: str) -> bool:
    """Whether it has only names and single dots."""
    return all(name.isidentifier() for name in text.split("."))
