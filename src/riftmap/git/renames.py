"""Which files of a revision the working tree, or another revision, has under another name."""

import shutil

from riftmap.git.repository import Repository
from riftmap.git.run import GitError, isolated, spelt

_ONLY_RENAMES = ("--name-status", "-z", "-M", "--diff-filter=R", "-l5000")


def renames_since(repository: Repository, revision: str) -> dict[str, str]:
    """From old paths to new, in the analysed folder. A file moved without `git mv` counts; an ignored one does not."""
    commit = repository.resolve(revision)
    root = repository.root
    folder = repository.prefix or "."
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
        options = (*_ONLY_RENAMES, "--ignore-submodules=all")
        try:
            output = git.run(*settings, "diff", *options, commit, "--", folder, work_tree=root)
        except GitError as error:
            remedy = "A partial clone lacks old files: use a full clone."
            raise GitError(f"Cannot compare with {revision!r}; {error} {remedy}") from error
    return _renames_in(output, repository)


def renames_between(repository: Repository, old: str, new: str) -> dict[str, str]:
    """From the paths in one commit to those in another, in the analysed folder."""
    with repository.objects() as git:
        output = git.run(
            "--literal-pathspecs", "diff-tree", "-r", *_ONLY_RENAMES, old, new, "--", repository.prefix or "."
        )
    return _renames_in(output, repository)


def _renames_in(output: bytes, repository: Repository) -> dict[str, str]:
    fields = [spelt(field).removeprefix(repository.folder) for field in output.split(b"\0")[:-1]]
    return dict(zip(fields[1::3], fields[2::3], strict=True))  # each is a status, an old path and a new one
