"""Files that an earlier reading took in, and that are now left out."""

from collections.abc import Callable, Container, Iterable, Mapping

from riftmap.model.tree import UNSUPPORTED, Omission, Selection, Tree
from riftmap.source.discovery.choose import discover
from riftmap.source.discovery.evidence import may_be_heard
from riftmap.source.discovery.markers import generated_marker
from riftmap.source.text import plain_source
from riftmap.support.paths import folders_above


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
    for path in may_be_heard(old):
        now = renamed.get(path, path)
        places = (now, *(folder.rstrip("/") for folder in folders_above(now)))
        if left := next((left_out[place] for place in places if place in left_out), None):
            covered[path] = Omission(now, left.reason, left.detail)
    plain = [path for path in covered if path not in old.suspicions]
    lost = [
        path
        for path, content in zip(plain, then.read(plain), strict=True)
        if path in old.unmarked or not generated_marker(path, plain_source(content or b"") or b"")
    ]
    doubtful = [path for path in covered if path in old.suspicions and covered[path].reason != "test"]
    if doubtful and read_then:
        read = read_then()
        lost += [path for path in doubtful if path in read]
    return sorted(covered[path] for path in lost)
