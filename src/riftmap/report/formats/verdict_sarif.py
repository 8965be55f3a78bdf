"""The gate's verdict as SARIF."""

from riftmap.model.findings import Verdict
from riftmap.report.formats import sarif


def to_sarif(verdict: Verdict) -> str:
    """One result for each line at fault, so that a code host marks those and no others."""
    results = [
        sarif.Result(
            finding.entry.rule,
            finding.message,
            sarif.Place(finding.file or verdict.baseline, finding.line),
            "error",
            str(finding.entry),
            [sarif.Place(step.file, step.line, str(step)) for step in finding.chain],
        )
        for finding in verdict.new
        if finding.leading and not verdict.updated
    ]
    stale = [f"Stale in the baseline: {entry.rule}: {entry}" for entry in verdict.stale if not verdict.updated]
    rules = [sarif.SarifRule(rule.name, rule.meaning) for rule in verdict.rules]
    return sarif.to_sarif(rules, results, folder=verdict.folder, notes=[verdict.warning, *verdict.notes, *stale])
