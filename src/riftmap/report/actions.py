"""The few things most worth doing: the riskiest code, the cuts that pay best, and the clearest move."""

from collections.abc import Iterator
from itertools import compress, islice

from riftmap.report.result import Action, Cut, Cycle, Entities, Evidence, Report
from riftmap.support.text import counted

COUNT = 5
MOST_CUTS, MOST_MOVES = 2, 1
FEWEST_LINES = 30  # below this, a high rank says only that the project is small
MOST_USES_A_PACKAGE = 10  # a dearer cut is a redesign, not a first step


def top_actions(report: Report) -> list[Action]:
    cuts = list(islice(_cuts(report), MOST_CUTS))
    moves = list(islice(_moves(report), MOST_MOVES))
    risks = list(islice(_risks(report), COUNT - len(cuts) - len(moves)))
    return [*risks[:1], *cuts[:1], *risks[1:], *cuts[1:], *moves]


def short_name(entities: Entities, entity: int) -> str:
    name, package = entities.name[entity], entities.package[entity]
    return name[len(package) + 1 :] if name.startswith((f"{package}.", f"{package}/")) else name.rpartition("/")[2]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".") + "." if text else ""


def _definition(report: Report, entity: int) -> Evidence:
    return Evidence("defined at", report.files.path[report.entities.file[entity]], report.entities.line[entity])


def _risks(report: Report) -> Iterator[Action]:
    """One for each file, since its classes share its history."""
    risk, entities = report.risk, report.entities
    seen = set()
    for row, entity in compress(enumerate(risk.entity), risk.flagged):
        if entities.file[entity] not in seen and entities.loc[entity] >= FEWEST_LINES:
            seen.add(entities.file[entity])
            why = f"Risk rank {row + 1:,} of {len(risk.entity):,}. {sentence(risk.advice[row])}".strip()
            evidence = [*map(Evidence, risk.reasons[row]), _definition(report, entity)]
            yield Action("risk", entity, f"Review {short_name(entities, entity)}", why, evidence)


def _cuts(report: Report) -> Iterator[Action]:
    """Single cuts that take packages out of a cycle, by packages freed for each use to change."""
    focus = set(compress(report.entities.package, report.entities.in_focus))
    offers = [
        (cut.frees / cut.count, index, cut)
        for index, cycle in enumerate(report.cycles)
        for cut in cycle.cuts
        if cycle.level == "package" and cut.frees and cut.count <= MOST_USES_A_PACKAGE * cut.frees
        if not report.project.focus or cut.source in focus or cut.target in focus
    ]
    for _, index, cut in sorted(offers, key=lambda offer: -offer[0]):
        yield Action("cycle", index, _cut_title(cut), _gain(report.cycles[index], cut), cut.evidence)


def _cut_title(cut: Cut) -> str:
    """Names the classes where one of them is the whole of its side."""
    pairs = [each.text.partition(" → ") for each in cut.evidence]
    users, used = {pair[0] for pair in pairs}, {pair[2] for pair in pairs}
    user, target = (
        names.pop() if len(names) == 1 else whole for names, whole in ((users, cut.source), (used, cut.target))
    )
    return f"Stop {user} from using {target}"


def _gain(cycle: Cycle, cut: Cut) -> str:
    size = len(cycle.members)
    tie = f"{cut.source} depends on {cut.target} through {counted(cut.count, 'use')}."
    if cut.frees == size:
        return f"{tie} Cutting that ends a cycle of {size:,} packages."
    return f"{tie} Cutting that takes {counted(cut.frees or 0, 'package')} out of a cycle of {size:,}."


def _moves(report: Report) -> Iterator[Action]:
    for index, move in enumerate(report.moves):
        if not move.warnings:
            title = f"Move {short_name(report.entities, move.entity)} to {move.to}"
            why = f"It is tied more closely to that package than to {report.entities.package[move.entity]}."
            yield Action("move", index, title, why, [*map(Evidence, move.evidence), _definition(report, move.entity)])
