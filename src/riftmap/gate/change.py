"""What a change touched and which dependencies it added."""

from collections.abc import Collection, Iterator, Mapping

import polars as pl

from riftmap.gate.uses import Uses
from riftmap.model.code import CodeModel
from riftmap.model.findings import AddedDependency
from riftmap.model.tree import Tree


def touched_entities(
    model: CodeModel, tree: Tree, old_tree: Tree, changed: Collection[str], renamed: Mapping[str, str]
) -> set[int]:
    """The entities whose text differs in more than spacing. `renamed` maps old paths to new."""
    former = {new: old for old, new in renamed.items()}
    in_changed = pl.col("file").is_in(list(changed))
    entities = model.entities.with_row_index("entity").filter(in_changed).partition_by("file", as_dict=True)
    paths = [str(path) for (path,) in entities]
    texts = zip(tree.read(paths), old_tree.read([former.get(path, path) for path in paths]), strict=True)
    touched = set()
    for rows, (now, before) in zip(entities.values(), texts, strict=True):
        lines, old_text = (now or b"").splitlines(), _squeezed(before or b"")
        for entity, first, last in rows.select("entity", "line", "end_line").iter_rows():
            text = _squeezed(b" ".join(lines[first - 1 : last]))
            whole_file = text == _squeezed(now or b"")
            if text != old_text if whole_file else text not in old_text:
                touched.add(entity)
    # C++ defines methods outside their class's file.
    edges = model.edges.filter(in_changed)
    return touched | set(edges["source"].filter(edges["file"] != model.entities["file"].gather(edges["source"])))


def _squeezed(text: bytes) -> bytes:
    return b" ".join(text.split())


def added_dependencies(
    model: CodeModel, old: CodeModel | None, renamed: Mapping[str, str]
) -> Iterator[AddedDependency]:
    """Links from a file to a file or a library that `old` lacks, the widest first."""
    links = _links(model)
    before = links.clear() if old is None else _links(old)
    before = before.with_columns(pl.col("file", "target_file").replace(dict(renamed))) if renamed else before
    added = links.join(before, on=["file", "target_file"], how="anti", maintain_order="left")
    # Today's packages for yesterday's links, so that a package's new name makes no link new.
    packages = dict(model.files.select("path", "package").iter_rows())
    old_packages = {renamed.get(path, path): package for path, package in _packages(old)} | packages
    pairs = before.filter(~pl.col("outside")).select("file", "target_file").iter_rows()
    linked = {(old_packages.get(file), old_packages.get(used)) for file, used in pairs}
    libraries = set(before.filter("outside")["target_file"])
    found = []
    for source, target, file, line, used, outside in added.iter_rows():
        if outside:
            if used not in libraries:
                found.append(AddedDependency(source, used, file, line, "library"))
        elif packages[file] != packages[used] and (packages[file], packages[used]) not in linked:
            found.append(AddedDependency(source, target, file, line, "package"))
        else:
            found.append(AddedDependency(source, target, file, line, "file"))
    yield from sorted(found, key=lambda link: ("library", "package", "file").index(link.scope))


def _packages(model: CodeModel | None) -> list[tuple[str, str]]:
    return model.files.select("path", "package").rows() if model else []


def _links(model: CodeModel) -> pl.DataFrame:
    rows = Uses(model).rows.select("source", "target", "file", "line", "target_file", outside=pl.col("edge").is_null())
    between_files = rows.filter(pl.col("file") != pl.col("target_file"))
    return between_files.unique(["file", "target_file"], keep="first", maintain_order=True)
