"""What the words of a function tell: fixes gather around subjects, in whatever files those are written."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np
import polars as pl
from scipy.sparse import csr_array

WORD_PRIOR = 300  # lines of average code that a word's own must outweigh
FEWEST_WORDS = 5  # so that one word does not decide about a short function
RARE = 3  # functions that have a word

_Reader = Callable[[Sequence[str]], Sequence[bytes]]
_WORD = re.compile(rb"[A-Za-z_]\w*")


def topic_signals(functions: pl.DataFrame, read: _Reader) -> pl.DataFrame:
    """For each of `functions`, which have file, line, end_line, loc and recent_fixes:

    topic_fixes  the mean over its words of the logarithm of the density of fixes in the other functions with that word
    rare_words   how many of its words hardly any other function has
    """
    words = _words(functions, read)
    pairs = words.tocoo()
    lines = functions["loc"].to_numpy() + 1.0
    fixes = functions["recent_fixes"].to_numpy()
    # Fixes are counted as the lines of average code that would have as many.
    worth = fixes * lines.sum() / fixes.sum() if fixes.any() else lines
    observed = (words.T @ worth)[pairs.col] - worth[pairs.row]
    expected = (words.T @ lines)[pairs.col] - lines[pairs.row]
    densities = np.log((observed + WORD_PRIOR) / (expected + WORD_PRIOR))
    is_rare = words.sum(axis=0)[pairs.col] <= RARE
    return pl.DataFrame(
        {
            "topic_fixes": np.bincount(pairs.row, densities, len(lines)) / (words.sum(axis=1) + FEWEST_WORDS),
            "rare_words": np.bincount(pairs.row, is_rare, len(lines)),
        }
    )


def _words(functions: pl.DataFrame, read: _Reader) -> csr_array:
    """Functions × the distinct words of their code, strings and comments."""
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    rows = array("i")
    columns = array("i")
    spans = functions.select("file", "line", "end_line").with_row_index()
    # In minified code, every function on a line would have all the words of that line.
    by_file = spans.unique(["file", "line"], keep="first", maintain_order=True).rows_by_key("file")
    for held, source in zip(by_file.values(), read(list(by_file)), strict=True):
        lines = source.split(b"\n")
        for row, line, end_line in held:
            found = dict.fromkeys(_WORD.findall(b"\n".join(lines[line - 1 : end_line])))
            rows.extend([row] * len(found))
            columns.extend(map(numbers.__getitem__, found))
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(functions.height, len(numbers)))
