"""A property of Kotlin's is a getter and a setter to Java, and the other way round."""

import re

_ACCESSOR = re.compile(r"(?:get|set)([A-Z]+(?![a-z])|[A-Z])(.*)")


def accessor_name(prefix: str, name: str) -> str:
    """Java's name for the getter or the setter of a property. `isOpen` has `isOpen` and `setOpen`."""
    if name.startswith("is") and not name[2:3].islower():
        return name if prefix == "get" else prefix + name[2:]
    return prefix + name[:1].upper() + name[1:]


def property_name(accessor: str) -> str:
    """`name` for `getName`, and `url` for `setURL`. Nothing for a method that is no accessor."""
    match = _ACCESSOR.fullmatch(accessor)
    return match[1].lower() + match[2] if match else ""


def other_spellings(name: str) -> list[str]:
    """The names under which the other language may use a member."""
    spellings = [accessor_name("get", name), accessor_name("set", name)]
    if as_property := property_name(name):
        spellings.append(as_property)
    if name.startswith("set"):
        spellings.append("is" + name.removeprefix("set"))
    return spellings
