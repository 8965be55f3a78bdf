"""Fuzz the coverage readers: any text gives sound measurements or a RiftmapError.

pip install atheris
python fuzz/coverage_reports.py -max_total_time=60
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["riftmap.coverage"]):
    from riftmap.coverage.formats.read import parse_report
    from riftmap.coverage.functions import MeasuredFile
    from riftmap.coverage.staleness import misfit
    from riftmap.model.layout import LineLayout
    from riftmap.support.errors import RiftmapError

# A byte from 128 up stands for one of these, so that short inputs reach deep into each format.
PIECES = (
    *("TN:t\n", "SF:a.c\n", "DA:", "DA:2,1\n", "FN:1,f\n", "FNDA:1,f\n", "FNL:0,", "FNA:0,", "end_of_record\n"),
    *("mode: set\n", "m/a.go:", "2.1,4.2 1 ", "\n", "\r", "\ufeff", "-1", "1e999", "nan", "99999999999", "٣", "../"),
    *('<class filename="a" sourcefilename="a">', "</class>", '<method name="f" line="1">', "</method>", "<group/>"),
    *('<line number="2" hits="1" nr="2" ci="1"/>', '<sourcefile name="a.kt">', "</sourcefile>", "<source>/a</source>"),
    *('<counter type="METHOD" covered="1"/>', '<package name="p"/>', '"2":["t|run"]', "\\ud800", "\\\\"),
)
FRAMES = (
    ("", ""),
    ("SF:a.c\n", "end_of_record\n"),
    ("mode: set\n", ""),
    ("<coverage>", "</coverage>"),
    ("<report>", "</report>"),
    ('{"files":{"a.py":{"executed_lines":[1,2],"missing_lines":[3],"contexts":{', "}}}}"),
)
LAYOUT = LineLayout(length=9, code=frozenset(range(1, 9)), heads={(1, 4): 1, (5, 5): 5}, bodiless=frozenset())


def check(data):
    head, tail = FRAMES[sum(data[:1]) % len(FRAMES)]
    pieces = (PIECES[byte % len(PIECES)] if byte > 127 else chr(byte) for byte in data[1:])
    try:
        parts = parse_report(Path("fuzzed"), head + "".join(pieces) + tail)
    except RiftmapError:
        return
    for part in parts:
        for path, hits in part.files.items():
            assert part.spellings(path) and "\\" not in path
            if misfit(hits, LAYOUT):
                continue
            measured = MeasuredFile(hits, LAYOUT)
            for span in ((1, 4), (5, 5), (6, 8)):
                if found := measured.function("f", *span):
                    assert 0 <= found.covered_lines <= found.measured_lines > 0


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
