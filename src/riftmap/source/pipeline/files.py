"""The model's frame of files."""

import polars as pl

from riftmap.source.builds.components import ROOT
from riftmap.source.languages import language_of
from riftmap.source.pipeline.sources import Sources


def files_frame(linked: pl.DataFrame, sources: Sources) -> pl.DataFrame:
    """`linked` has each file's package, and its language where the extension does not tell that."""
    facts = sources.facts
    languages = [told or _language_name(path) for path, told in zip(facts, linked["language"], strict=True)]
    return pl.DataFrame(
        {
            "path": list(facts),
            "language": languages,
            "package": linked["package"].replace("", ROOT),
            "component": [sources.components[path].name for path in facts],
            "loc": pl.Series([known.loc for known in facts.values()], dtype=pl.Int32),
            "role": [sources.roles[path] for path in facts],
            "content": [known.content for known in facts.values()],
        }
    )


def _language_name(path: str) -> str:
    language = language_of(path)
    return language.name if language else ""
