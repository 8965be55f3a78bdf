"""`import_module` and `__import__`."""

import re
from collections.abc import Iterator

from riftmap.source.facts.syntax import Node
from riftmap.source.languages.python.vocabulary.literals import (
    LiteralCall,
    NamedInString,
    is_dotted_name,
    literal,
    spelt,
)

SIGNS = (b"import_module", b"__import__")

# f"{__package__}.tax" and __name__ + ".tax"
_BELOW_OWN_NAME = re.compile(r"""f["']\{(__\w+__)\}(\.[\w.]+)["']|(__\w+__)\s*\+\s*["'](\.[\w.]+)["']""")


def named_by(call: LiteralCall, is_package: bool) -> Iterator[NamedInString]:
    """`is_package` tells whether the file is an `__init__.py`."""
    given = call.argument(0, "name")
    if call.callee == "importlib.import_module":
        module = _module(given, call.argument(1, "package"), is_package)
        if is_dotted_name(module.lstrip(".")):
            yield NamedInString(module, given, is_result=True)
    elif call.name == "__import__" and call.argument(4, "level") is None and is_dotted_name(module := literal(given)):
        is_result = "." not in module or call.argument(3, "fromlist") is not None  # otherwise it gives the top package
        yield NamedInString(module, given, is_result=is_result)


def _module(given: Node, package: Node, is_package: bool) -> str:
    """As an import statement in this file would write it. Empty if only a run could tell."""
    if joined := _BELOW_OWN_NAME.fullmatch(spelt(given)):
        return _from_own(joined[1] or joined[3], joined[2] or joined[4], is_package)
    name = literal(given)
    if not name.startswith("."):
        return name
    if anchor := literal(package):
        below = name.lstrip(".")
        steps_up = len(name) - len(below) - 1
        return f"{anchor.rsplit('.', steps_up)[0]}.{below}" if steps_up <= anchor.count(".") else ""
    return _from_own(spelt(package), name, is_package)


def _from_own(anchor: str, relative: str, is_package: bool) -> str:
    if anchor in ("__package__", "__spec__.parent") or (anchor == "__name__" and is_package):
        return relative
    return relative[1:] if anchor == "__name__" and relative.startswith("..") else ""
