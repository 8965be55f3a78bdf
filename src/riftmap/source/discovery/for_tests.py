"""Files that the code itself adds to the build of its tests alone, whatever they are called."""

from posixpath import basename

from riftmap.source.discovery.hearing import Hearing, imports_in
from riftmap.source.discovery.suspicion import Suspicion
from riftmap.source.facts.outline import FOR_TESTS, Import
from riftmap.source.languages import language_of, of_all
from riftmap.support.paths import folder_of, folders_above

_FOLDER_FILES = of_all(lambda language: language.conventions.folder_files)


def suspect_test_modules(hearing: Hearing) -> None:
    """Such a file is a test, and so are those in the folder of its submodules."""
    found = hearing.found
    witnesses = [path for path in found.product() if _may_name_tests(path) and found.is_readable(path)]
    signs: dict[str, Suspicion] = {}
    for user, facts in hearing.facts_of(witnesses).items():
        for path in _only_for_tests(hearing, user, imports_in(facts)):
            why = "it is built for tests only" if path == user else f"{user} builds it for tests only"
            sign = Suspicion("test", path, why)
            signs.setdefault(path, sign)
            if not user.startswith(folder := _folder_of_submodules(path)):
                signs.setdefault(folder, sign)
    for path in witnesses if signs else ():
        places = (path, *folders_above(path))
        if sign_on_it := next((signs[place] for place in places if place in signs), None):
            found.suspicions[path] = [sign_on_it]


def _only_for_tests(hearing: Hearing, user: str, lines: list[Import]) -> list[str]:
    """A file may be named twice, under opposite conditions."""

    def named(for_tests: bool) -> set[str]:
        chosen = (line for line in lines if bool(line.flags & FOR_TESTS) == for_tests)
        return {target.path for line in chosen for target in hearing.targets.named_by(line, user)}

    tests = named(for_tests=True)
    return sorted(tests and tests - named(for_tests=False))


def _may_name_tests(path: str) -> bool:
    language = language_of(path)
    return language is not None and language.tests.named_by_imports


def _folder_of_submodules(path: str) -> str:
    return folder_of(path) if basename(path) in _FOLDER_FILES else f"{path.rpartition('.')[0]}/"
