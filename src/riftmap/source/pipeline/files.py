"""The model's frame of files. Its columns tell the rest of riftmap what it needs to know of their languages."""

from collections.abc import Collection

import polars as pl

from riftmap.source.builds.components import ROOT
from riftmap.source.languages import language_named, language_of, of_all
from riftmap.source.pipeline.sources import Sources


def files_frame(linked: pl.DataFrame, sources: Sources) -> pl.DataFrame:
    """`linked` has each file's package, and its language where the extension does not tell that."""
    facts = sources.facts
    names = [told or _language_name(path) for path, told in zip(facts, linked["language"], strict=True)]
    languages = list(map(language_named, names))
    files = pl.DataFrame(
        {
            "path": list(facts),
            "language": names,
            "package": linked["package"].replace("", ROOT),
            "component": [sources.components[path].name for path in facts],
            "loc": pl.Series([known.loc for known in facts.values()], dtype=pl.Int32),
            "role": [sources.roles[path] for path in facts],
            "content": [known.content for known in facts.values()],
            "language_title": [language.title for language in languages],
            "indents_matter": [language.syntax.indents_matter for language in languages],
            "spreads_types": [language.spreads_types for language in languages],
            "cycle_levels": pl.Series([" ".join(language.cycles) for language in languages]).str.split(" "),
            "lists_outside_names": [language.lists_outside_names for language in languages],
        }
    )
    return _with_conventions(files)


def _with_conventions(files: pl.DataFrame) -> pl.DataFrame:
    name = pl.col("path").str.extract(r"([^/]*)$")
    extension = name.str.extract(r"([^.]*)$").str.to_lowercase()
    stem = name.str.replace(r"(.)\.[^.]*$", "$1")

    def is_among(names: Collection[str]) -> pl.Expr:
        return stem.is_in(names) | name.is_in(names)

    stands_for_folder = is_among(of_all(lambda language: language.conventions.folder_files))
    routed = "|".join(sorted(of_all(lambda language: language.conventions.routed_paths)))
    return files.with_columns(
        stem=stem,
        stands_for_folder=stands_for_folder,
        is_front=stands_for_folder | is_among(of_all(lambda language: language.conventions.placed_files)),
        is_routed=pl.col("path").str.contains(f"(?:^|/)(?:{routed})$"),
        is_entry_point=name.is_in(of_all(lambda language: language.conventions.entry_points)),
        is_header=extension.is_in(of_all(lambda language: language.conventions.headers)),
    )


def _language_name(path: str) -> str:
    language = language_of(path)
    assert language
    return language.name
