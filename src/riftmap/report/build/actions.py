"""The few things most worth doing: the riskiest code, the cuts that pay best, and the clearest move.

A doubtful suggestion costs more trust than a missing one, so each kind has a bar to pass.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, islice
from math import log10, sqrt

from riftmap.report.result import Action, Cut, Entities, Evidence, Report, ReportedCycle
from riftmap.support.text import counted

COUNT = 5
MOST_CUTS = 2
MOST_MOVES = 1
MOST_REASONS = 3
FEWEST_LINES = 15  # below this, a high rank says only that the project is small
MOST_USES = 10  # a dearer cut is a redesign, not a first step
LOPSIDED = 10  # with this many uses the other way for each of its own, a dependency runs against the design
MENDABLE = 60  # in a cycle that needs more cuts, one that frees nothing is a drop in the ocean
MANY_USERS = 15  # a class with more is there to be used
CLEAR_MOVE = 0.8

# The places in the `pair` of an `Evidence`.
_USER = 0
_USED = 1


def top_actions(report: Report) -> list[Action]:
    """At most `COUNT` actions. The best of risks and of cuts come first, so that both kinds are seen."""
    cuts = list(islice(_cuts(report), MOST_CUTS))
    moves = list(islice(_moves(report), MOST_MOVES))
    risks = list(islice(_risks(report), COUNT - len(cuts) - len(moves)))
    return [*risks[:1], *cuts[:1], *risks[1:], *cuts[1:], *moves]


def _name(entities: Entities, entity: int) -> str:
    """The label, unless another entity has it too."""
    label = entities.label[entity]
    return label if entities.label.count(label) == 1 else entities.name[entity]


def _definition(report: Report, entity: int) -> Evidence:
    return Evidence("defined at", report.files.path[report.entities.file[entity]], report.entities.line[entity])


def _risks(report: Report) -> Iterator[Action]:
    """Flagged functions, one from each file, so that the list spans the code base."""
    seen = set()
    for function in report.functions:
        if function.flagged and function.file not in seen and (function.loc >= FEWEST_LINES or function.last_fixes):
            seen.add(function.file)
            title = f"{'Test' if function.untested else 'Review'} {function.label}"
            place = Evidence(f"risk rank {function.rank:,} among functions, at", function.file, function.line)
            fixes = [Evidence(f"fixed on {fix.date} in", commit=fix.commit) for fix in function.last_fixes]
            yield Action("risk", function.entity, title, function.advice, [place, *fixes])


def _cuts(report: Report) -> Iterator[Action]:
    """Cheap cuts that run against the design or take packages out of a cycle, the most gain for the work first."""
    focus = set(compress(report.entities.package, report.entities.in_focus))
    users = Counter(report.edges.target)

    def is_worth_it(cut: Cut, cycle: ReportedCycle) -> bool:
        if cut.count > MOST_USES or _are_nested(cut.source, cut.target) or focus.isdisjoint((cut.source, cut.target)):
            return False
        uses_a_hub = any(users[each.pair[_USED]] > MANY_USERS for each in cut.evidence if each.pair)
        frees_enough = (cut.frees or 0) >= (1 if cut.against > cut.count else 2)
        is_lopsided = cut.against >= LOPSIDED * cut.count
        if frees_enough:
            return is_lopsided or not uses_a_hub
        return is_lopsided and len(cycle.cuts) <= MENDABLE

    offers = [
        (((cut.frees or 0) + log10(1 + cut.against)) / sqrt(cut.count), index, cut)
        for index, cycle in enumerate(report.cycles)
        if cycle.level == "package"
        for cut in cycle.cuts
        if is_worth_it(cut, cycle)
    ]
    for _, index, cut in sorted(offers, key=lambda offer: -offer[0]):
        title = f"Stop {_side(report, cut, _USER) or cut.source} from using {_side(report, cut, _USED) or cut.target}"
        yield Action("cycle", index, title, _gain(report.cycles[index], cut), cut.evidence)


def _are_nested(one: str, other: str) -> bool:
    """A package and one inside it are often meant as one unit."""
    outer, inner = sorted((one, other), key=len)
    return inner.startswith((f"{outer}.", f"{outer}/"))


def _side(report: Report, cut: Cut, end: int) -> str:
    """The entity at one end of a cut, if there is just one."""
    entity, *others = {each.pair[end] if each.pair else None for each in cut.evidence}
    return "" if others or entity is None else _name(report.entities, entity)


def _gain(cycle: ReportedCycle, cut: Cut) -> str:
    size = len(cycle.members)
    against = f", against {cut.against:,} the other way" if cut.against > cut.count else ""
    tie = f"{cut.source} depends on {cut.target} through {counted(cut.count, 'use')}{against}."
    if cut.frees == size:
        return f"{tie} Cutting that ends a cycle of {size:,} packages."
    if cut.frees:
        return f"{tie} Cutting that takes {counted(cut.frees, 'package')} out of a cycle of {size:,}."
    return f"{tie} It is one of {len(cycle.cuts):,} cuts that would end a cycle of {size:,} packages."


def _moves(report: Report) -> Iterator[Action]:
    """Harmless moves with several reasons. A file with a package almost to itself was put there on purpose."""
    files = Counter(report.files.package)
    for index, move in enumerate(report.moves):
        home = report.entities.package[move.entity]
        is_clear = move.score >= CLEAR_MOVE and len(move.evidence) >= MOST_REASONS
        if is_clear and not move.warnings and files[home] > 2 and not _are_nested(home, move.to):
            title = f"Move {_name(report.entities, move.entity)} to {move.to}"
            evidence = [*map(Evidence, move.evidence[:MOST_REASONS]), _definition(report, move.entity)]
            yield Action("move", index, title, f"It is tied more closely to that package than to {home}.", evidence)
