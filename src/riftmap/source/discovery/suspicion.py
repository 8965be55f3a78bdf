"""A sign that a file is not the product's own code."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

Kind = Literal["test", "generated", "vendored", "ignored"]


class Rebuttal(Enum):
    """What in the code can outweigh a name."""

    NONE = "nothing"
    IMPORT = "the product imports the file"
    IMPORT_OR_NO_TEST = "the product imports from the anchor, or that holds no test"
    USE_OF_PRODUCT = "the code in the anchor uses the product"


@dataclass(frozen=True)
class Suspicion:
    """`anchor` is the folder or file that the sign is on, and `rule` tells the user what the sign is."""

    kind: Kind
    anchor: str
    rule: str
    rebuttal: Rebuttal = Rebuttal.NONE
