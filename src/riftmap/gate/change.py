"""What a change touched and which dependencies it added."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from riftmap.gate.uses import Uses
from riftmap.model.code import CodeModel
from riftmap.model.findings import AddedDependency
from riftmap.model.kinds import FILE_KINDS
from riftmap.model.tree import Tree
from riftmap.support.text import decode


class Earlier(NamedTuple):
    """A tree and its model. The model is None if the tree has no source."""

    tree: Tree
    model: CodeModel | None


class _EntityText(NamedTuple):
    file: str
    text: str


def changed_files(paths: Sequence[str], tree: Tree, old_tree: Tree, renamed: Mapping[str, str]) -> list[str]:
    """Those of `paths` that are new, renamed or edited in more than their line ends. `renamed` maps old to new."""
    moved = set(renamed.values())
    contents = zip(paths, tree.read(paths), old_tree.read(paths), strict=True)
    return [path for path, now, before in contents if path in moved or _differ(now, before)]


def _differ(now: bytes | None, before: bytes | None) -> bool:
    return now != before and (now is None or before is None or _lines(now) != _lines(before))


def _lines(content: bytes | None) -> list[str]:
    return re.split(r"\r\n?|\n", decode(content or b"") or "")


def touched_entities(
    model: CodeModel, tree: Tree, old: Earlier, changed: Collection[str], renamed: Mapping[str, str]
) -> set[int]:
    """The entities in the `changed` files whose text no entity of that file had before, spacing aside."""
    former = {new: before for before, new in renamed.items()}
    old_paths = [former.get(path, path) for path in changed]
    old_texts = _entity_texts(old.model, old.tree, old_paths).values() if old.model else ()
    unchanged = {_EntityText(renamed.get(each.file, each.file), each.text) for each in old_texts}
    touched = {entity for entity, text in _entity_texts(model, tree, changed).items() if text not in unchanged}
    names = _defined_elsewhere(model, changed) | (_defined_elsewhere(old.model, old_paths) if old.model else set())
    return touched | set(model.entities["name"].is_in(list(names)).arg_true())


def _entity_texts(model: CodeModel, tree: Tree, files: Collection[str]) -> dict[int, _EntityText]:
    """By entity. A module's text is what lies outside its classes."""
    entities = model.entities.with_row_index("entity").filter(pl.col("file").is_in(list(files)))
    by_file = {str(path): rows for (path,), rows in entities.partition_by("file", as_dict=True).items()}
    indented = set(model.files.filter("indents_matter")["path"])
    texts = {}
    for (path, rows), content in zip(by_file.items(), tree.read(list(by_file)), strict=True):
        lines = _lines(content)
        outside = list(lines)
        spans = rows.sort(pl.col("kind").is_in(FILE_KINDS)).select("entity", "kind", "line", "end_line")
        for entity, kind, first, last in spans.iter_rows():
            own = outside if kind in FILE_KINDS else lines[first - 1 : last]
            texts[entity] = _EntityText(path, _without_spacing(own, keep_indents=path in indented))
            outside[first - 1 : last] = [""] * len(outside[first - 1 : last])
    return texts


def _without_spacing(lines: list[str], keep_indents: bool) -> str:
    """Where indents have a meaning, that lies in their order and not in their widths."""
    if not keep_indents:
        return " ".join(" ".join(lines).split())
    filled = [line.expandtabs() for line in lines if line.strip()]
    widths = [len(line) - len(line.lstrip()) for line in filled]
    depth = {width: number for number, width in enumerate(sorted(set(widths)))}
    return "\n".join(f"{depth[width]} {' '.join(line.split())}" for width, line in zip(widths, filled, strict=True))


def _defined_elsewhere(model: CodeModel, files: Collection[str]) -> set[str]:
    """The classes that have code in `files` but live in another, as when methods are defined outside their class."""
    edges = model.edges.filter(pl.col("file").is_in(list(files)))
    sources = edges["source"].filter(edges["file"] != model.entities["file"].gather(edges["source"]))
    return set(model.entities["name"].gather(sources))


def added_dependencies(
    model: CodeModel, old: CodeModel | None, renamed: Mapping[str, str]
) -> Iterator[AddedDependency]:
    """Links from a file to a file or a library that `old` lacks, the widest first."""
    links = _links(model)
    before = links.clear() if old is None else _links(old)
    before = before.with_columns(pl.col("file", "target_file").replace(dict(renamed))) if renamed else before
    added = links.join(before, on=["file", "target_file"], how="anti", maintain_order="left")
    packages = _packages(model)
    # Today's packages for yesterday's links, so that a package's new name makes no link new.
    old_packages = {renamed.get(path, path): package for path, package in _packages(old).items()} | packages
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


def _packages(model: CodeModel | None) -> dict[str, str]:
    return dict(model.files.select("path", "package").iter_rows()) if model else {}


def _links(model: CodeModel) -> pl.DataFrame:
    rows = Uses(model).rows.select("source", "target", "file", "line", "target_file", outside=pl.col("edge").is_null())
    between_files = rows.filter(pl.col("file") != pl.col("target_file"))
    return between_files.unique(["file", "target_file"], keep="first", maintain_order=True)
