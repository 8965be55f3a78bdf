"""The few things most worth doing: the riskiest code, the cuts that pay best, and the clearest move."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, islice
from math import sqrt

from riftmap.model.kinds import FILE_KINDS
from riftmap.report.result import Action, Cut, Cycle, Entities, Evidence, Report
from riftmap.report.wording import sentence, short_name
from riftmap.support.text import counted

COUNT = 5
MOST_CUTS, MOST_MOVES = 2, 1
MOST_REASONS = 3
CLEAR_MOVE = 0.8
MANY_USERS = 15  # a class with more is there to be used
FEWEST_LINES = 30  # below this, a high rank says only that the project is small
MOST_USES_A_PACKAGE = 10  # a dearer cut is a redesign, not a first step


def top_actions(report: Report) -> list[Action]:
    cuts = list(islice(_cuts(report), MOST_CUTS))
    moves = list(islice(_moves(report), MOST_MOVES))
    risks = list(islice(_risks(report), COUNT - len(cuts) - len(moves)))
    return [*risks[:1], *cuts[:1], *risks[1:], *cuts[1:], *moves]


def _name(entities: Entities, entity: int) -> str:
    """The short name, unless another entity ends in it too."""
    short = short_name(entities.name[entity], entities.package[entity])
    is_shared = sum(name.endswith((f".{short}", f"/{short}")) for name in entities.name) > 1
    return entities.name[entity] if is_shared or entities.kind[entity] in FILE_KINDS else short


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
            evidence = [*map(Evidence, risk.reasons[row][:MOST_REASONS]), _definition(report, entity)]
            yield Action("risk", entity, f"Review {_name(entities, entity)}", why, evidence)


def _cuts(report: Report) -> Iterator[Action]:
    """Single cuts that take packages out of a cycle, those that free many for few changes first."""
    focus = set(compress(report.entities.package, report.entities.in_focus))
    users = Counter(report.edges.target)
    offers = [
        (cut.frees / sqrt(cut.count), index, cut)
        for index, cycle in enumerate(report.cycles)
        for cut in cycle.cuts
        if cycle.level == "package" and cut.frees and cut.count <= MOST_USES_A_PACKAGE * cut.frees
        if not report.project.focus or cut.source in focus or cut.target in focus
        if all(users[each.pair[1]] <= MANY_USERS for each in cut.evidence if each.pair)
    ]
    for place, (_, index, cut) in enumerate(sorted(offers, key=lambda offer: -offer[0])):
        if place == 0 or cut.frees != 1:  # one such small gain is enough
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
    """Clear and harmless moves. A file with a package almost to itself was put there on purpose."""
    files = Counter(report.files.package)
    for index, move in enumerate(report.moves):
        if move.score >= CLEAR_MOVE and not move.warnings and files[report.entities.package[move.entity]] > 2:
            title = f"Move {_name(report.entities, move.entity)} to {move.to}"
            why = f"It is tied more closely to that package than to {report.entities.package[move.entity]}."
            yield Action(
                "move",
                index,
                title,
                why,
                [*map(Evidence, move.evidence[:MOST_REASONS]), _definition(report, move.entity)],
            )
