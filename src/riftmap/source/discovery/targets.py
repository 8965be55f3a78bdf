"""Left-out files that a rule may name as what is not to be used."""

import re
from collections.abc import Iterable

from riftmap.model.tree import INSTALLED, VIRTUAL_ENVIRONMENT, Omission, Tree
from riftmap.source.languages import language_of

_BY_CHOICE = ("generated", "vendored", "test", "excluded", "ignored")
_LITERAL = re.compile(r"[^./*]+")


def left_out_targets(tree: Tree, omissions: Iterable[Omission], patterns: Iterable[str]) -> frozenset[str]:
    """Those whose path has the last word of a pattern. A generated file lies anywhere, so its text counts too."""
    words = {(_LITERAL.findall(pattern) or [""])[-1].lower() for pattern in patterns}
    if not words:
        return frozenset()

    def mentions(text: str) -> bool:
        return any(word in text.lower() for word in words)

    named: set[str] = set()
    generated = []
    for left in omissions:
        if left.reason not in _BY_CHOICE or left.detail in (INSTALLED, VIRTUAL_ENVIRONMENT):
            continue
        if mentions(left.path):
            named.update(tree.list_ignored(left.path).sizes if left.path.endswith("/") else [left.path])
        elif left.reason == "generated" and language_of(left.path):
            generated.append(left.path)
    texts = ((content or b"").decode("latin-1") for content in tree.read(generated))
    named.update(path for path, text in zip(generated, texts, strict=True) if mentions(text))
    return frozenset(filter(language_of, named))
