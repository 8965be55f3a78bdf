"""The words of each declaration's identifiers and comments."""

import re
import sys
from collections import Counter
from itertools import chain

from riftmap.source.facts.outline import FileWords, Text, WordCounts
from riftmap.source.languages import of_all

MAX_REMEMBERED_TOKENS = 500_000

_PROSE = """
about after all also are author been before being both brief but can cannot code com could cref does doesn don each
either get given had has have here href how http https inheritdoc into its just like link may more must need non only
org other our out param params per returns same see set shall should since some such summary than that the their them
then there these they those todo too use used uses via was were what when where whether which who will would www you
"""
# One list for all languages, so that a word counts in every file of a mixed code base or in none.
_STOP_WORDS = frozenset([*_PROSE.split(), *of_all(lambda language: language.syntax.keywords.split())])
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+")
# Keeps the bytes of names, turns whatever joins a qualifier into a dot, and all else into a space.
_TOKEN_BYTES = bytes(
    ord(".")
    if byte in b".:/"
    else byte
    if byte > 127 or chr(byte).isalpha() or byte == ord("@")
    else ord("_")
    if byte in b"0123456789_"
    else ord(" ")
    for byte in range(256)
)
_LICENCE = re.compile(rb"Copyright|COPYRIGHT|[Ll]icensed (?:under|to)|SPDX-License|General Public License")


class _WordsOfToken(dict[bytes, tuple[str, ...]]):
    def __missing__(self, token: bytes) -> tuple[str, ...]:
        if len(self) > MAX_REMEMBERED_TOKENS:
            self.clear()
        # Only the last part of `a.b.C` counts: qualifiers would give the folders away. An address has no words.
        name = token.rstrip(b".").rpartition(b".")[2] if b"@" not in token[1:] else b""
        if name != token:
            found = self[name]
        else:
            words = " ".join(_WORD.findall(name.decode(errors="ignore"))).lower().split()
            found = tuple([sys.intern(word) for word in words if len(word) > 2 and word not in _STOP_WORDS])
        self[token] = found
        return found


_words_of = _WordsOfToken().__getitem__


def _count(pieces: list[bytes]) -> WordCounts:
    counts = Counter(chain.from_iterable(map(_words_of, b" ".join(pieces).translate(_TOKEN_BYTES).split())))
    return WordCounts(" ".join(counts), list(counts.values()))


def count_words(source: bytes, text: Text, lines: list[bytes], spans: list[list[slice]]) -> FileWords:
    """`lines` are those of `code_lines`, and `spans` those of `own_spans`. Blanks the import lines in `lines`."""
    owners = [-1] * (len(lines) + 1)
    for index, own in enumerate(spans):
        for span in own:
            owners[span] = [index] * len(owners[span])
    silent: set[int] = set()
    for first, last in text.import_lines:
        lines[first - 1 : last] = [b""] * (last - first + 1)
        silent.update(range(first - 1, last))
    prose: list[list[bytes]] = [[] for _ in spans]
    row = 0
    position = 0
    for start, end in text.comments:
        comment = source[start:end]
        row += source.count(b"\n", position, end)
        position = end
        # A comment on lines of its own describes what follows it. A docstring describes what it is in.
        owner = owners[row] if lines[row] or comment[0] not in b"/#" else owners[row + 1]
        if owner >= 0 and row not in silent and not (row < 80 and _LICENCE.search(comment)):
            prose[owner].append(comment)
    code = [[line for span in own for line in lines[span]] for own in spans]
    return FileWords(list(map(_count, code)), list(map(_count, prose)))
