"""Where the packaging settings say that a project's Python packages lie."""

import ast
import configparser
import posixpath
import re
import tomllib
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.python.vocabulary.roots import ImportRoot, PythonSettings
from riftmap.support.paths import folder_of, folders_above

_FINDERS = ("find_packages", "find_namespace_packages")
_MENTIONS_A_LAYOUT = re.compile("|".join(["package_dir", *_FINDERS]))
# Options of other build backends that name the folder which holds the packages.
_ROOT_OPTIONS = ("pdm.build.package-dir", "maturin.python-source", "uv.build-backend.module-root")

# A package's dotted name, or nothing for the top of the import path, and its folder as the file writes it.
_Placed = tuple[str, str]


def read(files: SettingsFiles) -> PythonSettings:
    """Malformed files are reported to `files`."""
    roots = []
    for path, text in files.named(_SETTINGS_FILE).items():
        home = folder_of(path)
        try:
            placed = list(_READERS[path.removeprefix(home)](text.removeprefix("\ufeff")))
        except (ValueError, RecursionError, configparser.Error) as error:
            files.report_malformed(path, str(error).partition("\n")[0])
            continue
        for package, written in placed:
            place = posixpath.normpath(posixpath.join(home, written.replace("\\", "/")))
            folder = "" if place == "." else place + "/"
            if package or folder != home:  # the project's own folder is the default, and tells nothing
                roots.append(ImportRoot(folder, package))
    return PythonSettings(roots, _packages_above(files))


def _packages_above(files: SettingsFiles) -> list[str]:
    names: list[str] = []
    for folder in folders_above(files.prefix)[1:-1]:
        if files.text(folder + "__init__.py") is None:
            break
        names.insert(0, posixpath.basename(folder[:-1]))
    return names


def _at(document: object, keys: str) -> Any:
    for key in keys.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _texts(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def _text_pairs(table: object) -> list[tuple[str, str]]:
    pairs = table.items() if isinstance(table, dict) else ()
    return [(key, value) for key, value in pairs if isinstance(key, str) and isinstance(value, str)]


def _dotted(path: str) -> str:
    return path.strip("./").replace("/", ".")


def _pyproject(text: str) -> Iterator[_Placed]:
    tools = tomllib.loads(text).get("tool")
    yield from _text_pairs(_at(tools, "setuptools.package-dir"))
    for option in ("setuptools.packages.find.where", *_ROOT_OPTIONS):
        yield from (("", folder) for folder in _texts(_at(tools, option)))
    packages = _at(tools, "poetry.packages")
    for package in packages if isinstance(packages, list) else ():
        target = "".join(_texts(_at(package, "to")))
        yield from ((_dotted(target), folder) for folder in _texts(_at(package, "from")))
    for build in (_at(tools, "hatch.build.targets.wheel"), _at(tools, "hatch.build")):
        sources = _at(build, "sources")
        yield from (("", folder) for folder in _texts(sources))
        yield from ((_dotted(target), folder) for folder, target in _text_pairs(sources))
        if not sources:
            yield from ((posixpath.basename(each.rstrip("/")), each) for each in _texts(_at(build, "packages")))


def _setup_cfg(text: str) -> Iterator[_Placed]:
    config = configparser.ConfigParser(interpolation=None, strict=False)
    config.read_string(text)
    for entry in re.split(r"[\n,]", config.get("options", "package_dir", fallback="")):
        package, equals, folder = entry.partition("=")
        if equals:
            yield package.strip(), folder.strip()
    yield "", config.get("options.packages.find", "where", fallback=".").strip()


def _setup_py(text: str) -> Iterator[_Placed]:
    """Only what is written out counts: the script is never run."""
    if not _MENTIONS_A_LAYOUT.search(text):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            script = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # it is a source file too, and its syntax is judged as one
    assignments = [node for node in script.body if isinstance(node, ast.Assign)]
    constants = {name.id: node.value for node in assignments for name in node.targets if isinstance(name, ast.Name)}

    def named(node: ast.expr | None) -> ast.expr | None:
        return constants.get(node.id) if isinstance(node, ast.Name) else node

    def literal(node: ast.expr | None) -> object:
        return found.value if isinstance(found := named(node), ast.Constant) else None

    def entries(node: ast.AST | None) -> dict[object, ast.expr]:
        """Of a dictionary, or the keywords of a call."""
        if isinstance(node, ast.Dict):
            return dict(zip(map(literal, node.keys), node.values, strict=True))
        return {keyword.arg: keyword.value for keyword in node.keywords} if isinstance(node, ast.Call) else {}

    for node in ast.walk(script):
        given = entries(node)
        table = entries(named(given.get("package_dir")))
        yield from _text_pairs({package: literal(folder) for package, folder in table.items()})
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in _FINDERS:
            where = node.args[0] if node.args else given.get("where")
            yield from (("", folder) for folder in _texts(literal(where)))


_READERS: dict[str, Callable[[str], Iterator[_Placed]]] = {
    "pyproject.toml": _pyproject,
    "setup.cfg": _setup_cfg,
    "setup.py": _setup_py,
}
_SETTINGS_FILE = re.compile("|".join(map(re.escape, _READERS)))
