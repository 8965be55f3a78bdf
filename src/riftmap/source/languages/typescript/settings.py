"""What `package.json` and `tsconfig.json` say."""

from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.typescript.project.packages import Manifest, Packages, read_manifests
from riftmap.source.languages.typescript.project.tsconfig import CompilerProject, read_projects


class ScriptSettings(Struct):
    manifests: list[Manifest]
    projects: list[CompilerProject]


def read(files: SettingsFiles) -> ScriptSettings:
    """Malformed files are reported to `files`."""
    manifests = read_manifests(files)
    return ScriptSettings(manifests, read_projects(files, Packages(manifests)))
