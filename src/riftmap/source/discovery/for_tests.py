"""Files that the code itself adds to the build of its tests alone, whatever they are called."""

from riftmap.source.discovery.hearing import Hearing, imports_in
from riftmap.source.discovery.suspicion import Suspicion
from riftmap.source.facts.outline import FOR_TESTS
from riftmap.source.languages import language_of, of_all
from riftmap.support.paths import folder_of, folders_above

_FOLDER_FILES = of_all(lambda language: language.conventions.folder_files)


def suspect_test_modules(hearing: Hearing) -> None:
    """Such a file is a test, and so are those in the folder of its submodules."""
    found = hearing.found
    witnesses = [path for path in found.product() if _may_name_tests(path) and found.is_readable(path)]
    signs: dict[str, Suspicion] = {}
    for user, facts in hearing.facts_of(witnesses).items():
        for line in imports_in(facts):
            for target in hearing.targets.named_by(line, user) if line.flags & FOR_TESTS else ():
                sign = Suspicion("test", target.path, f"{user} builds it for tests only")
                signs.setdefault(target.path, sign)
                if not user.startswith(folder := _folder_of_submodules(target.path)):
                    signs.setdefault(folder, sign)
    for path in witnesses if signs else ():
        places = (path, *folders_above(path))
        if sign_on_it := next((signs[place] for place in places if place in signs), None):
            found.suspicions[path] = [sign_on_it]


def _may_name_tests(path: str) -> bool:
    language = language_of(path)
    return language is not None and language.tests.named_by_imports


def _folder_of_submodules(path: str) -> str:
    stem = path.rpartition(".")[0]
    return folder_of(path) if stem.rpartition("/")[2] in _FOLDER_FILES else f"{stem}/"
