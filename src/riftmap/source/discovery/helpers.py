"""Folders of ordinary code that only tests import."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from posixpath import basename

from riftmap.source.discovery.found import sources_of
from riftmap.source.discovery.hearing import Hearing, imports_in
from riftmap.source.discovery.suspicion import Suspicion
from riftmap.source.facts.outline import Import
from riftmap.source.languages import language_of
from riftmap.source.spec.language import SignsOfHelpers
from riftmap.support.paths import folder_of


def suspect_test_helpers(hearing: Hearing) -> None:
    """It takes a sign on the folder, an import by a test elsewhere or by another helper, and none by the product."""
    found = hearing.found
    paths = [path for path in found.product() if _signs_for(path) and found.is_readable(path)]
    imports = {path: imports_in(facts) for path, facts in hearing.facts_of(paths).items()}
    suspects = {folder_of(path) for path in paths if (signs := _signs_for(path)) and signs.suggest(path, imports[path])}
    if not suspects:
        return
    users: dict[str, set[str]] = defaultdict(set)
    for user, folder in _imported_folders(hearing, imports.items(), suspects):
        users[folder].add(folder_of(user))
    helpers = {folder for folder in suspects if users[folder] <= suspects}
    wanted_by_tests = _imported_by_tests(hearing, {folder for folder in helpers if not users[folder]})
    helpers = {folder for folder in helpers if users[folder] or folder in wanted_by_tests}
    while cleared := {folder for folder in helpers if not users[folder] <= helpers}:
        helpers -= cleared
    for path in paths:
        if folder_of(path) in helpers:
            found.suspicions[path] = [Suspicion("test", folder_of(path), "only tests import its package")]


def _signs_for(path: str) -> SignsOfHelpers | None:
    language = language_of(path)
    return language.tests.helpers if language else None


def _imported_by_tests(hearing: Hearing, folders: set[str]) -> set[str]:
    """Tests are not parsed for this, and are read only until each of the folders has been met."""
    found = hearing.found
    tests = [path for path, signs in found.suspicions.items() if signs[0].kind == "test" and _signs_for(path)]
    texts = sources_of(hearing.tree, found, tests if folders else ())
    imports = ((path, signs.imports_in_text(source)) for path, source in texts if (signs := _signs_for(path)))
    imported = set()
    for _, folder in _imported_folders(hearing, imports, folders):
        imported.add(folder)
        if imported == folders:
            break
    return imported


def _imported_folders(
    hearing: Hearing, imports: Iterable[tuple[str, list[Import]]], folders: set[str]
) -> Iterator[tuple[str, str]]:
    """Pairs of a file and one of the folders, not its own, that it imports."""
    names = {basename(folder.rstrip("/")) for folder in folders}
    for user, lines in imports:
        for line in lines:
            if basename(line.module) in names:
                named = {folder_of(target.path) for target in hearing.targets.named_by(line, user)}
                yield from ((user, folder) for folder in named & folders if folder != folder_of(user))
