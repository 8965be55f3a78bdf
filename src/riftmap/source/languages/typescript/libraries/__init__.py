"""What riftmap knows of the platform and of a few libraries, written as TypeScript's own declarations.

They are loose: they say only what it takes to follow a value of the project through them, and a name's first overload
speaks for all. A type that they do not declare is an outside one, which may have any member.
"""

from typing import Final

from riftmap.source.languages.typescript.libraries import platform, react, svelte, vue

PLATFORM: Final = ""
ITEM: Final = "__item"  # the member that tells what an iteration gives

_LIBRARIES = {"react": react, "svelte": svelte, "vue": vue}
_LIBRARY_OF_MODULE = {module: name for name, library in _LIBRARIES.items() for module in library.MODULES}
DECLARATIONS = {PLATFORM: platform.DECLARATIONS} | {name: library.DECLARATIONS for name, library in _LIBRARIES.items()}


def library_of(full_name: str) -> tuple[str, str]:
    """The library that may declare an outside name, and the name in that."""
    if full_name in vue.MACROS:
        return "vue", full_name
    module, _, name = full_name.partition(".")
    return (_LIBRARY_OF_MODULE[module], name) if module in _LIBRARY_OF_MODULE else (PLATFORM, full_name)
