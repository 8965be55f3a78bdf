"""What is known of a tree before any source is parsed."""

import functools
from collections.abc import Collection
from importlib.metadata import version

import msgspec

from riftmap.model.tree import Selection
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.discovery.choose import discover
from riftmap.source.discovery.components import read_components
from riftmap.source.languages import language_of, of_all, settings_of
from riftmap.source.pipeline.frozen import FrozenTree
from riftmap.support.cache import code_version, digest
from riftmap.support.patterns import strict_patterns

# The distributions on whose versions the facts of a file depend.
PARSERS = ("chardet", "identify", "tree-sitter", *of_all(lambda language: language.grammars))


class Survey:
    """The files in `also` are read although the selection leaves them out."""

    def __init__(self, tree: FrozenTree, selection: Selection, also: Collection[str] = ()) -> None:
        self.tree = tree
        self.found = discover(tree, selection, also)
        self.candidates = self.found.may_be_heard()
        self.files = SettingsFiles(tree, self.candidates, strict_patterns(selection.exclude).match_file)
        self.components = read_components(self.files)
        packages = {language.package for language in map(language_of, self.candidates) if language}
        self.settings = {package: settings_of(package, self.files) for package in sorted(packages)}

    def state(self) -> str:
        """Changes with everything that a model depends on. Ask before the code is heard, which alters `found`."""
        choice = msgspec.msgpack.encode(self.found, order="deterministic")
        contents = " ".join(map(self.tree.blob_id, self.candidates))
        return digest(reader_version(), self.tree.name, choice, self.files.digest(), contents)


@functools.cache
def reader_version() -> str:
    """Changes with the code that reads source, so that nothing in the cache outlives that."""
    return digest(code_version("source", "git", "model", "support"), *map(version, PARSERS))
