"""What became of each file of a tree."""

from riftmap import Analysis

CODE = "x = 1\n"


def fates(root, **options):
    """`read`, or else the reason."""
    return {path: reason or status for path, status, reason, _ in Analysis(root, **options).files().rows()}


def read_files(root, **options):
    return {path for path, fate in fates(root, **options).items() if fate == "read"}


def rule_for(path, root, **options):
    return {row[0]: row[3] for row in Analysis(root, **options).files().rows()}[path]
