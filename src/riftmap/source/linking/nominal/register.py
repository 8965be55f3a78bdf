"""The project's classes by file and by name. A file is decoded only when one of its classes is asked for.

So to link one file after an edit costs about what that file uses, however large the project is.
"""

from collections.abc import Callable, Sequence
from typing import Final

import msgspec
from msgspec import Raw

from riftmap.source.facts.outline import PARTIAL, Declaration, Outline
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.classes import Class, TypeSystem
from riftmap.source.linking.writer import Numbering

# Flags of a `Declaration`, for a language that has code outside classes and no static members.
IN_FILE: Final = 1 << 26  # it is top-level, and its `outer` is the declaration that stands for its file
OF_OUTER: Final = 1 << 32  # its members count as those of the class around it


class _BareDeclaration(Declaration):
    members: list[Raw] = []  # type: ignore[assignment]  # noqa: RUF012


class _BareOutline(Outline):
    """An outline whose members and imports stay encoded."""

    declarations: list[_BareDeclaration] = []  # type: ignore[assignment]  # noqa: RUF012
    imports: Raw = Raw()  # type: ignore[assignment]


_decode_bare = msgspec.msgpack.Decoder(_BareOutline).decode
_decode = msgspec.msgpack.Decoder(Outline).decode


def is_top_level(declaration: Declaration) -> bool:
    """Whether it is a member of its package."""
    return declaration.outer < 0 or bool(declaration.flags & IN_FILE)


class ClassRegister:
    """`packages` has, for each package and each key of a top-level type in it, the files that declare one."""

    def __init__(self, job: Job, world: TypeSystem, key: Callable[[str, int], str]) -> None:
        self._job = job
        self._world = world
        self._key = key
        self._outlines: dict[int, Outline] = {}
        self._classes: dict[int, list[Class]] = {}
        self._twins: dict[tuple[str, str], list[Class]] = {}
        bare_outlines = list(map(_decode_bare, job.encoded_outlines))
        self.numbering = Numbering(bare_outlines)
        self.packages: dict[str, dict[str, list[int]]] = {}
        for file, outline in enumerate(bare_outlines):
            for declaration in outline.declarations:
                if is_top_level(declaration):
                    package = self.packages.setdefault(declaration.namespace, {})
                    package.setdefault(self._key_of(declaration), []).append(file)

    def outline(self, file: int) -> Outline:
        if file not in self._outlines:
            self._outlines[file] = _decode(self._job.encoded_outlines[file])
        return self._outlines[file]

    def classes_in(self, file: int) -> list[Class]:
        """One for each of the file's declarations."""
        if file not in self._classes:
            for related in sorted(self._with_namesakes(file)):
                self._add(related)
        return self._classes[file]

    def declared(self, package: str, key: str) -> Sequence[Class]:
        """The top-level classes of one full name, in the order of their files. A partial class counts once."""
        if package not in self.packages or key not in self.packages[package]:
            return ()
        self.classes_in(self.packages[package][key][0])
        return self._twins[package, key]

    def library(self, outline: Outline) -> dict[str, Class]:
        """The top-level classes, by key, of an outline that is not the project's."""
        classes = self._make_classes(outline, file=-1)
        return {self._key_of(cls.declaration): cls for cls in reversed(classes) if is_top_level(cls.declaration)}

    def _key_of(self, declaration: Declaration) -> str:
        return self._key(declaration.name, len(declaration.type_parameters))

    def _with_namesakes(self, file: int) -> set[int]:
        """Files that declare types of one name are added together, so that a class never lacks a part or a twin."""
        files = {file}
        names: set[tuple[str, str]] = set()
        pending = [file]
        for current in pending:
            for declaration in self.outline(current).declarations:
                if not is_top_level(declaration):
                    continue
                key = self._key_of(declaration)
                if (declaration.namespace, key) not in names:
                    names.add((declaration.namespace, key))
                    others = set(self.packages[declaration.namespace][key]) - files
                    files |= others
                    pending += others
        return files

    def _add(self, file: int) -> None:
        classes = self._classes[file] = self._make_classes(self.outline(file), file)
        for number, part in enumerate(classes, self.numbering.first_declaration[file]):
            part.id = number
            part.first_member = self.numbering.first_member[number]

    def _make_classes(self, outline: Outline, file: int) -> list[Class]:
        classes: list[Class] = []
        for declaration in outline.declarations:
            outer = classes[declaration.outer] if declaration.outer >= 0 else None
            nesting = None if declaration.flags & IN_FILE else outer
            prefix = nesting.name if nesting else declaration.namespace
            cls = Class(self._world, f"{prefix}.{declaration.name}" if prefix else declaration.name, declaration, outer)
            cls.file = file
            classes.append(cls)
            key = self._key_of(declaration)
            if nesting:
                self._join(cls, nesting.whole.nested.setdefault(key, cls))
            elif file >= 0:
                twins = self._twins.setdefault((declaration.namespace, key), [])
                if not any(self._join(cls, twin) for twin in twins):
                    twins.append(cls)
        return classes

    def _join(self, part: Class, whole: Class) -> bool:
        """Makes `part` a part of `whole`, if it is one."""
        if part is whole or not part.declaration.flags & whole.declaration.flags & PARTIAL:
            return False
        if self._job.components[part.file] != self._job.components[whole.file]:
            return False
        whole.parts.append(part)
        part.whole = whole
        part.parts = whole.parts
        part.variables = whole.variables
        return True
