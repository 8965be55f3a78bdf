"""What tells a C++ function from its overloads, as it is written."""

from functools import lru_cache

from riftmap.source.facts.syntax import Node, SourceText
from riftmap.source.languages.cfamily.code import CParameter, compact

_QUALIFIERS = ("type_qualifier", "ref_qualifier")


def is_variadic(function: Node) -> bool:
    """Whether a function declarator ends in C's `...`."""
    listed = function.child_by_field_name("parameters")
    count = listed.child_count if listed else 0
    return count > 2 and listed.child(count - 2).type in ("...", "variadic_parameter")


def signature_of(function: Node, parameters: list[CParameter], text: SourceText) -> str:
    """The types of the parameters, without names and defaults. `f() const` has a `const this` before them."""
    types = [_type_of(parameter, text) for parameter in parameters]
    if function.child_count > 2:
        qualifiers = [text[each.start_byte : each.end_byte] for each in function.children if each.type in _QUALIFIERS]
        if qualifiers:
            types.insert(0, compact(" ".join(qualifiers)) + " this")
    if is_variadic(function):
        types.append("...")
    return ", ".join(types)


def _type_of(parameter: CParameter, text: SourceText) -> str:
    node = parameter.node
    end = node.end_byte
    if parameter.is_optional:
        end = (node.child_by_field_name("declarator") or node.child_by_field_name("type")).end_byte
    name = parameter.name
    if name is None or name.type != "identifier":
        return _compact(text[node.start_byte : end])
    return _compact(text[node.start_byte : name.start_byte] + " " + text[name.end_byte : end])


_compact = lru_cache(maxsize=10_000)(compact)  # a project repeats few types
