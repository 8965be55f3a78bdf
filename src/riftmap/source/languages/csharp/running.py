"""What xUnit, NUnit, MSTest, ASP.NET and C# itself run without a reference."""

from riftmap.model.marks import Mark
from riftmap.source.spec.running import Extent, RunningSign

_ATTRIBUTE = r"\[(?:[^\[\]\n]*, ?)?(?:\w+\.)*"
_CASE = rf"{_ATTRIBUTE}\w*(?:Fact|Theory|Test|TestCase|TestCaseSource|TestMethod)\b"
_OF_LIBRARY_INTERFACES = (
    r"Dispose(?:Async)?|Get(?:Async)?Enumerator|MoveNext(?:Async)?|Current|Compare(?:To)?|Equals|GetHashCode|ToString"
    r"|Deconstruct|GetAwaiter|Clone|(?:Start|Stop|Invoke)Async|On(?:Next|Error|Completed)|operator\b.*|this\b.*|~.*"
)
# Those whose methods are named above, or that have only overrides.
_KNOWN_BASES = (
    r"I(?:Async)?(?:Disposable|Enumerable|Enumerator)|IEquatable|IComparable|I\w*Comparer|ICloneable|\w*Exception"
)
_WITH_BASES = (
    r"(?:class|struct|record|interface) \w+(?:<[^<>]*>)?(?:\([^()]*\))?\s*:([\w\s.,<>]{1,500}?)(?:\bwhere\b|[{(;])"
)

RUNNING = (
    RunningSign(Mark.CASE, Extent.HEAD, _CASE, in_tests=True),
    RunningSign(Mark.SET_UP, Extent.HEAD, rf"{_ATTRIBUTE}\w*(?:SetUp|TearDown|Initialize|Cleanup)\b", in_tests=True),
    RunningSign(Mark.SET_UP, Extent.NAME, r"InitializeAsync|Dispose(?:Async)?", in_tests=True),
    RunningSign(Mark.ABSTRACT, Extent.TYPE_HEAD, r"abstract (?:partial )?class ", in_tests=True),
    RunningSign(Mark.REQUESTS, Extent.LINE, r"lient\.(?:Get|Post|Put|Patch|Delete|Send)\w*Async\b", in_tests=True),
    RunningSign(Mark.LAUNCHES, Extent.LINE, r"WebApplicationFactory<|Process\.Start\(", in_tests=True),
    RunningSign(Mark.IMPLICIT, Extent.NAME, _OF_LIBRARY_INTERFACES),
    RunningSign(Mark.INITIALISER, Extent.HEAD, r"static [A-Z]\w*\(\)"),
    RunningSign(Mark.IMPLEMENTS, Extent.TYPE_HEAD, _WITH_BASES, without=rf"<.*?>+|\w+\.|\b(?:{_KNOWN_BASES})\b"),
    RunningSign(Mark.HIDDEN, Extent.HEAD, r"public [^(){}=;\n]{1,200}(?:=>|\{|$)"),
    RunningSign(Mark.OVERRIDES, Extent.HEAD, r"override "),
    RunningSign(Mark.HANDLER, Extent.HEAD, r"\[Http(?:Get|Post|Put|Patch|Delete|Head)\b"),
    RunningSign(Mark.MAIN, Extent.FILE, files=r"Program\.cs"),
    RunningSign(Mark.MAIN, Extent.NAME, r"Main|Configure(?:Services)?"),
)
