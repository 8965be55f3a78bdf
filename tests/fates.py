"""What became of each file of a tree."""

from riftmap import Analysis

CODE = "x = 1\n"


def fates(root, **options):
    """`read`, or else the reason."""
    files = Analysis(root, **options).files()
    return {file["path"]: file["reason"] or file["status"] for file in files.iter_rows(named=True)}


def read_files(root, **options):
    return {path for path, fate in fates(root, **options).items() if fate == "read"}


def rule_for(path, root, **options):
    return dict(Analysis(root, **options).files().select("path", "detail").iter_rows())[path]
