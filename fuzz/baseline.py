"""Fuzzes the readers of baselines and of configuration, and the rules that a configuration gives.

Any input gives a sound result or a RiftmapError: python fuzz/baseline.py -max_total_time=60
"""

import contextlib
import json
import logging
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["riftmap.config", "riftmap.gate", "tomllib"]):
    from riftmap.config.load import load_config
    from riftmap.gate.baseline import format_baseline, parse_baseline
    from riftmap.gate.compare import compare
    from riftmap.gate.fingerprints import Fingerprints
    from riftmap.gate.rules import inspect

from riftmap import Analysis, RiftmapError

SOURCES = {
    "A.java": "package a; import org.lib.L; public class A { b.B b; L l; }",
    "B.java": "package b; public class B { c.d.C c; }",
    "C.java": "package c.d; public class C { a.A a; }",
    "Broken.java": "class Broken { void f( }",
}
BASELINE = {
    "format": "riftmap-baseline",
    "version": 1,
    "reading": {"include": ["a"], "all_files": False},
    "findings": [{"rule": "unparsed", "source": "Old.java", "target": "", "indirect": False, "value": 1}],
    "fingerprints": [["file", "Old.java", "0" * 48]],
}
TABLES = {
    "forbidden": ("from", "to", "libraries"),
    "layers": ("order",),
    "independent": ("packages",),
    "limits": ("in",),
    "exceptions": ("from", "to"),
}
EXTRAS = {"limits": "metric = 'wmc'\nmax = -1", "exceptions": "reason = 'r'"}
RULES = ["cycles", "unparsed", "forbidden", "layers", "independent", "wmc-limit"]
PATTERNS = ["a", "b", "c", "c.d", "*", "**", "c.*", "**.C", "*.java", "org", "A.java"]


class Files(dict):
    def read(self, paths):
        return map(self.get, paths)


def splice(text, source):
    """Mostly valid text reaches further than random bytes do."""
    data = text.encode(errors="surrogatepass")
    for _ in range(source.ConsumeIntInRange(0, 3)):
        at, dropped = source.ConsumeIntInRange(0, len(data)), source.ConsumeIntInRange(0, 8)
        data = data[:at] + source.ConsumeBytes(source.ConsumeIntInRange(0, 8)) + data[at + dropped :]
    return data


def patterns(source):
    def one():
        return source.PickValueInList(PATTERNS) if source.ConsumeIntInRange(0, 7) else source.ConsumeUnicode(6)

    return json.dumps([one() for _ in range(source.ConsumeIntInRange(0, 3))], ensure_ascii=False)


def read_configuration(source):
    lines = []
    for _ in range(source.ConsumeIntInRange(1, 3)):
        table = source.PickValueInList(list(TABLES))
        lines += [f"[[{table}]]", EXTRAS.get(table, f"indirect = {json.dumps(source.ConsumeBool())}")]
        lines += [f"rule = '{source.PickValueInList(RULES)}'"] * (table == "exceptions")
        lines += [f"{key} = {patterns(source)}" for key in TABLES[table]]
    config = load_config(Files({"riftmap.toml": splice("\n".join(lines), source)}))
    inspection = inspect(model, config, lambda *_: [], lambda: metrics)
    assert {finding.entry.rule for finding in inspection.findings} <= {rule.name for rule in inspection.rules}


def read_baseline(source):
    baseline = parse_baseline(splice(json.dumps(BASELINE), source), "fuzzed")
    assert parse_baseline(format_baseline(baseline).encode(), "rewritten") == baseline
    comparison = compare(findings, baseline, Fingerprints(model, analysis.tree))
    assert len(comparison.new) + len(comparison.known) == len(findings)


def one_input(data):
    source = atheris.FuzzedDataProvider(data)
    with contextlib.suppress(RiftmapError):
        (read_baseline if source.ConsumeBool() else read_configuration)(source)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in SOURCES.items():
            Path(folder, name).write_text(text)
        analysis = Analysis(folder, cache=False)
        model, metrics = analysis.model(), analysis.source_table().metrics
        findings = inspect(model, analysis.config, lambda *_: [], lambda: metrics).findings
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
