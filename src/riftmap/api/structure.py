"""Questions about how the system is organised: modules, moves and cycles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from riftmap.api.subject import Subject
from riftmap.model.kinds import Level
from riftmap.support.errors import RiftmapError, choose

if TYPE_CHECKING:
    import polars as pl

    from riftmap.structure.cycles.find import Cycle
    from riftmap.structure.modules.recover import Recovery
    from riftmap.structure.modules.results import Architecture, Judgement

UnitLevel = Literal["class", "file"]


class Choices(TypedDict, total=False):
    """The keyword arguments of `Analysis.architecture`."""

    method: str
    ignore_folders: bool
    seed: int
    resolution: float | None
    features: Sequence[str]
    similarity: str | None
    count: int | None
    height: float | None
    input_format: str | None


class StructureQuestions(Subject):
    _recovered: "tuple[str | None, Recovery] | None" = None

    def architecture(
        self,
        level: UnitLevel = "class",
        *,
        method: str = "default",
        ignore_folders: bool = False,
        seed: int = 0,
        resolution: float | None = None,
        features: Sequence[str] = (),
        similarity: str | None = None,
        count: int | None = None,
        height: float | None = None,
        input_format: str | None = None,
    ) -> "Architecture":
        """The modules of a source tree or a graph file: their members, summaries, nesting and links.

        `method` is default, mq, single, complete, average, combined or divisive. The default takes `resolution`;
        above 1 gives more modules. The last five take `features` (types, calls, identifiers, comments, links),
        `similarity` (cosine, jaccard, matching, dice), and a `count` or `height` at which to cut the dendrogram.
        `input_format` (mdg, rsf, csv) names a graph file's format where its extension does not.
        """
        from riftmap.structure.modules.methods.settings import ClusteringSettings
        from riftmap.structure.modules.recover import check_choices

        wanted = (features,) if isinstance(features, str) else tuple(features)
        settings = ClusteringSettings(ignore_folders, seed, resolution, wanted, similarity, count, height)
        check_choices(method, settings)
        return self._recovery(input_format).architecture(level, method, settings)

    def modules(self, level: UnitLevel = "class", **choices: Unpack[Choices]) -> "pl.DataFrame":
        """name, file, module, path, confidence and package of each entity or file. See `architecture`."""
        return self.architecture(level, **choices).members

    def declared_packages(self, level: UnitLevel = "class") -> "pl.DataFrame":
        """name, file and module of each entity or file, where the module is the package that the code declares."""
        self.model(words=True)
        units = self._recovery().units(level)
        return units.in_model_order(units.rows).select("name", "file", module="package")

    def judge_packages(self, *, seed: int = 0) -> "Judgement":
        """How well the declared packages agree, file by file, with the default modules and the folderless ones."""
        self.model(words=True)
        return self._recovery().judge_packages(seed)

    def moves(self) -> "pl.DataFrame":
        """Classes that belong in another existing package, best first. A class moves with its file.

        Columns: name, file, from, to, score (0 to 1), evidence (a list of phrases), crosses_components,
        creates_cycle, line and entity (its row in the model, or null).
        """
        from riftmap.structure.moves.suggest import find_moves

        self.model(words=True)
        return find_moves(self._recovery().files)

    def cycles(
        self, level: Level | None = None, *, type_only: bool = False, deferred: bool = False
    ) -> tuple["Cycle", ...]:
        """The cycles at `level`, or else package cycles and then file cycles; largest first, each with its cuts.

        The flags also count imports that exist only for type checking, or only inside a function.
        """
        from riftmap.structure.cycles.find import find_cycles

        if level:
            choose("level", level, dict.fromkeys(("package", "file", "component", "class")))
        levels: tuple[Level, ...] = (level,) if level else ("package", "file")
        model = self.model()
        return tuple(c for each in levels for c in find_cycles(model, each, type_only=type_only, deferred=deferred))

    def _recovery(self, input_format: str | None = None) -> "Recovery":
        from riftmap.structure.modules.recover import Recovery

        if self._recovered is None or self._recovered[0] != input_format:
            if input_format and self.path.is_dir():
                raise RiftmapError(f"{self.path} is a folder. Give a graph file, or drop --input-format.")
            if input_format or not self.is_source:
                from riftmap.graphs.edges import read_graph

                self._recovered = input_format, Recovery(read_graph(self.path, input_format))
            else:
                self._recovered = None, Recovery(self.model(words=True))
        return self._recovered[1]


def render_modules(architecture: "Architecture", format: str, *, depth: int | None = None) -> str:
    """The package diagram as `svg`, `dot`, `mermaid` or `plantuml`, or the assignment as `rsf`.

    A diagram opens `depth` levels of the nesting; by default as many as stay readable.
    """
    from riftmap.report.pictures.diagram import plan_diagram
    from riftmap.report.pictures.diagram_formats import DIAGRAM_FORMATS
    from riftmap.report.pictures.graph_files import write_assignment

    draw = choose("format", format, {**DIAGRAM_FORMATS, "rsf": None})
    if draw is None:
        return write_assignment(architecture.members)
    if depth is not None and depth < 1:
        raise RiftmapError("A diagram's depth must be at least 1.")
    return draw(plan_diagram(architecture.modules, architecture.links, architecture.level, depth))
