"""What the builds of Maven and Gradle say."""

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.java.builds.classpath import Modules
from riftmap.source.languages.java.builds.gradle import read_gradle_modules
from riftmap.source.languages.java.builds.maven import read_maven_modules


def read(files: SettingsFiles) -> Modules:
    """A module that both tools build needs what either says."""
    modules = read_maven_modules(files)
    for folder, needs in read_gradle_modules(files).items():
        modules.setdefault(folder, []).extend(needs)
    return modules
