"""Relative paths with forward slashes. A folder is empty, for the root, or ends in a slash."""

import posixpath


def folder_of(path: str) -> str:
    """`a/b/` for `a/b/c.py`, and empty for `c.py`."""
    return path[: path.rfind("/") + 1]


def folders_above(path: str) -> list[str]:
    """The folder of `path` and each one around it, the nearest first and the root last."""
    folders = [folder_of(path)]
    while folders[-1]:
        folders.append(folder_of(folders[-1][:-1]))
    return folders


def relative_to(folder: str, path: str) -> str:
    """The way from `folder` to `path`, through `..` where that lies outside it."""
    return posixpath.relpath(f"/{path}", f"/{folder}")
