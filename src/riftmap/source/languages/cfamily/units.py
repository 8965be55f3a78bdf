"""C++ module units: which one a file is, and which it imports."""

import re
from typing import Final, NamedTuple

from riftmap.source.facts.outline import IN_BRACKETS, Import

NAMES_MODULE: Final = 1 << 26  # a flag of an `Import`

_LINE = re.compile(
    rb"""(?:^|(?<=;))[ \t]*+(?P<exported>export\s++)?(?P<verb>import|module)\b\s*+"""
    rb"""(?:(?P<header><[^>\n]*+>|"[^"\n]*+")|(?P<name>[\w.:][\w.:\s]*+))\s*+(?:\[\[[^;]*+)?;""",
    re.MULTILINE,
)


class ModuleUnit(NamedTuple):
    """`name` is what others import it by. A module's implementation has none."""

    name: str
    imports: list[Import]


def module_unit(code: bytes, source: bytes) -> ModuleUnit:
    """`code` is `source` with its comments and strings blanked."""
    own_name = ""
    module = ""
    imports = []
    for found in _LINE.finditer(code) if b"import" in code or b"module" in code else ():
        line = code.count(b"\n", 0, found.start("verb")) + 1
        if found["header"]:
            header = source[found.start("header") : found.end("header")].decode(errors="replace")
            imports.append(Import(header[1:-1], "", "", line, IN_BRACKETS * (header[0] == "<")))
            continue
        name = "".join(found["name"].decode().split())
        if found["verb"] == b"import":
            imports.append(Import(module + name if name.startswith(":") else name, "", "", line, NAMES_MODULE))
        elif not module and name != ":private" and (found["exported"] or _opens_file(code, found.start())):
            module = name.partition(":")[0]
            if found["exported"] or ":" in name:
                own_name = name
            else:
                imports.append(Import(name, "", "", line, NAMES_MODULE))
    return ModuleUnit(own_name, imports)


def _opens_file(code: bytes, position: int) -> bool:
    """Anywhere else, `module m;` declares a variable."""
    before = code[:position].lstrip()
    return not before or re.match(rb"module\s*;", before) is not None
