"""Names for groups of units, from the words that set each group apart."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from riftmap.model.graph import Ints
from riftmap.structure.matrices import membership, present, row_numbers, strongest, with_values
from riftmap.structure.units import Units, word_matrix

CANDIDATES = 6
MOST_WORDS = 3  # of a name
SECOND_WORD = 0.4  # of the first word's score
TITLE_WEIGHT = 1.0
FOLDER_WEIGHT = 0.7
IDENTIFIER_WEIGHT = 0.2
_FILLERS = """
abstract an and by com cpp default for from get has impl in inc include index init is java main of on org py root self
set source src the this to with
"""
_EMPTY = frozenset(_FILLERS.split())


class ScoredWord(NamedTuple):
    """The higher its score, the better a word tells a group from the others."""

    text: str
    score: float


class Namer:
    """Draws on the units' own names, their identifiers and, unless folders are ignored, their packages."""

    def __init__(self, units: Units, ignore_folders: bool) -> None:
        self._sources = [
            (*units.title_words, TITLE_WEIGHT),
            (present(units.words.identifiers), list(units.words.vocabulary), IDENTIFIER_WEIGHT),
        ]
        if not ignore_folders:
            packages = units.rows["package"]
            for names in (packages, packages.str.extract(r"([^./]*)$")):
                self._sources.append((*word_matrix(names), FOLDER_WEIGHT))

    def words(self, labels: Ints) -> list[list[ScoredWord]]:
        """Each group's most distinctive words with their scores, best first."""
        groups = membership(labels).T.tocsr()
        sizes = np.bincount(labels)
        scores: list[dict[str, float]] = [{} for _ in sizes]
        for matrix, vocabulary, weight in self._sources:
            best = strongest(_distinctiveness((groups @ matrix).tocsr(), sizes), CANDIDATES)
            for group, column, score in zip(row_numbers(best).tolist(), best.indices, best.data.tolist(), strict=True):
                word = vocabulary[column]
                if len(word) > 1 and word not in _EMPTY:
                    scores[group][word] = scores[group].get(word, 0) + weight * score
        return [_best_words(found) for found in scores]


def _distinctiveness(holders: csr_array, sizes: Ints) -> csr_array:
    """The F-measure of a word as a test for membership: most members have it, and few others do."""
    holders.sort_indices()
    everywhere = holders.sum(axis=0)[holders.indices]
    score = 2 * holders.data / (sizes[row_numbers(holders)] + everywhere)
    return with_values(holders, score * (1 - everywhere / (sizes.sum() + 1)))


def _best_words(scores: dict[str, float]) -> list[ScoredWord]:
    """Best first, and without `parsers` after `parser`."""
    chosen: list[ScoredWord] = []
    for word in sorted(scores, key=lambda word: (-scores[word], word)):
        if not any(min(len(word), len(seen)) > 2 and (word in seen or seen in word) for seen, _ in chosen):
            chosen.append(ScoredWord(word, scores[word]))
    return chosen[:CANDIDATES]


def unique_name(words: list[ScoredWord], taken: dict[str, int]) -> str:
    """The shortest telling name that is not in `taken`, which keeps how often each name was given out."""
    words = words or [ScoredWord("module", 1.0)]
    shortest = 2 if len(words) > 1 and words[1].score >= SECOND_WORD * words[0].score else 1
    names = ["-".join(word.text for word in words[:length]) for length in range(shortest, MOST_WORDS + 1)]
    name = next((name for name in names if name not in taken), names[0])
    taken[name] = taken.get(name, 0) + 1
    return name if taken[name] == 1 else f"{name}-{taken[name]}"
