"""The things to cluster: a model's entities or files, or a graph's nodes. A unit is its row number."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from riftmap.model.code import CodeModel, Words
from riftmap.model.graph import Graph, Ints
from riftmap.model.kinds import FILE_KINDS
from riftmap.structure.matrices import codes, membership, off_diagonal, present

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")


@dataclass(frozen=True)
class Units:
    """rows    name, file, package, component, title (the name without folder, package or extension)
    uses    units × units: how often the row uses the column
    owner   the unit of each entity of `model`
    """

    level: str
    rows: pl.DataFrame
    uses: csr_array
    model: CodeModel | None = None
    owner: Ints | None = None

    def __len__(self) -> int:
        return self.rows.height

    @cached_property
    def links(self) -> csr_array:
        """Ones where the row uses the column."""
        return present(self.uses)

    @cached_property
    def words(self) -> Words:
        if self.model is None or self.model.words is None:
            nothing = csr_array((len(self), 0))
            return Words((), nothing, nothing)
        words = self.model.words
        return Words(words.vocabulary, self.summed(words.identifiers), self.summed(words.comments))

    @cached_property
    def title_words(self) -> tuple[csr_array, list[str]]:
        return word_matrix(self.rows["title"])

    def summed(self, by_entity: csr_array) -> csr_array:
        """A matrix with a row for each entity, summed up to units."""
        assert self.owner is not None
        return (membership(self.owner, len(self)).T.tocsr() @ by_entity).tocsr()


def word_matrix(texts: pl.Series) -> tuple[csr_array, list[str]]:
    """Ones where a text has a word, and the words in order."""
    distinct = texts.fill_null("").unique().sort()
    found = [list(dict.fromkeys(word.lower() for word in _WORD.findall(text))) for text in distinct]
    vocabulary = sorted({word for words in found for word in words})
    column = {word: number for number, word in enumerate(vocabulary)}
    columns = np.array([column[word] for words in found for word in words], dtype=np.int32)
    bounds = np.cumsum([0, *map(len, found)], dtype=np.int32)
    matrix = csr_array((np.ones(len(columns)), columns, bounds), shape=(len(found), len(vocabulary)))
    return matrix[codes(texts.fill_null(""))], vocabulary


def file_units(model: CodeModel) -> Units:
    rows = model.files.select(
        pl.col("path").alias("name"), pl.col("path").alias("file"), "package", "component", title=_stem("path")
    )
    owner = file_numbers(model, model.entities["file"])
    return Units("file", rows, _uses(model, file_numbers(model, model.edges["file"]), owner, rows.height), model, owner)


def class_units(model: CodeModel) -> Units:
    simple = pl.col("name").str.extract(r"([^./]*)$")
    title = pl.when(pl.col("kind").is_in(FILE_KINDS)).then(_stem("file")).otherwise(simple)
    rows = model.entities.select("name", "file", "package", "component", title=title)
    owner = np.arange(rows.height)
    return Units("class", rows, _uses(model, model.edges["source"].to_numpy(), owner, rows.height), model, owner)


def graph_units(graph: Graph) -> Units:
    unknown = pl.lit(None, pl.String)
    rows = pl.DataFrame({"name": graph.nodes}, schema={"name": pl.String}).with_columns(
        file=unknown, package=unknown, component=unknown, title="name"
    )
    return Units("node", rows, graph.weights)


def file_numbers(model: CodeModel, paths: pl.Series) -> Ints:
    return paths.cast(pl.Enum(model.files["path"])).to_physical().cast(pl.Int32).to_numpy()


def _stem(column: str) -> pl.Expr:
    return pl.col(column).str.extract(r"([^/]*)$").str.replace(r"(.)\.[^.]*$", "$1")


def _uses(model: CodeModel, sources: Ints, owner: Ints, size: int) -> csr_array:
    edges = model.edges
    direct = (edges["kind"] != "signature").to_numpy()
    ends = sources[direct].astype(np.int32), owner[edges["target"].to_numpy()[direct]].astype(np.int32)
    return off_diagonal(csr_array((edges["count"].to_numpy()[direct].astype(float), ends), shape=(size, size)))
