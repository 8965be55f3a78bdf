"""What Jest, Vitest, Mocha, Jasmine, Playwright, frameworks and JavaScript itself run without a reference."""

from riftmap.model.marks import Mark
from riftmap.source.spec.running import Extent, RunningSign

# As in `.skip`, `.each([..])` or `.skipIf(..)`. The table of `each` may be long, but ends before the title.
_MODIFIERS = (
    r"(?:\.(?:only|skip|concurrent|sequential|serial|fails|failing))*"
    r"(?:\.(?:each|for|skipIf|runIf)\b[\s\S]{0,3000}?[)`])?"
)
_TITLE = r"""\(\s*(?:'(.{0,500}?)',|"(.{0,500}?)",|`([^`]{0,500})`,|([\w.]+),)"""
_CALLED_BY_THE_PLATFORM = (
    r"toString|toJSON|valueOf|then|next|return|handleEvent|\[.*|.*\]|\w+Callback|observedAttributes|ng[A-Z]\w+"
)

RUNNING = (
    RunningSign(Mark.BLOCK, Extent.BLOCK, rf"(?<![\w.$])(?:[fx]?it|test|specify){_MODIFIERS}{_TITLE}", in_tests=True),
    RunningSign(
        Mark.GROUP, Extent.BLOCK, rf"(?<![\w$])(?:[fx]?describe|suite|context){_MODIFIERS}{_TITLE}", in_tests=True
    ),
    RunningSign(Mark.TREE_SET_UP, Extent.FILE, in_tests=True, files=r"(?i)(?!.*\.(?:test|spec)\.).*setup.*"),
    RunningSign(
        Mark.REQUESTS, Extent.LINE, r"\b(?:super)?(?:request|test)\(app\b|\.inject\(|getHttpServer\(", in_tests=True
    ),
    RunningSign(Mark.IMPLICIT, Extent.NAME, _CALLED_BY_THE_PLATFORM),
    RunningSign(Mark.OPEN, Extent.TYPE_HEAD, r"class [\w$]+[^{]{0,200}\sextends "),
    RunningSign(
        Mark.IMPLEMENTS, Extent.TYPE_HEAD, r"class [\w$]+[^{]{0,200}\simplements ([^{]{1,200})", without=r"<.*?>+|\w+\."
    ),
    RunningSign(Mark.STRUCTURAL, Extent.TYPE_HEAD, r"interface [\w$]+"),
    RunningSign(Mark.REFLECTS, Extent.LINE, r"this\[[^]\n]+\]\("),
    RunningSign(Mark.HANDLER, Extent.HEAD, r"@(?:Get|Post|Put|Patch|Delete|All)\("),
)
FOR_COMPONENTS = (*RUNNING, RunningSign(Mark.COMPONENT, Extent.FILE))
