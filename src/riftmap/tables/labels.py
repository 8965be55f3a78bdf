"""Which columns tell of defects, and what their values mean."""

import re

import polars as pl

from riftmap.model.vocabulary import header_key

# Best first. A count comes before the flag derived from it.
_PREFERRED = (
    "realbugcount realbug bug bugs bugcount defects defect defectcount defective isdefective buggy isbuggy faulty "
    "faults fault label problems errorcount post"
)
_LABEL_LIKE = re.compile(r"(?<!de)bug|defect|(?<!de)fault|^labels?$|^problems$|^error(count|density|report)|^post$")
_HISTORY = re.compile("until|^(past|prior|prev)")
_CLASS_HEADERS = ("class", "target", "y", "c", "status", "outcome")

_DEFECT = "(bug|buggy|defect|defective|fault|faulty)s?"
_CLEAN = rf"^(n|no|f|false|clean|(no|non|not)[-_ ]?{_DEFECT}|{_DEFECT}[-_ ]?free)$"
_DEFECTIVE = rf"^(y|yes|t|true|{_DEFECT})$"


def is_label_header(header: str) -> bool:
    key = header_key(header)
    return bool(_LABEL_LIKE.search(key)) and not _HISTORY.search(key)


def holds_labels(header: str, cells: pl.Series, is_class: bool) -> bool:
    """Whether a column with a header such as `class` is the label, as its values show."""
    if not (is_class or header_key(header) in _CLASS_HEADERS):
        return False
    words = _words(cells.drop_nulls().unique())
    return len(words) > 0 and bool(words.str.contains(rf"{_CLEAN}|{_DEFECTIVE}|^(0|-?1)(\.0+)?$").all())


def preference(header: str) -> int:
    """Lower for a header that is more likely to be the label."""
    known, key = _PREFERRED.split(), header_key(header)
    return known.index(key) if key in known else len(known)


def to_labels(cells: pl.Series, numbers: pl.Series) -> pl.Series | None:
    """True for defective and null for unknown. None if the words are so foreign that none is known to mean clean."""
    if numbers.null_count() == cells.null_count():
        return (numbers > 0).rename("defective")
    words = _words(cells)
    labels = (numbers > 0).fill_null(~words.str.contains(_CLEAN))
    foreign = words.filter(numbers.is_null() & ~words.str.contains(_DEFECTIVE)).drop_nulls()
    return None if labels.all() and foreign.n_unique() > 1 else labels.rename("defective")


def _words(cells: pl.Series) -> pl.Series:
    # Tables that went through SciPy's ARFF reader hold b'Y' for Y.
    return cells.cast(pl.String).str.to_lowercase().str.replace(r"^b?'(.*)'$", "$1")
