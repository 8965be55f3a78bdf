"""What Maven and Gradle call a module. What it sees is in `settings`."""

from riftmap.source.builds.build_xml import child_text, read_xml
from riftmap.source.builds.components import Description
from riftmap.source.builds.settings import SettingsFiles


def describe(files: SettingsFiles, path: str) -> Description:
    """A Gradle module goes by its folder."""
    project = read_xml(files, path) if path.endswith("pom.xml") else None
    return Description() if project is None else Description(child_text(project, "artifactId"))
