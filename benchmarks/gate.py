"""What the gate costs beside `metrics`, and a batch beside one report after another.

python benchmarks/gate.py SOURCE_TREE [MORE_TREES...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "riftmap", *map(str, arguments)], capture_output=True, check=True)
    return time.perf_counter() - start


def main(trees):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["RIFTMAP_CACHE_DIR"] = str(scratch / "cache")
        check = ("check", trees[0], "--baseline", scratch / "baseline.json")
        metrics = seconds("metrics", trees[0], "--no-cache")
        print(f"check --update-baseline / metrics  {seconds(*check, '--update-baseline') / metrics:.2f}")
        print(f"check / metrics                    {seconds(*check, '--no-cache') / metrics:.2f}")
        print(f"cached check / metrics             {seconds(*check) / metrics:.2f}")
        in_turn = sum(seconds("report", tree, "-o", scratch / "report.html", "--no-cache") for tree in trees)
        batch = ("batch", *trees, "-o", scratch / "batch", "--no-cache")
        print(f"batch / reports in turn            {seconds(*batch) / in_turn:.2f}")
        print(f"unchanged batch / reports in turn  {seconds(*batch) / in_turn:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
