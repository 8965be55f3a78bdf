"""What an analysis is about, read lazily and at most once."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from riftmap.model.tree import Selection, Tree
from riftmap.support.cache import Cache
from riftmap.support.errors import RiftmapError
from riftmap.support.text import counted

if TYPE_CHECKING:
    from riftmap.config.schema import Config
    from riftmap.model.code import CodeModel
    from riftmap.source.pipeline.snapshot import Snapshot

log = logging.getLogger("riftmap")


class Subject:
    """A source tree, one source file, a metric table or a graph file, with the options for reading it.

    `tree` stands in for the folder at `path`, for instance with one of its revisions. `executor` stands in for the
    local pool of `workers` processes.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        with_tests: bool = False,
        all_files: bool = False,
        cache: bool = True,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: bool = False,
        tree: Tree | None = None,
    ) -> None:
        self.path = Path(path)
        if not os.path.exists(self.path):
            raise RiftmapError(f"{self.path} does not exist. Give the path of a folder or a file.")
        self.options = Selection(_patterns(include), _patterns(exclude), with_tests, all_files)
        self._cache = Cache(cache)
        self._workers = workers
        self._executor = executor
        self._progress = progress
        self._given_tree = tree
        self._has_told_coverage = False

    @property
    def is_source(self) -> bool:
        """False for a table or a graph file."""
        from riftmap.source.languages import language_of

        return self.path.is_dir() or language_of(self.path.name) is not None

    @cached_property
    def tree(self) -> Tree:
        from riftmap.source.folder import Folder

        if not self.is_source:
            raise RiftmapError(f"{self.path} is not source code. Give a folder or a source file.")
        return self._given_tree or Folder(self.path)

    @cached_property
    def config(self) -> "Config":
        """The nearest `riftmap.toml` or `[tool.riftmap]`, from the tree's folder up to the repository's root."""
        from riftmap.config.load import load_config

        return load_config(self.tree)

    @cached_property
    def selection(self) -> Selection:
        """The options added to the configuration. An `include` option replaces the configured one, to narrow a run."""
        asked, config = self.options, self.config
        return Selection(
            asked.include or config.include,
            config.exclude + asked.exclude,
            asked.with_tests or config.with_tests,
            asked.all_files or config.all_files,
        )

    @cached_property
    def snapshot(self) -> "Snapshot":
        """The source as it was at the first question."""
        from riftmap.source.pipeline.snapshot import Resources, Snapshot

        return Snapshot(
            self.tree, self.selection, Resources(self._cache, self._workers, self._executor, self._progress)
        )

    def model(self, *, words: bool = False) -> "CodeModel":
        """The linked code base. Words cost extra, so ask for them first if anything will need them."""
        return self._told(self.snapshot.model(words=words))

    def _told(self, model: "CodeModel") -> "CodeModel":
        if not self._has_told_coverage:
            self._has_told_coverage = True
            _tell_coverage(model)
        return model


def _patterns(patterns: Sequence[str]) -> tuple[str, ...]:
    return (patterns,) if isinstance(patterns, str) else tuple(patterns)


def _tell_coverage(model: "CodeModel") -> None:
    coverage = model.coverage
    if coverage.warning:
        log.warning(coverage.warning)
    log.info(
        "Read %s and resolved %.1f%% of their references; left out %s (`riftmap files` lists them).",
        counted(model.files.height, "file"),
        100 * coverage.resolved_share,
        counted(len(coverage.skipped), "path"),
    )
    if coverage.partial:
        shown = ", ".join(omission.path for omission in coverage.partial[:3])
        more = f" and {len(coverage.partial) - 3:,} more" if len(coverage.partial) > 3 else ""
        log.warning("Parsed only in part: %s%s.", shown, more)
    if coverage.caveat:
        log.info(coverage.caveat)
