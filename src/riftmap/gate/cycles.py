"""Each edge of a cycle is a finding. Of a cycle's new edges, only some are at fault."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from riftmap.model.findings import Entry, Finding, Step
from riftmap.model.kinds import Level

_PLURALS = {"class": "classes", "file": "files", "package": "packages", "component": "components"}


def cycle_rule(level: Level) -> str:
    """The name of the built-in rule against cycles at this level."""
    return f"{level}-cycles"


def cycle_findings(level: Level, cycles: Sequence[pl.DataFrame]) -> Iterator[Finding]:
    """A cycle is the frame of its edges: source, target, cut, file, line. Its cuts are the leading findings."""
    for number, edges in enumerate(cycles, 1):
        size = f"{edges['source'].n_unique():,} {_PLURALS[level]}"
        for source, target, cut, file, line in edges.select("source", "target", "cut", "file", "line").iter_rows():
            message = f"{Step(source, target, file, line)}, in a cycle of {size}."
            entry = Entry(cycle_rule(level), source, target)
            yield Finding(entry, level, file, line, message, cycle=number, leading=cut)


def with_blame(new: Sequence[Finding], known: Sequence[Finding], is_added: Callable[[Finding], bool]) -> list[Finding]:
    """One added edge can draw many old ones into a cycle. The added edges lead, or else the cheapest to cut.

    Each leading edge gets the shortest way back as its chain.
    """
    blamed = [finding for finding in new if finding.cycle is None]
    old_edges = _by_cycle(known)
    for cycle, edges in _by_cycle(new).items():
        added = [edge for edge in edges if is_added(edge)] if len(edges) > 1 else []
        leading = added or [edge for edge in edges if edge.leading] or edges
        chains = _ways_back(leading, [*edges, *old_edges[cycle]])
        blamed += [replace(edge, leading=edge.entry in chains, chain=chains.get(edge.entry, ())) for edge in edges]
    return blamed


def _by_cycle(findings: Sequence[Finding]) -> defaultdict[tuple[str, int], list[Finding]]:
    cycles = defaultdict(list)
    for finding in findings:
        if finding.cycle is not None:
            cycles[finding.entry.rule, finding.cycle].append(finding)
    return cycles


def _ways_back(wanted: Sequence[Finding], edges: Sequence[Finding]) -> dict[Entry, tuple[Step, ...]]:
    """For each `wanted` edge, the fewest `edges` that lead from its target back to its source."""
    number = {name: index for index, name in enumerate(sorted({edge.entry.source for edge in edges}))}
    between = {(number[edge.entry.source], number[edge.entry.target]): edge for edge in edges}
    tails, heads = np.array(list(between)).T
    backwards = csr_array((np.ones(len(tails)), (heads, tails)), shape=(len(number), len(number)))
    chains = {}
    in_order = sorted(wanted, key=lambda finding: finding.entry)
    for home, findings in groupby(in_order, key=lambda finding: number[finding.entry.source]):
        _, towards_home = breadth_first_order(backwards, home)
        for finding in findings:
            steps = []
            here = number[finding.entry.target]
            while here != home:
                steps.append(between[here, towards_home[here]].step)
                here = towards_home[here]
            chains[finding.entry] = tuple(steps)
    return chains
