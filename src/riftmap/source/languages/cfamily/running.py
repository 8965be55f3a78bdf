"""What GoogleTest, Catch2, doctest, Boost.Test and C++ itself run without a reference."""

from riftmap.model.marks import Mark
from riftmap.source.spec.running import Extent, RunningSign

RUNNING = (
    RunningSign(
        Mark.BLOCK,
        Extent.BLOCK,
        r"""^[ \t]*(?:(?:[A-Z]+_)*TEST(?:_[A-Z]+)*|SCENARIO)[ \t]*\("?([^"()\n]*)""",
        in_tests=True,
    ),
    RunningSign(Mark.IMPLICIT, Extent.NAME, r"(?:SetUp|TearDown)\w*", in_tests=True),
    RunningSign(Mark.IMPLICIT, Extent.NAME, r"operator\b.*|~.*|c?r?(?:begin|end)"),
    RunningSign(Mark.OVERRIDES, Extent.HEAD, r" override\b"),
    RunningSign(Mark.MAIN, Extent.NAME, r"main"),
)
