"""How the working tree differs from a revision."""

import os
import shutil
from dataclasses import dataclass

from riftmap.git.repository import Repository
from riftmap.git.run import GitError, isolated, spelt


@dataclass(frozen=True)
class Changes:
    """Paths relative to the analysed folder. `renamed` maps old to new; a new path is also in `changed`."""

    changed: frozenset[str]  # added, edited or renamed, committed or not
    deleted: frozenset[str]
    renamed: dict[str, str]


def changes_since(repository: Repository, revision: str) -> Changes:
    """Untracked files count, so a file moved without `git mv` is a rename. Ignored files do not."""
    commit, root, folder = repository.resolve(revision), repository.root, repository.prefix or "."
    with isolated(repository.object_format, repository.shallow) as git:
        if (excludes := repository.git_folder / "info" / "exclude").is_file():
            shutil.copyfile(excludes, git.home / "info" / "exclude")
        try:  # a scratch index that only names the files, made before there are any real objects to touch
            git.run("--literal-pathspecs", "add", "--intent-to-add", "--ignore-errors", "--", folder, work_tree=root)
        except GitError as error:
            if error.status != 1:  # 1 means that it passed over something, such as an empty nested repository
                raise
        git.borrow(repository.git_folder / "objects")
        settings = ("--literal-pathspecs", "-c", "core.autocrlf=input", "-c", "core.fileMode=false")
        options = ("--name-status", "-z", "-M", "-l5000", "--ignore-submodules=all")
        try:
            output = git.run(*settings, "diff", *options, commit, "--", folder, work_tree=root)
        except GitError as error:
            remedy = "A partial clone lacks old files: use a full clone."
            raise GitError(f"Cannot compare with {revision!r}; {error} {remedy}") from error
    fields = iter(output.split(b"\0")[:-1])
    changed, deleted, renamed = set(), set(), {}
    for status in fields:
        name = next(fields)
        path = spelt(name).removeprefix(repository.folder)
        if status.startswith(b"R"):
            renamed[path] = spelt(next(fields)).removeprefix(repository.folder)
        elif status != b"D":
            changed.add(path)
        elif not os.path.lexists(root / os.fsdecode(name)):  # or else it is tracked, though ignored
            deleted.add(path)
    return Changes(frozenset(changed | set(renamed.values())), frozenset(deleted), renamed)
