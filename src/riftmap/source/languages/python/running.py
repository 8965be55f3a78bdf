"""What pytest, unittest, web frameworks and Python itself run without a reference."""

from riftmap.model.marks import Mark
from riftmap.source.spec.running import Extent, RunningSign

# Bases that call none of their heirs' own methods.
_IDLE_BASES = r"(?:ABC|object|Generic|Protocol|NamedTuple|\w*Enum|\w*Error|Exception|metaclass=[\w.]+)\b"
_SET_UP = r"(?:async)?(?:[sS]et|[tT]ear)_?(?:[uU]p|[dD]own)\w*"
_DECORATORS_THAT_ONLY_WRAP = (
    r"(?:abc|contextlib|dataclasses|functools|typing|t|pytest|mock|unittest)\.|\w+\.(?:[sg]etter|deleter)\b"
)
_DECORATORS_THAT_REGISTER = r"\w*(?:register|receiver|listens_for|hookimpl|task|command)"

RUNNING = (
    RunningSign(Mark.CASE, Extent.NAME, r"test.*|runTest", in_tests=True, files=r"(?!conftest\.py).*"),
    RunningSign(Mark.SET_UP, Extent.NAME, _SET_UP, in_tests=True),
    RunningSign(Mark.SET_UP, Extent.HEAD, r"autouse\s*=\s*True", in_tests=True),
    RunningSign(Mark.TREE_SET_UP, Extent.HEAD, r"autouse\s*=\s*True", files=r"conftest\.py"),
    RunningSign(Mark.TREE_SET_UP, Extent.NAME, r"pytest_\w+", files=r"conftest\.py"),
    RunningSign(Mark.FIXTURE, Extent.HEAD, r"""@[\w.]*fixture\b(?:\([^()]*\bname\s*=\s*["'](\w+))?"""),
    RunningSign(Mark.ASKS, Extent.HEAD, r"def \w+\(([^()]+)", in_tests=True),
    RunningSign(Mark.ASKS, Extent.LINE, r"(?:usefixtures|getfixturevalue|lazy_fixture)\(([^()]+)", in_tests=True),
    RunningSign(Mark.REQUESTS, Extent.LINE, r"lient\.(?:get|post|put|patch|delete|head|request)\b", in_tests=True),
    RunningSign(Mark.LAUNCHES, Extent.LINE, r"sys\.executable,|runpy\.run_", in_tests=True),
    RunningSign(
        Mark.IMPLICIT,
        Extent.NAME,
        r"__(?!init__)\w+__|_(?:repr_\w+|missing|generate_next_value)_|dumps|loads|read(?:line)?|write|flush|close",
    ),
    RunningSign(
        Mark.OPEN,
        Extent.HEAD,
        rf"class \w+(?:\[.*\])?\((?!(?:\s*(?:\w+\.)?(?:{_IDLE_BASES})(?:\[[^]]*\])?,?)*+\s*\))",
    ),
    RunningSign(Mark.STRUCTURAL, Extent.HEAD, r"class \w+\([^()]*\bProtocol\b"),
    RunningSign(Mark.NAMES, Extent.LINE, r"""getattr\(\s*[\w.()]+,\s*f?["']([^"'\n]+["'] ?\+?)"""),
    RunningSign(
        Mark.REFLECTS, Extent.LINE, r"""getattr\(\s*(?:self|cls|type\(self\)|self\.__class__),\s*(?!f?["'])\w"""
    ),
    RunningSign(
        Mark.REGISTERED, Extent.HEAD, rf"@(?!{_DECORATORS_THAT_ONLY_WRAP})(?:\w+\.\w|{_DECORATORS_THAT_REGISTER})"
    ),
    RunningSign(Mark.HANDLER, Extent.HEAD, r"@\w+\.(?:route|get|post|put|patch|delete|websocket)\(|@action\("),
    RunningSign(Mark.HANDLER, Extent.LINE, r"\nurlpatterns\b", files=r".*urls\.py"),
    RunningSign(Mark.SCRIPT, Extent.BLOCK, r"if __name__ == .__main__"),
    RunningSign(Mark.MAIN, Extent.NAME, r"main"),
)
