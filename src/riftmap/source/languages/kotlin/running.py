"""What kotlin.test, Kotest, Spek and Kotlin itself run without a reference, beside what Java's frameworks do."""

from riftmap.model.marks import Mark
from riftmap.source.languages.java.running import ON_THE_JVM
from riftmap.source.spec.running import Extent, RunningSign

_TITLE = r'\(\s*"(.{0,500}?)"'
_BLOCK = rf'^[ \t]+(?:(?:test|it|should|[tT]hen|scenario|expect){_TITLE}\)|"([^"\n]*)")(?:\.config\(.*\))? *\{{'
_BY_CONVENTION = r"component\d+|getValue|setValue|provideDelegate"

RUNNING = (
    *ON_THE_JVM,
    RunningSign(Mark.BLOCK, Extent.BLOCK, _BLOCK, in_tests=True),
    RunningSign(
        Mark.GROUP, Extent.BLOCK, rf"^[ \t]+(?:describe|context|[gG]iven|When|`when`|feature){_TITLE}", in_tests=True
    ),
    RunningSign(Mark.FIXTURE, Extent.HEAD, r"@JvmStatic\b", in_tests=True),
    RunningSign(Mark.IMPLICIT, Extent.NAME, _BY_CONVENTION),
    RunningSign(Mark.IMPLICIT, Extent.HEAD, r"operator (?:\w+ )*fun "),
    RunningSign(Mark.INITIALISER, Extent.NAME, r"init"),
    RunningSign(Mark.PER_PLATFORM, Extent.HEAD, r"(?:actual|expect) (?:\w+ )*(?:fun|val|var) "),
    RunningSign(Mark.OVERRIDES, Extent.HEAD, r"override (?:\w+ )*fun "),
)
