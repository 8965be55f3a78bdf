"""What the names of files and folders suggest: tests, generated or vendored code."""

import re
from collections.abc import Collection
from dataclasses import replace

from riftmap.source.builds.components import is_build_file
from riftmap.source.discovery.suspicion import Kind, Rebuttal, Suspicion
from riftmap.source.languages import language_of
from riftmap.support.paths import folder_of, folders_above

_KINDS_OF_TEST = "unit|integration|functional|e2e|smoke|acceptance|regression|system|perf|performance|type"
_TEST_FOLDER = re.compile(
    rf"(?i)tests?|test[-_]?(?:cases|suites?|data|fixtures)|(?:.+[._-])?(?:{_KINDS_OF_TEST})[-_]?tests?"
    r"|__(?:tests?\w*|mocks|fixtures)__|e2e|regress|cypress|androidtest|.+\.tests|(?-i:.+\.Test)"
)
_TESTS_AT_ROOT = frozenset({"benchmark", "benchmarks", "fuzz"})
TEST_FILE = re.compile(
    r"test_.*\.(?:py|c|cc|cpp|cxx|h)|tests\.py|conftest\.py|.*\.(?:test|test-d|spec)\.[cm]?[jt]sx?|setupTests\.[jt]s"
    r"|.*[_-](?:unit)?test\.(?:cc|cpp|cxx|go)|run_?(?:tests?|suite)\.(?:c|cc|cpp|cxx|h)"
)
# Products use these names too, as in `lab_tests`, `openapi-spec.ts` and `testimony.c`.
_PERHAPS_TEST_FOLDER = re.compile(r"(?i)t|testing|specs?|.+[_-]tests")
_PERHAPS_TEST_FILE = re.compile(r".*[_-](?:(?:unit)?test|test-d|spec)\.\w+|test\w+\.(?:c|cc|cpp|cxx|h)")

_INSTALLED_FOLDERS = frozenset({"node_modules", "bower_components", "site-packages"})
_VENDORED_FOLDER = re.compile(r"(?i)_?vendor(?:ed)?|third[-_]?party|3rd[-_]?party")
_VENDORED_AT_ROOT = frozenset({"extern", "external", "externals", "deps"})

_GENERATED_FOLDER = re.compile(r"(?i)(?:__)?generated(?:__|[-_](?:sources|src))?")
_GENERATED_FILE = re.compile(
    r"(?i).*(_pb2(?:_grpc)?\.pyi?|\.pb\.(?:h|cc)|\.(?:g|g\.i|designer)\.cs|\.generated\.\w+|[.-]min\.js)"
)
_BUILD_OUTPUT = frozenset({"build", "dist", "target", "obj", "out"})
_COMPILED_SCRIPT = re.compile(r".*\.(?:[cm]?js|d\.[cm]?ts)")
_TYPESCRIPT = re.compile(r".*\.[cm]?tsx?")


class Layout:
    """Judges a path by its own names, and by the build files and packages among `paths`."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths
        self._build_folders = {folder_of(path) for path in paths if is_build_file(path)}
        self._holds_tests = {
            folder
            for path in paths
            if "/test" in path and TEST_FILE.fullmatch(path.rpartition("/")[2])
            for folder in folders_above(path)
        }
        self._of_folder: dict[str, tuple[Suspicion, ...]] = {"": ()}

    def suspicions(self, path: str) -> list[Suspicion]:
        """The outermost first."""
        folder = folder_of(path)
        name = path[len(folder) :]
        if folder not in self._of_folder:
            self._judge_down_to(folder)
        found = [fitted for each in self._of_folder[folder] if (fitted := _for_file(each, path))]
        if generated := _GENERATED_FILE.fullmatch(name):
            found.append(Suspicion("generated", path, f"its name ends in {generated[1]}"))
        elif TEST_FILE.fullmatch(name):
            found.append(Suspicion("test", path, "named like a test", Rebuttal.IMPORT))
        elif _PERHAPS_TEST_FILE.fullmatch(name):
            found.append(Suspicion("test", path, "named and written like a test", Rebuttal.IMPORT_OR_NO_TEST))
        return found

    def _judge_down_to(self, folder: str) -> None:
        parent = ""
        for here in reversed(folders_above(folder)[:-1]):
            if here not in self._of_folder:
                # The build says that `src/main` is product code, and the folders in it are packages.
                own = None if "/src/main/" in f"/{parent}" else self._judge_folder(parent, here)
                self._of_folder[here] = self._of_folder[parent] + ((own,) if own else ())
            parent = here

    def _judge_folder(self, parent: str, here: str) -> Suspicion | None:
        name = here[len(parent) : -1]
        at_root = not parent or parent in self._build_folders
        is_package = f"{here}__init__.py" in self._paths

        def named(kind: Kind, rebuttal: Rebuttal) -> Suspicion:
            return Suspicion(kind, here, f"in a folder named {name}", rebuttal)

        if name.startswith("."):
            return Suspicion("ignored", here, f"in the hidden folder {name}", Rebuttal.IMPORT)
        if name in _INSTALLED_FOLDERS:
            return named("vendored", Rebuttal.NONE)
        if _VENDORED_FOLDER.fullmatch(name) or (at_root and name in _VENDORED_AT_ROOT and not is_package):
            return named("vendored", Rebuttal.USE_OF_PRODUCT)
        if _GENERATED_FOLDER.fullmatch(name):
            return named("generated", Rebuttal.NONE)
        if name in _BUILD_OUTPUT and parent in self._build_folders and not (is_package or here in self._build_folders):
            return Suspicion("generated", here, f"in {name}, beside a build file", Rebuttal.IMPORT)
        if self._is_test_library(parent, name):
            return None
        if _TEST_FOLDER.fullmatch(name) or (at_root and name in _TESTS_AT_ROOT):
            return named("test", Rebuttal.IMPORT)
        if _PERHAPS_TEST_FOLDER.fullmatch(name):
            return Suspicion("test", here, f"in {name}, which holds tests", Rebuttal.IMPORT_OR_NO_TEST)
        return None

    def _is_test_library(self, parent: str, name: str) -> bool:
        """Such as `django/test`: a part of a Python package that helps with tests but holds none."""
        in_package = f"{parent}__init__.py" in self._paths
        return in_package and (name == "testing" or (name == "test" and f"{parent}{name}/" not in self._holds_tests))


def _for_file(suspicion: Suspicion, path: str) -> Suspicion | None:
    """A folder such as `build` also holds what people wrote: TypeScript, and the scripts that run the build."""
    if suspicion.kind != "generated" or suspicion.rebuttal is Rebuttal.NONE:
        return suspicion
    if _COMPILED_SCRIPT.fullmatch(path):  # a product may well import its own compiled form
        return replace(suspicion, rebuttal=Rebuttal.NONE)
    is_build_script = not language_of(path) or (path.endswith(".py") and folder_of(path) == suspicion.anchor)
    return None if is_build_script or _TYPESCRIPT.fullmatch(path) else suspicion
