"""What `.gitattributes` files say is, or is not, generated or vendored."""

from riftmap.git.attributes import Attributes, AttributesFile
from riftmap.model.tree import Tree
from riftmap.source.discovery.suspicion import Kind, Suspicion
from riftmap.support.paths import folder_of, relative_to
from riftmap.support.text import decode

_FILE = ".gitattributes"
_KINDS: dict[str, Kind] = {"linguist-generated": "generated", "linguist-vendored": "vendored"}


class Linguist:
    """GitHub's attributes for the files of a tree."""

    def __init__(self, tree: Tree) -> None:
        self._prefix = tree.prefix
        inside = [tree.prefix + path for path in tree.listing().sizes if path.endswith(_FILE)]
        paths = sorted(path for path in {*tree.files_above(), *inside} if path.rpartition("/")[2] == _FILE)
        by_folder = {
            folder_of(path): AttributesFile(relative_to(tree.prefix, path), content or b"")
            for path, content in zip(paths, tree.read_in_repository(paths), strict=True)
        }
        local = AttributesFile(".git/info/attributes", tree.local_attributes())
        self._attributes = Attributes(by_folder, local, _KINDS)
        self._is_silent = not any("linguist-" in (decode(file.content) or "") for file in (local, *by_folder.values()))

    def verdicts(self, path: str) -> dict[Kind, Suspicion | None]:
        """The kinds that an attribute speaks of. None says that the file is not of that kind, whatever its name."""
        verdicts: dict[Kind, Suspicion | None] = {}
        if self._is_silent:
            return verdicts
        for name, attribute in self._attributes.of(self._prefix + path).items():
            kind = _KINDS[name]
            is_denied = attribute.value in (False, "false")
            verdicts[kind] = None if is_denied else Suspicion(kind, path, f"{attribute.origin} sets {name}")
        return verdicts
