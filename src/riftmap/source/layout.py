"""Tells tests, generated and vendored code from a project's own, by path and build layout."""

import re
from collections.abc import Collection
from functools import cache

from riftmap.source.components import is_build_file

_TEST_FOLDER = re.compile(
    r"(?i:tests?|testing|test[-_]?(?:cases|suites?|data|fixtures)|(?:unit|integration|functional|e2e)[-_]?tests?"
    r"|__(?:tests?|mocks|fixtures)__|e2e|cypress|androidtest|.+[._-](?:unit|integration)?tests)|.+\.(?:Unit)?Test"
)
_TEST_FILE = re.compile(
    r"test_.*\.py|.*_test\.py|tests\.py|conftest\.py|.*[.-](?:test|test-d|spec)\.[cm]?[jt]sx?"
    r"|(?:.*[_-](?:unit)?test|test\w+|run_?(?:tests?|suite))\.(?:c|cc|cpp|cxx|h)|setupTests\.[jt]s"
)
_TESTS_AT_ROOT = frozenset({"benchmark", "benchmarks", "fuzz"})
_VENDORED_FOLDER = re.compile(
    r"(?i)_?vendor(?:ed)?|third[-_]?party|3rd[-_]?party|node_modules|bower_components|site-packages"
)
_VENDORED_AT_ROOT = frozenset({"extern", "external", "externals", "deps"})
_GENERATED_FOLDER = re.compile(r"(?i)(?:__)?generated(?:__|[-_](?:sources|src))?")
_GENERATED_FILE = re.compile(
    r"(?i).*(?:_pb2(?:_grpc)?\.pyi?|\.pb\.(?:h|cc)|\.(?:g|g\.i|designer)\.cs|\.generated\.\w+|[.-](?:min|bundle)\.js)"
)
_BUILD_OUTPUT = frozenset({"build", "dist", "target", "obj", "out"})


class Layout:
    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths
        self._build_folders = {path[: path.rfind("/") + 1] for path in paths if is_build_file(path)}
        self._holds_tests = {
            path[: cut.end()]
            for path in paths
            if "test" in path
            and path.rpartition("/")[2].startswith("test")
            and _TEST_FILE.fullmatch(path.rpartition("/")[2])
            for cut in re.finditer("/", path)
        }
        self._kinds_of_folder = cache(self._judge_folder)

    def kinds(self, path: str) -> tuple[str, ...]:
        """Those of "hidden", "vendored", "generated" and "test" that apply."""
        cut = path.rfind("/") + 1
        kinds, name = self._kinds_of_folder(path[:cut]), path[cut:]
        if _GENERATED_FILE.fullmatch(name):
            return (*kinds, "generated")
        return (*kinds, "test") if _TEST_FILE.fullmatch(name) else kinds

    def _judge_folder(self, folder: str) -> tuple[str, ...]:
        kinds, parent = [], ""
        for name in folder.split("/")[:-1]:
            if f"/{parent}".endswith("/src/main/"):  # the build says that this is product code; the rest are packages
                break
            here = f"{parent}{name}/"
            at_root = not parent or parent in self._build_folders
            is_package = f"{here}__init__.py" in self._paths
            if name.startswith("."):
                kinds.append("hidden")
            elif _VENDORED_FOLDER.fullmatch(name) or (at_root and name in _VENDORED_AT_ROOT and not is_package):
                kinds.append("vendored")
            elif _GENERATED_FOLDER.fullmatch(name):
                kinds.append("generated")
            elif name in _BUILD_OUTPUT and parent in self._build_folders and not is_package:
                kinds += ["generated"] * (here not in self._build_folders)
            elif (_TEST_FOLDER.fullmatch(name) and not self._is_test_library(parent, name)) or (
                at_root and name in _TESTS_AT_ROOT
            ):
                kinds.append("test")
            parent = here
        return tuple(kinds)

    def _is_test_library(self, parent: str, name: str) -> bool:
        """Such as `django/test`: a part of a Python package that helps with tests but holds none."""
        in_package = f"{parent}__init__.py" in self._paths
        return in_package and (name == "testing" or (name == "test" and f"{parent}{name}/" not in self._holds_tests))
