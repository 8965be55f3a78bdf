"""Fuzz the ARFF reader: any text gives a sound table or a RiftmapError.

pip install atheris
python fuzz/arff.py -max_total_time=60
"""

import logging
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["riftmap.tables"]):
    from riftmap.support.errors import RiftmapError
    from riftmap.tables.arff import read_arff
    from riftmap.tables.mapping import mapping_frame, mapping_note
    from riftmap.tables.read import to_table

# A byte from 128 up stands for one of these, so that short inputs reach deep into the grammar.
PIECES = (
    *("@relation r\n", "@attribute ", "@data\n", " numeric\n", " string\n", " {yes,no}\n", " {}\n", " date\n"),
    *(
        "@attribute loc real\n",
        "@attribute bug integer [0,9]\n",
        "@attribute name string\n",
        "@attribute class {0,1}\n",
    ),
    *("wmc", "file", "kind", "line", "method", "class", "total", "CountLine", "CountStmt", "nosi", "loopQty", "^.*$"),
    *("1,2\n", "{0 1}", ",{2}", "?", "1e999", "nan", "1,234", "'a b'", "\\'", "\r\n", "\u2028", "٣", "é", "File"),
)
HEADS = ("", "@attribute loc real\n", "@attribute loc real\n@attribute bug {no,yes}\n@data\n")


def check(data):
    pieces = (PIECES[byte % len(PIECES)] if byte > 127 else chr(byte) for byte in data[1:])
    text = HEADS[sum(data[:1]) % len(HEADS)] + "".join(pieces)
    path = Path("fuzzed.arff")
    try:
        table = to_table(path, read_arff(path, text))
    except RiftmapError:
        return
    assert table.rows.height == table.metrics.height > 0
    assert table.labels is None or len(table.labels) == table.rows.height
    assert all(column.is_finite().all() for column in table.metrics)
    assert mapping_note(table) and mapping_frame(table).height == len(table.columns)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
