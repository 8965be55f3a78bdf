"""What `package.json`, `tsconfig.json` and the settings of bundlers and frameworks say."""

from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.typescript.project.packages import Manifest, Packages, read_manifests
from riftmap.source.languages.typescript.project.tsconfig import CompilerProject, read_projects
from riftmap.source.languages.typescript.tools import nuxt, sveltekit, unplugin, vite, webpack
from riftmap.source.languages.typescript.tools.builds import Build, ToolFiles

# Of two builds in one folder, the earlier one has the first say.
_TOOLS = (sveltekit.builds, nuxt.builds, vite.builds, webpack.builds, unplugin.builds)


class ScriptSettings(Struct):
    manifests: list[Manifest]
    projects: list[CompilerProject]
    builds: list[Build]


def read(files: SettingsFiles) -> ScriptSettings:
    """Malformed files are reported to `files`."""
    manifests = read_manifests(files)
    packages = Packages(manifests)
    tools = ToolFiles(files, packages)
    builds = [build for builds_of in _TOOLS for build in builds_of(tools)]
    return ScriptSettings(manifests, read_projects(files, packages), builds)
