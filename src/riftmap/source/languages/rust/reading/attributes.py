"""What the attributes of an item say: when it is built, what it derives, and where its file is."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from riftmap.source.languages.rust.vocabulary.facts import MACRO_USE, UNLIKELY

_NAME = re.compile(r"#\s*!?\s*\[\s*(?:unsafe\s*\(\s*)?([\w:]+)")
_TOKEN = re.compile(r'\w+\s*=\s*"[^"]*"|\w+|[()]')
_DERIVE = re.compile(r"\bderive\s*\(([^()]*)\)")
_PATH = re.compile(r'\bpath\s*=\s*r?#*"([^"]*)"')
_OWN_DERIVE = re.compile(r"\(\s*(\w+)")
_MARKS_A_TEST = re.compile(r"(?:\w*::)*(?:test|bench|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)")
_BUILT_IN = frozenset(
    """allow automatically_derived cold deny deprecated doc expect export_name feature forbid inline link link_name
    must_use no_mangle no_std non_exhaustive repr stable target_feature track_caller unstable warn""".split()
)
_ONLY_IN_TESTS = ("test", "doctest")
# The usual build is for Linux on x86-64, with every feature.
_USUAL_OPTIONS = frozenset(
    """unix debug_assertions target_os="linux" target_family="unix" target_arch="x86_64" target_env="gnu"
    target_endian="little" target_pointer_width="64" panic="unwind" target_feature="sse2" true""".split()
)
_USUAL_KINDS = ("feature=", "target_has_atomic")


class AttributeFacts(NamedTuple):
    """What one attribute says. `macro` is the path of one that the compiler itself may not know."""

    is_test: bool = False
    flags: int = 0
    derives: tuple[str, ...] = ()
    macro: str = ""
    path: str = ""
    defines_macro: bool = False
    defined_derive: str = ""


_NOTHING = AttributeFacts()


@lru_cache(maxsize=10_000)
def read_attribute(text: str) -> AttributeFacts:
    """`text` is all of `#[..]` or `#![..]`."""
    start = _NAME.match(text)
    if start is None or (name := start[1]) in _BUILT_IN:
        return _NOTHING
    rest = text[start.end() :]
    if name == "cfg":
        is_test = _holds(rest, lambda option: False if option in _ONLY_IN_TESTS else None) is False
        return AttributeFacts(is_test=is_test and "test" in rest, flags=_flags_of(rest))
    if name in ("derive", "path", "cfg_attr"):
        condition = rest if name == "cfg_attr" else ""
        if re.match(r"\s*\(\s*test\s*,", condition):
            return _NOTHING
        path = _PATH.search(text)
        derives = tuple(each for listed in _DERIVE.findall(text) for each in re.findall(r"[\w:]+", listed))
        flags = (_flags_of(condition) if path else 0) | MACRO_USE * ("macro_use" in text or "macro_export" in text)
        return AttributeFacts(flags=flags, derives=derives, path=path[1] if path else "")
    if name in ("macro_use", "macro_export"):
        return AttributeFacts(flags=MACRO_USE)
    if name.startswith("proc_macro"):
        derive = _OWN_DERIVE.match(rest)
        return AttributeFacts(defines_macro=True, defined_derive=derive[1] if derive else "")
    return AttributeFacts(is_test=True) if _MARKS_A_TEST.fullmatch(name) else AttributeFacts(macro=name)


def _flags_of(condition: str) -> int:
    is_usual = _holds(condition, lambda option: option in _USUAL_OPTIONS or option.startswith(_USUAL_KINDS))
    return UNLIKELY if is_usual is False else 0


def _holds(condition: str, truth_of: Callable[[str], bool | None]) -> bool | None:
    """Of the first predicate in the brackets. None stands for either."""
    tokens = iter(_TOKEN.findall(condition))
    next(tokens, None)
    return next(_predicates(tokens, truth_of), None)


def _predicates(tokens: Iterator[str], truth_of: Callable[[str], bool | None]) -> Iterator[bool | None]:
    """Those up to the closing bracket."""
    for token in tokens:
        if token == ")":
            return
        if token not in ("all", "any", "not"):
            yield truth_of(token.replace(" ", ""))
            continue
        next(tokens, None)
        inner = set(_predicates(tokens, truth_of))
        decisive = token != "all"
        result = decisive if decisive in inner else None if None in inner else not decisive
        yield not result if token == "not" and result is not None else result
