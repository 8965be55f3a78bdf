"""Files that a change has put out of sight."""

from collections.abc import Callable, Container, Iterable, Mapping

from riftmap.model.tree import UNSUPPORTED, Omission, Selection, Tree
from riftmap.source.discovery.choose import discover
from riftmap.source.discovery.layout import PathJudge
from riftmap.source.discovery.linguist import Linguist
from riftmap.source.discovery.markers import generated_marker
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import language_of
from riftmap.support.paths import folder_of, folders_above


def no_longer_read(
    then: Tree,
    selection: Selection,
    omissions: Iterable[Omission],
    renamed: Mapping[str, str],
    read_then: Callable[[], Container[str]] | None = None,
) -> list[Omission]:
    """The files that `selection` read in `then`, under today's names, if one of today's `omissions` covers them.

    Where only the code could tell whether a file was read, `read_then` is asked. Without it such a file is passed over.
    """
    left_out = {left.path.rstrip("/"): left for left in omissions if left.reason != UNSUPPORTED}
    old = discover(then, selection)
    covered: dict[str, Omission] = {}
    for path in old.may_be_heard():
        now = renamed.get(path, path)
        places = (now, *(folder.rstrip("/") for folder in folders_above(now)))
        if left := next((left_out[place] for place in places if place in left_out), None):
            covered[path] = Omission(now, left.reason, left.detail)
    plain = [path for path in covered if not old.objection(path)]
    lost = [
        path
        for path, content in zip(plain, then.read(plain), strict=True)
        if path in old.unmarked or not generated_marker(path, plain_source(content or b"") or b"")
    ]
    doubtful = [path for path in covered if old.objection(path) and covered[path].reason != "test"]
    if doubtful and read_then:
        read = read_then()
        lost += [path for path in doubtful if path in read]
    return sorted(covered[path] for path in lost)


def hidden_on_arrival(tree: Tree, then: Tree, omissions: Iterable[Omission]) -> frozenset[str]:
    """New files that are left out only on the change's own word: by a new attribute, or by their first comment.

    A comment is believed in a folder that had generated files `then`.
    """
    made = [left.path for left in omissions if left.reason in ("generated", "vendored") and language_of(left.path)]
    before = then.listing().sizes
    settled = {folder_of(path) for path in made if path in before}
    new = [path for path in made if path not in before and folder_of(path) not in settled]
    if not new:
        return frozenset()
    judge = PathJudge(tree.listing().sizes)
    linguist = Linguist(then)
    return frozenset(path for path in new if not judge.suspicions(path) and not any(linguist.verdicts(path).values()))
