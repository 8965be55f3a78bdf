"""One class's or file's story, read from a result."""

from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from posixpath import normpath

from riftmap.model.kinds import FILE_KINDS
from riftmap.report.result import Module, Move, Report, ReportedCycle, Rule
from riftmap.support.errors import RiftmapError

MOST_CANDIDATES = 8


@dataclass(frozen=True)
class Reading:
    """A metric's value. `above` is the share of entities that have less."""

    metric: str
    value: float
    above: float
    meaning: str


@dataclass(frozen=True)
class Link:
    """A dependency: the name at its other end, its number of uses, and the strongest of them."""

    name: str
    kind: str
    count: int
    file: str
    line: int


@dataclass(frozen=True)
class Part:
    """An entity, with its place in the risk ranking."""

    name: str
    kind: str
    line: int
    loc: int
    rank: int | None


@dataclass(frozen=True)
class Explanation:
    """For a file, `users` and `uses` cover all its `parts`, and the rest is about the riskiest of them, `subject`.

    `ranked` is the length of the ranking. `rules` pairs each defect rule that it matches with the data set's name.
    `warning` says how much of the source was not read, if that is a real share; `users` lacks any that lie there.
    """

    subject: Part
    file: str
    parts: tuple[Part, ...]
    package: str
    module: Module
    confidence: float | None
    ranked: int
    flagged: bool
    reasons: tuple[str, ...]
    advice: str
    metrics: tuple[Reading, ...]
    history: tuple[Reading, ...]
    users: tuple[Link, ...]
    uses: tuple[Link, ...]
    moves: tuple[Move, ...]
    cycles: tuple[ReportedCycle, ...]
    rules: tuple[tuple[str, Rule], ...]
    warning: str = ""


def tell(report: Report, name: str) -> Explanation:
    entities, risk = report.entities, report.risk
    rows = {entity: row for row, entity in enumerate(risk.entity)}
    found = sorted(_find(report, name), key=lambda entity: rows.get(entity, len(rows)))
    parts = tuple(
        Part(entities.name[e], entities.kind[e], entities.line[e], entities.loc[e], rows[e] + 1 if e in rows else None)
        for e in found
    )
    entity, row = found[0], rows.get(found[0])
    homes = {"file": report.files.path[entities.file[entity]], "package": entities.package[entity]}
    return Explanation(
        subject=parts[0],
        file=homes["file"],
        parts=parts,
        package=homes["package"],
        module=report.modules[entities.module[entity]],
        confidence=entities.confidence[entity],
        ranked=len(rows),
        flagged=row is not None and risk.flagged[row],
        reasons=() if row is None else tuple(risk.reasons[row]),
        advice="" if row is None else risk.advice[row],
        metrics=_readings(report, "code", entity),
        history=_readings(report, "history", entity),
        users=_links(report, set(found), report.edges.target, report.edges.source),
        uses=_links(report, set(found), report.edges.source, report.edges.target),
        moves=tuple(move for move in report.moves if entities.file[move.entity] == entities.file[entity]),
        cycles=tuple(cycle for cycle in report.cycles if homes[cycle.level] in cycle.members),
        rules=tuple(
            (each.name, rule) for each in report.similar.datasets for rule in each.rules if entity in rule.matches
        ),
        warning=report.coverage.warning,
    )


def _readings(report: Report, group: str, entity: int) -> tuple[Reading, ...]:
    return tuple(
        Reading(each.key, own, sum(v is not None and v < own for v in each.values) / len(each.values), each.meaning)
        for each in report.measures
        if each.group == group and (own := each.values[entity]) is not None
    )


def _links(report: Report, inside: set[int], near_end: list[int], far_end: list[int]) -> tuple[Link, ...]:
    edges = report.edges
    counts: Counter[int] = Counter()
    strongest: dict[int, int] = {}
    crossing = [edge for edge, near in enumerate(near_end) if near in inside and far_end[edge] not in inside]
    for edge in sorted(crossing, key=edges.kind.__getitem__):
        counts[far_end[edge]] += edges.count[edge]
        strongest.setdefault(far_end[edge], edge)

    def link(other: int, count: int) -> Link:
        edge = strongest[other]
        file = report.files.path[edges.file[edge]]
        return Link(report.entities.name[other], edges.kinds[edges.kind[edge]], count, file, edges.line[edge])

    return tuple(link(other, count) for other, count in counts.most_common())


def _find(report: Report, name: str) -> list[int]:
    """The entity, or the entities of the file, with that name or else that ending, in that letter case or else any."""
    entities, paths = report.entities, report.files.path
    in_file: dict[str, list[int]] = {path: [] for path in paths}
    for entity, file in enumerate(entities.file):
        in_file[paths[file]].append(entity)
    # What a user could type, how to name it in a message, and what it stands for.
    shared = Counter(entities.name)
    places = [f"{paths[file]}:{line}" for file, line in zip(entities.file, entities.line, strict=True)]
    known = [(path, path, members) for path, members in in_file.items()]
    for entity, own in enumerate(entities.name):
        if own not in in_file:
            known.append((own, own if shared[own] == 1 else places[entity], [entity]))
        if entities.kind[entity] not in FILE_KINDS or shared[own] > 1:
            known.append((places[entity], places[entity], [entity]))
    typed = normpath(name.replace("\\", "/").replace("::", "."))
    for fold in (str, str.lower):
        wanted = fold(typed)
        endings = (f".{wanted}", f"/{wanted}")
        matches = [each for each in known if fold(each[0]) == wanted]
        matches = matches or [each for each in known if fold(each[0]).endswith(endings)]
        labels = sorted({label for _, label, _ in matches})
        if len(labels) > 1:
            more = f" and {len(labels) - MOST_CANDIDATES:,} more" if len(labels) > MOST_CANDIDATES else ""
            raise RiftmapError(f"{name!r} fits several. Give one of: {', '.join(labels[:MOST_CANDIDATES])}{more}.")
        if found := {entity for _, _, members in matches for entity in members}:
            return sorted(found)
        if labels:
            raise RiftmapError(f"{labels[0]} has no class in this report. Give a class or another file.")
    raise RiftmapError(_not_found(report, typed))


def _not_found(report: Report, name: str) -> str:
    for omitted in report.coverage.skipped:
        is_inside = omitted.path.endswith("/") and name.startswith(omitted.path)
        if (
            is_inside
            or f"/{omitted.path}".endswith(f"/{name}")
            or f"/{omitted.path}".rpartition(".")[0].endswith(f"/{name}")
        ):
            remedy = {"test": "Add --with-tests.", "generated": "Add --all-files.", "vendored": "Add --all-files."}
            why = f"{omitted.reason}: {omitted.detail}" if omitted.detail else omitted.reason
            return f"{omitted.path} was left out ({why}). {remedy.get(omitted.reason, 'Give another name.')}"
    if name in report.entities.package:
        return f"{name} is a package. Give a class or a file, or run `riftmap report --focus {name}`."
    paths = set(report.files.path)
    spellings = {path.rpartition("/")[2].lower(): path for path in report.files.path}
    for full in reversed(report.entities.name):
        if full not in paths:
            spellings[full.rpartition("/")[2].rpartition(".")[2].lower()] = full
    last = name.rpartition("/")[2].lower()
    near = get_close_matches(last, spellings, 3, 0.7) or get_close_matches(last.rpartition(".")[2], spellings, 3, 0.7)
    offers = dict.fromkeys(spellings[each] for each in near or sorted((s for s in spellings if last in s), key=len)[:3])
    hint = f"Did you mean {' or '.join(offers)}?" if offers else "`riftmap metrics` lists the names."
    return f"No class or file is named {name!r}. {hint}"
