"""Whether a syntax error can hide a dependency. Most are one odd line that names nothing new."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

import msgspec

from riftmap.source.facts.outline import MACRO, METHOD, Damage, FileFacts, Outline
from riftmap.source.facts.syntax import Node, Parsed
from riftmap.source.languages import language_of, of_all
from riftmap.source.spec.imports import InSight
from riftmap.source.spec.language import Language
from riftmap.source.spec.patterns import any_of

if TYPE_CHECKING:
    from riftmap.model.code import CodeModel

MAX_ERRORS = 50
MAX_ERROR_LINES = 4
MAX_ERROR_BYTES = 1000

_IMPORT = any_of(of_all(lambda language: language.syntax.import_signs), re.MULTILINE)
_TYPE_KEYWORDS = "|".join(of_all(lambda language: language.syntax.type_keywords))
_DECLARED = re.compile(rf"\b(?:{_TYPE_KEYWORDS})\s+(\w+)")
_WORD = re.compile(r"\.?[^\W\d]\w*")
_BODIES = frozenset(of_all(lambda language: language.syntax.function_bodies))
_CONTAINERS = frozenset({"file", "namespace"})


def assess(parsed: Parsed, errors: list[Node], code: list[bytes]) -> Damage | None:
    """The words on the lines with errors. None if an error is large, or may have swallowed an import or a class.

    `code` has the file's lines without their comments.
    """
    if len(errors) > MAX_ERRORS:
        return None
    declared = {declaration.name.rpartition(".")[2] for declaration in parsed.outline.declarations}
    words: set[str] = set()
    outside_functions: set[str] = set()
    for error in errors:
        lines = code[error.start_point[0] : error.end_point[0] + 1]
        text = b"\n".join(lines).decode(errors="replace")
        if len(lines) > MAX_ERROR_LINES or len(text) > MAX_ERROR_BYTES or _shifts_the_rest(error, parsed.source):
            return None
        if 2 * (error.end_byte - error.start_byte) > len(parsed.source):
            return None
        if _IMPORT.search(text) or not declared.issuperset(_DECLARED.findall(text)):
            return None
        (words if _is_in_function(error) else outside_functions).update(_WORD.findall(text))
    return Damage(sorted(words | outside_functions), sorted(outside_functions))


def _is_in_function(node: Node) -> bool:
    while node is not None and node.type not in _BODIES:
        node = node.parent
    return node is not None


def _shifts_the_rest(error: Node, source: bytes) -> bool:
    """After a lost brace or quote, code is read as part of the wrong class, or as a string."""
    if error.is_missing:
        return error.type[-1] in "{}\"'`" or "string" in error.type
    text = source[error.start_byte : error.end_byte]
    return text.count(b"{") != text.count(b"}") or text.count(b"`") % 2 == 1


def harmless_files(model: "CodeModel", facts: Mapping[str, FileFacts]) -> tuple[str, ...]:
    """The files whose errors name nothing from a file that they are not already known to use."""
    damaged = {path: known.damage for path, known in facts.items() if known.damage}
    if not damaged:
        return ()
    pairs = model.edges.select("file", used="target_file").unique()
    uses = set(pairs.filter(pairs["file"].is_in(list(damaged))).iter_rows())
    names = {language.package: _NamesInSight(language, facts) for language in _one_of_each(damaged)}
    harmless = []
    for path, damage in damaged.items():
        language = language_of(path)
        assert language
        own = names[language.package]
        homes = [own.homes[word] for word in own.spellings(damage.words) if word in own.homes]
        hides_a_use = any(path not in files and all((path, file) not in uses for file in files) for files in homes)
        hides_a_function = any(
            word in own.functions and path not in own.homes[word] for word in damage.outside_functions
        )
        if not hides_a_use and not hides_a_function:
            harmless.append(path)
    return tuple(harmless)


def _one_of_each(paths: Mapping[str, Damage]) -> list[Language]:
    return list({language.package: language for language in map(language_of, paths) if language}.values())


def _module_name(path: str, language: Language) -> str:
    """The last part of it."""
    folder, _, stem = path.rpartition(".")[0].rpartition("/")
    return folder.rpartition("/")[2] if folder and stem in language.conventions.folder_files else stem


class _NamesInSight:
    """What a file of one language can use without an import of its own, and the files that declare it."""

    def __init__(self, language: Language, facts: Mapping[str, FileFacts]) -> None:
        self._is_dotted = language.imports.in_sight is InSight.SUBMODULES
        self.homes: dict[str, set[str]] = defaultdict(set)
        self.functions: set[str] = set()
        if language.imports.in_sight is InSight.NOTHING:
            return
        for path, known in facts.items():
            other = language_of(path)
            if other is None or other.package != language.package:
                continue
            if self._is_dotted:  # `import shop` leads on to `shop.db`
                self.homes["." + _module_name(path, other)].add(path)
            else:
                self._add(path, msgspec.msgpack.decode(known.outline, type=Outline))

    def spellings(self, words: list[str]) -> list[str]:
        return words if self._is_dotted else [word.removeprefix(".") for word in words]

    def _add(self, path: str, outline: Outline) -> None:
        for declaration in outline.declarations:
            if declaration.kind not in _CONTAINERS:
                self.homes[declaration.name].add(path)
                continue
            for member in declaration.members:
                if not member.flags & MACRO:  # a macro comes with an include, and that is never lost
                    self.homes[member.name].add(path)
                    self.functions.update([member.name] if member.role == METHOD else [])
