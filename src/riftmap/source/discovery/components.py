"""The components of a tree, from the build files that the languages name."""

from posixpath import basename

from riftmap.source.builds.components import ROOT, Component, Description
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages import LANGUAGES, describer_of, of_all
from riftmap.source.spec.language import Language
from riftmap.source.spec.patterns import any_of
from riftmap.support.paths import folder_of

BUILD_FILE = any_of(of_all(lambda language: language.project.manifests))


def read_components(files: SettingsFiles) -> list[Component]:
    """The components inside the tree. A build file that cannot be understood still marks one."""
    components: dict[tuple[str, str], Component] = {}
    folder_by_name: dict[str, str] = {}
    for path in sorted(files.named(BUILD_FILE)):
        if not path.startswith(files.prefix):
            continue
        folder = folder_of(path).removeprefix(files.prefix)
        language = next(each for each in LANGUAGES if any_of(each.project.manifests).fullmatch(basename(path)))
        description = _description(files, path, language)
        if (folder, language.package) in components:
            continue
        name = description.name.strip() if isinstance(description.name, str) else ""
        name = name or basename(folder[:-1]) or ROOT
        if folder_by_name.get(name, folder) != folder:
            name = folder[:-1] or ROOT
        folder_by_name.setdefault(name, folder)
        components[folder, language.package] = Component(name, folder, language.package, description.depends)
    return list(components.values())


def _description(files: SettingsFiles, path: str, language: Language) -> Description:
    try:
        return describer_of(language)(files, path)
    except (ValueError, RecursionError) as error:
        files.report_malformed(path, str(error))
        return Description()
