"""What is at hand while the code is heard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec

from riftmap.model.tree import Tree
from riftmap.source.discovery.found import Discovery
from riftmap.source.discovery.imports import ImportTargets
from riftmap.source.facts.outline import Declaration, FileFacts, Import, Outline

FactsOf = Callable[[Sequence[str]], Mapping[str, FileFacts]]


@dataclass
class Hearing:
    """`facts_of` parses files."""

    tree: Tree
    found: Discovery
    facts_of: FactsOf

    @cached_property
    def targets(self) -> ImportTargets:
        """All source files, suspected or not."""
        return ImportTargets(self.found.sizes)


class _OnlyImports(msgspec.Struct, array_like=True):
    """The start of an `Outline`, for which its declarations need not be decoded."""

    declarations: msgspec.Raw
    imports: list[Import]


def imports_in(facts: FileFacts) -> list[Import]:
    """None in a file that was skipped."""
    return msgspec.msgpack.decode(facts.outline, type=_OnlyImports).imports if facts.outline else []


def declarations_in(facts: FileFacts) -> list[Declaration]:
    """None in a file that was skipped."""
    return msgspec.msgpack.decode(facts.outline, type=Outline).declarations if facts.outline else []
