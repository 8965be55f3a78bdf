"""What `.gitattributes` files say is, or is not, generated or vendored."""

from riftmap.git.attributes import Attributes, AttributesFile
from riftmap.model.tree import Tree
from riftmap.source.discovery.suspicion import Kind, Suspicion
from riftmap.support.paths import folder_of, relative_to

_FILE = ".gitattributes"
_KINDS: dict[str, Kind] = {"linguist-generated": "generated", "linguist-vendored": "vendored"}


class Linguist:
    def __init__(self, tree: Tree) -> None:
        self._prefix = tree.prefix
        inside = [tree.prefix + path for path in tree.listing().sizes if path.endswith(_FILE)]
        paths = sorted(path for path in {*tree.files_above(), *inside} if path.rpartition("/")[2] == _FILE)
        by_folder = {
            folder_of(path): AttributesFile(relative_to(tree.prefix, path), content or b"")
            for path, content in zip(paths, tree.read_in_repository(paths), strict=True)
        }
        self._attributes = Attributes(
            by_folder, AttributesFile(".git/info/attributes", tree.local_attributes()), _KINDS
        )

    def verdicts(self, path: str) -> dict[Kind, Suspicion | None]:
        """The kinds that an attribute speaks of. None says that the file is not of that kind, whatever its name."""
        return {
            _KINDS[name]: None
            if attribute.value in (False, "false")
            else Suspicion(_KINDS[name], path, f"{attribute.origin} sets {name}")
            for name, attribute in self._attributes.of(self._prefix + path).items()
        }
