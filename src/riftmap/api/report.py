"""Everything about a code base in one result, and that result as HTML, JSON, Markdown or SARIF."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riftmap import __version__
from riftmap.api.risk import RiskQuestions, repository_of
from riftmap.api.similarity import SimilarityQuestions
from riftmap.api.structure import StructureQuestions
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.files import read_text
from riftmap.support.text import printable

if TYPE_CHECKING:
    from riftmap.report.build.scope import Scope
    from riftmap.report.result import Project, Report, Similar

MAX_STORED_BYTES = 1 << 30
NEAREST_DATASETS, OWN_RULES = 3, 10

# format: the module under riftmap.report that writes it, and its function
WRITERS = {
    "html": ("page.html", "to_html"),
    "json": ("formats.stored", "to_json"),
    "md": ("formats.markdown", "to_markdown"),
    "sarif": ("formats.annotations", "to_annotations"),
}


class ReportQuestions(StructureQuestions, RiskQuestions, SimilarityQuestions):
    def report(self, focus: str | None = None) -> "Report":
        """Modules, moves, cycles, risk and similar data sets, with headline figures and the top actions.

        With `focus` (a package, a folder, a component or a pattern), all the code is read, linked and ranked, but
        the result holds only that part and its direct neighbours.
        """
        model = self.model(words=True)

        from msgspec.structs import replace

        from riftmap.report.build import answer_parts, code_parts, cycle_parts
        from riftmap.report.build.actions import top_actions
        from riftmap.report.build.figures import headline_figures
        from riftmap.report.build.scope import find_scope
        from riftmap.report.result import Report, Risk
        from riftmap.structure.cycles.find import binding_edges
        from riftmap.support.workers import in_background

        scope, binding = find_scope(model, focus), binding_edges(model)
        # Git and Polars leave the interpreter free, so these overlap with the clustering.
        with in_background(lambda: (self.file_history(), self.source_table(), self.cycles())) as others:
            architecture = self.architecture()
            folderless = self.modules(ignore_folders=True)["module"].gather(scope.kept).rank("dense") - 1
            moves = self.moves()
            history, table, cycles = others()
        members = architecture.members[scope.kept]
        modules, module_of = answer_parts.modules_part(members, architecture.modules)
        clustering = members.select("confidence", module=module_of, folderless=folderless)
        basis = _risk_basis(not history.is_empty(), self.history_note)
        report = Report(
            riftmap=__version__,
            project=self._project(model.name, scope.focus),
            unit=code_parts.unit_words(model),
            modules=modules,
            moves=answer_parts.moves_part(moves, scope),
            cycles=cycle_parts.cycles_part(cycles, model, scope, binding),
            similar=self._similar_part(scope),
            coverage=code_parts.coverage_part(model, [self.history_note]),
            risk=answer_parts.risk_part(self.risk(), scope, basis) if modules else Risk(basis, [], [], [], [], []),
            files=code_parts.files_part(model),
            entities=code_parts.entities_part(model, scope, clustering),
            measures=code_parts.measures_part(model, scope, table.metrics, history),
            edges=code_parts.edges_part(model, scope, binding),
        )
        figures = headline_figures(report, model.files["language_title"].to_list())
        return replace(report, figures=figures, actions=top_actions(report))

    def _project(self, name: str, focus: str) -> "Project":
        from riftmap.git.run import GitError, ask
        from riftmap.report.build.source_host import source_url
        from riftmap.report.result import Project

        try:
            repository, at = repository_of(self)
        except GitError:
            return Project(printable(name), printable(focus))
        commit = at or repository.head()
        site = repository.web_address()
        try:  # a folder that git does not track, such as an installed library, is not on the host either
            ask(repository.root, "rev-parse", "--verify", "--quiet", f"{commit}:{repository.prefix}")
        except GitError:
            commit = None
        links = source_url(site, commit, repository.prefix) if site and commit else ""
        return Project(printable(name), printable(focus), commit or "", printable(repository.prefix), links)

    def _similar_part(self, scope: "Scope") -> "Similar":
        """A code base too small for rules or for a comparison still gets its report, which says why it has none."""
        from riftmap.report.build.answer_parts import datasets_part, rules_part, similar_part

        rules = []
        try:
            rules = rules_part(self.rules(top=OWN_RULES, distinct=True))
            nearest, lessons = self.similar(), self.lessons(nearest=NEAREST_DATASETS)
            return similar_part(" ".join(self.similarity_notes()), datasets_part(nearest, lessons, scope), rules)
        except RiftmapError as refusal:
            return similar_part(str(refusal), [], rules)


def _risk_basis(has_history: bool, history_note: str) -> str:
    signals = "size, coupling and change history" if has_history else "size and coupling"
    meaning = f"Ranked by {signals}, with no bug labels. The top fifth is flagged. A score is not a probability."
    return f"{meaning} {history_note}".strip()


def render_report(report: "Report", format: str = "html") -> str:
    """The text of a report as `html`, `json`, `md` or `sarif`."""
    module, function = choose("format", format, WRITERS)
    return str(getattr(import_module(f"riftmap.report.{module}"), function)(report))


def load_report(path: str | os.PathLike[str]) -> "Report":
    """A report that was stored as JSON, by this release or an earlier one."""
    from riftmap.report.formats.stored import from_json

    return from_json(read_text(Path(path), MAX_STORED_BYTES), str(path))


def is_stored(path: str | os.PathLike[str]) -> bool:
    """Whether `path` names a stored report and not source."""
    return Path(path).suffix.lower() == ".json" and not Path(path).is_dir()


def report_schema() -> dict[str, Any]:
    """The JSON Schema of a stored report."""
    from riftmap.report.formats.stored import json_schema

    return json_schema()
