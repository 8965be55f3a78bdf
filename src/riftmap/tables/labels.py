"""Which columns tell of defects, and what their values mean."""

import re

import polars as pl

from riftmap.model.vocabulary import header_key
from riftmap.support.errors import RiftmapError
from riftmap.tables.numbers import without_missing

# Best first. A count comes before the flag derived from it.
_PREFERRED = (
    "realbugcount realbug bug bugs bugcount defects defect defectcount defective isdefective buggy isbuggy faulty "
    "faults fault label problems errorcount post"
)
_OF_DEFECTS = re.compile(r"(?<!de)bug|defect|(?<!de)fault|^problems$|^error(count|density|report|free)|^post$")
_HISTORY = re.compile("until|^(past|prior|prev)")
_CLASS_HEADERS = ("class", "target", "y", "c", "status", "outcome", "clean", "isclean")
# These tell of defects, but not whether there are any.
_NO_OUTCOME = re.compile(
    r"predict|^pred|probab|likel|estimat|expected|(prob|score|risk|rank|(bug|defect|fault)s?(ids?|date|url))$"
)

_DEFECT = r"(bug|buggy|defect|defective|fault|faulty|error)s?([-_ ]?prone)?"
_GOOD = "clean|ok|okay|good|correct|healthy|pass|passed|safe"
# Headers under which yes means that there is no defect. "No" may also stand for "number".
_INVERTED = re.compile(
    rf"{_DEFECT}(free|less)|(non|not|not?has|without|zero|(has|is|with)no|free(of|from)|absenceof){_DEFECT}"
    rf"|^(is|was)?({_GOOD})$"
)
_NO_OR_NUMBER = re.compile(rf"^no{_DEFECT}")

# Answers to the header's question, and words that say it all.
_YES = "^(y|yes|t|true)$"
_NO = "^(n|no|f|false)$"
_CLEAN = rf"^({_GOOD}|(no|non|not)[-_ ]?{_DEFECT}|{_DEFECT}[-_ ]?(free|less))$"
_DEFECTIVE = rf"^({_DEFECT}|bad|broken|fail|failed|(not|n)[-_ ]?(ok|clean))$"
_UNKNOWN = r"^(unknown|unk|unlabell?ed|undetermined|undecided|unclear|unsure|missing|tbd|not[-_ ]?(known|set)|\?+)$"


class AmbiguousLabel(RiftmapError):
    """A column of labels has a value that could mean either."""

    def __init__(self, header: str, value: str, doubt: str, remedy: str) -> None:
        super().__init__(f"{value[:60]!r} in the column {header!r} {doubt}. {remedy}")


_WRITE_PLAINLY = "Write `buggy` or `clean`, or leave the cell empty if the label is unknown."
_RENAME = "Rename the column to `bugs` if it counts them, or to `bug_free` if 1 means that there are none."


def is_label_header(header: str) -> bool:
    """Whether a column tells of defects that were found later, so that it must stay out of the metrics."""
    key = header_key(header)
    return bool(_OF_DEFECTS.search(key) or key in ("label", "labels")) and not _HISTORY.search(key)


def tells_outcome(header: str) -> bool:
    """False for a header such as `bug_id` or `defect_probability`."""
    return not _NO_OUTCOME.search(header_key(header))


def holds_labels(header: str, cells: pl.Series, is_class: bool) -> bool:
    """Whether a column with a header such as `class` is the label, as its values show."""
    if not (is_class or header_key(header) in _CLASS_HEADERS):
        return False
    words = _words(cells.drop_nulls().unique())
    words = words.filter(~words.str.contains(_UNKNOWN))
    return len(words) > 0 and bool(words.str.contains(rf"{_YES}|{_NO}|{_CLEAN}|{_DEFECTIVE}|^(0|-?1)(\.0+)?$").all())


def preference(header: str) -> int:
    """Lower for a header that is more likely to be the label."""
    known = _PREFERRED.split()
    key = header_key(header)
    return known.index(key) if key in known else len(known)


def to_labels(header: str, cells: pl.Series, numbers: pl.Series) -> pl.Series:
    """True for defective and null for unknown. Raises `AmbiguousLabel` where it would have to guess.

    `cells` are as the file has them, and `numbers` holds those of them that are numbers.
    """
    is_inverted = _is_inverted(header, numbers.drop_nulls())
    _check_numbers(header, numbers.drop_nulls(), is_inverted)
    labels = (numbers > 0) ^ is_inverted
    if cells.dtype in (pl.String, pl.Boolean):
        texts = without_missing(cells.cast(pl.String))
        distinct = texts.filter(numbers.is_null()).drop_nulls().unique(maintain_order=True)
        meanings = _meanings(header, distinct, is_inverted)
        labels = labels.fill_null(texts.replace_strict(distinct, meanings, default=None, return_dtype=pl.Boolean))
        nones = cells.filter(_words(cells) == "none")
        if len(nones) and labels.all():
            raise AmbiguousLabel(header, nones[0], "may mean no defect or no answer", _WRITE_PLAINLY)
    return labels.rename("defective")


def _is_inverted(header: str, numbers: pl.Series) -> bool:
    key = header_key(header)
    if _INVERTED.search(key):
        return True
    if not _NO_OR_NUMBER.search(key) or (numbers > 1).any():
        return False
    if len(numbers):
        raise AmbiguousLabel(header, _shown(numbers), "may be a number of defects or say that there are none", _RENAME)
    return True


def _check_numbers(header: str, numbers: pl.Series, is_inverted: bool) -> None:
    negative = numbers.filter(numbers < 0)
    no_flags = numbers.filter((numbers > 0) & (numbers != 1))
    if len(negative) and (len(no_flags) or (numbers == 0).any() or (negative != -1).any()):
        raise AmbiguousLabel(header, _shown(negative), "may mean no defect or no answer", _WRITE_PLAINLY)
    if len(no_flags) and is_inverted:
        raise AmbiguousLabel(header, _shown(no_flags), "is neither yes nor no", _RENAME)
    are_counts = _OF_DEFECTS.search(header_key(header)) and (numbers % 1 == 0).all()
    if len(no_flags) and (numbers > 0).all() and not are_counts:
        raise AmbiguousLabel(header, _shown(no_flags), "may be a code or a score, since no row has 0", _WRITE_PLAINLY)


def _meanings(header: str, texts: pl.Series, is_inverted: bool) -> pl.Series:
    words = _words(texts)
    meanings = pl.repeat(None, len(words), dtype=pl.Boolean, eager=True)
    for pattern, meaning in ((_YES, not is_inverted), (_NO, is_inverted), (_CLEAN, False), (_DEFECTIVE, True)):
        meanings = meanings.set(words.str.contains(pattern), meaning)
    foreign = texts.filter(meanings.is_null() & ~words.str.contains(_UNKNOWN))
    if len(foreign):
        raise AmbiguousLabel(header, foreign[0], "is no label that riftmap knows", _WRITE_PLAINLY)
    return meanings


def _shown(numbers: pl.Series) -> str:
    return f"{numbers[0]:g}"


def _words(cells: pl.Series) -> pl.Series:
    # Tables that went through SciPy's ARFF reader hold b'Y' for Y.
    return cells.cast(pl.String).str.to_lowercase().str.replace(r"^b?'(.*)'$", "$1")
