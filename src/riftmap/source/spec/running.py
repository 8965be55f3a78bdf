"""How a language's text shows what runs without a reference: test cases, fixtures, operators and the like."""

from enum import Enum

from msgspec import Struct

from riftmap.model.marks import Mark


class Extent(Enum):
    """What a sign's pattern is matched with, and which lines it marks."""

    NAME = "the whole of a function's own name"
    FILE = "nothing: the file's own module is marked"
    HEAD = "text on the line of a function's name, or on those before it"
    TYPE_HEAD = "the same for a type"
    LINE = "text anywhere"
    BLOCK = "text anywhere, which marks its line and the more deeply indented ones after it"


class RunningSign(Struct, frozen=True):
    """The first group of `pattern` that matches is the mark's text. `^` and `$` hold at each line.

    A pattern that starts with plain text is many times quicker to search for.
    """

    mark: Mark
    extent: Extent
    pattern: str = ""
    without: str = ""
    """A pattern for what is taken out of the text."""
    in_tests: bool = False
    """It holds only in the code of tests."""
    files: str = ""
    """A pattern for the names of the only files in which it holds."""
