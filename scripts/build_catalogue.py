"""Derive the built-in catalogue from the public tables.

    riftmap datasets --download originals
    python scripts/build_catalogue.py originals

To add data sets, put them in `originals/FAMILY/` and pass `--sources`, a CSV file with the columns family, file, repo,
commit, path and sha256. It replaces the list in the present catalogue. A new family needs a line in CREDITS.
"""

import argparse
import hashlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import polars as pl

from riftmap.model.vocabulary import METRICS
from riftmap.similarity.catalogue import BUILT_IN, Source, build, built_in, to_bytes
from riftmap.support.files import replace_file
from riftmap.tables.read import read_table

_PACKAGED = "No licence from the collectors; the repository that holds the copy is under {}"
_PROMISE = "No formal licence; the files ask for acknowledgment"
_AEEEM = "D'Ambros, Lanza and Robbes, 2010"

# family: (who collected and labelled it, the terms that the copy states)
CREDITS = {
    "jureczko": ("Jureczko and Madeyski, 2010", _PACKAGED.format("MIT")),
    "jira": (
        "Yatish, Jiarpakdee, Thongtanunam and Tantithamthavorn, 2019",
        "The repository that holds the copy is under GPL 2 or later",
    ),
    "aeeem": (_AEEEM, "The repository that holds the copy is under Apache-2.0"),
    "aeeem_change": (_AEEEM, _PACKAGED.format("MIT")),
    "nasa_promise": ("NASA Metrics Data Program, through PROMISE (Menzies, 2004)", _PROMISE),
    "nasa_mdp": ("NASA Metrics Data Program, as published by Shepperd et al., 2013", "None stated"),
    "softlab": ("Softlab, Boğaziçi University (Tosun and Bener)", _PROMISE),
    "relink": ("Wu, Zhang, Kim and Cheung, 2011", _PACKAGED.format("MIT")),
}


def listed_sources(listing):
    for row in pl.read_csv(listing).iter_rows(named=True):
        address = f"https://raw.githubusercontent.com/{row['repo']}/{row['commit']}/{quote(row['path'])}"
        yield row["family"], Source(row["file"], address, row["sha256"], *CREDITS[row["family"]])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sources", type=Path)
    arguments = parser.parse_args()
    if arguments.sources:
        sources = list(listed_sources(arguments.sources))
    else:
        sources = [(dataset.family, dataset.source) for dataset in built_in().datasets]

    tables = []
    for family, source in sources:
        path = arguments.folder / family / source.file
        if hashlib.sha256(path.read_bytes()).hexdigest() != source.sha256:
            raise SystemExit(f"{path} is not the pinned original.")
        tables.append(replace(read_table(path), family=family))
    content = to_bytes(build(tables, [source for _, source in sources], only=METRICS))
    replace_file(BUILT_IN, content)
    print(f"{len(tables)} data sets in {len(content):,} bytes")


if __name__ == "__main__":
    main()
