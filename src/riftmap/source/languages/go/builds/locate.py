"""Which folder an import path names. Folders here start at the repository's root."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from riftmap.source.languages.go.builds.modfile import GoModule, joined
from riftmap.source.languages.go.vocabulary.predeclared import is_standard
from riftmap.support.paths import folders_above

_STANDARD_MODULE = "std"  # the paths of its packages do not start with its own
_HOSTS_OF_OWNERS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "golang.org")
_NO_MODULE = GoModule("", [], {})


class PackageLocator:
    """`folders` are those with Go files, read or not. `imports` has pairs of a folder and a path that it imports."""

    def __init__(
        self, modules: dict[str, GoModule], folders: Collection[str], imports: Iterable[tuple[str, str]], root_name: str
    ) -> None:
        self._modules = modules
        self._folders = folders
        self._by_path: dict[str, list[str]] = defaultdict(list)
        for folder, module in modules.items():
            self._by_path[module.path].append(folder)
        self.module_around = cache(self._module_around)
        loose = ((folder, path) for folder, path in imports if self.module_around(folder) is None)
        self.root_path = self._guess_root_path(loose, root_name)

    def _module_around(self, folder: str) -> str | None:
        return next((above for above in folders_above(folder) if above in self._modules), None)

    def folder_for(self, path: str, user: str) -> str | None:
        """The folder of the package that a file in the folder `user` imports, if the tree has it."""
        return next((folder for folder in self._candidates(path, user) if folder in self._folders), None)

    def _candidates(self, path: str, user: str) -> Iterator[str]:
        if path.startswith(("./", "../")) or path in (".", ".."):
            yield joined(user, path)
            return
        home = self.module_around(user)
        if not is_standard(path) or (home is not None and is_standard(self._modules[home].path) and "/" in path):
            yield from self._in_modules(path, home)
        for folder in self._by_path.get(_STANDARD_MODULE, ()):
            if user.startswith(folder):
                yield f"{folder}{path}/"
        if is_standard(path):
            return
        yield from (f"{above}vendor/{path}/" for above in folders_above(user))
        if home is None:
            yield from self._in_gopath(path, user)

    def _in_modules(self, path: str, home: str | None) -> Iterator[str]:
        """The module with the longest path comes first. Its path names it, so any of the repository will do."""
        own = self._modules[home] if home is not None else _NO_MODULE
        for start in _starts_of(path):
            if start == own.path:
                roots = [home]
            elif start in own.linked:
                roots = [own.linked[start]]
            else:
                roots = sorted(self._by_path.get(start, ()), key=lambda root: -_shared(root, home or ""))
            for root in roots:
                folder = f"{root}{path[len(start) + 1 :]}/".replace("//", "/").removeprefix("/")
                # What lies in a module inside it is not this module's.
                if root is not None and len(self.module_around(folder) or "") <= len(root):
                    yield folder

    def _in_gopath(self, path: str, user: str) -> Iterator[str]:
        yield from (f"{above}src/{path}/" for above in folders_above(user))
        if self.root_path and f"{path}/".startswith(self.root_path):
            yield f"{path}/".removeprefix(self.root_path)
        yield f"{path}/"

    def _guess_root_path(self, imports: Iterable[tuple[str, str]], root_name: str) -> str:
        """The import path of a repository without `go.mod`, with a slash: the start under which most folders are found.

        One folder may have a library's name by chance, so it takes two, or the repository's name at the end.
        """
        found: dict[str, set[str]] = defaultdict(set)
        for user, path in imports:
            for start in () if is_standard(path) or path.startswith(".") else _starts_of(path):
                folder = f"{path}/".removeprefix(f"{start}/")
                if folder in self._folders and folder != user:
                    found[start].add(folder)

        def evidence(start: str) -> int:
            return len(found[start]) + (start.rpartition("/")[2] == root_name)

        best = max(sorted(found), key=evidence, default="")
        return f"{best}/" if best and evidence(best) > 1 else ""

    def is_library(self, path: str, user: str) -> bool:
        """Whether a package whose files are not read is none of the project's, such as a generated one."""
        folder = self.folder_for(path, user)
        return folder is None or folder.endswith(f"vendor/{path}/")

    def library_of(self, path: str, user: str) -> str:
        """The module that has an outside package. Each package of the standard library is a library by itself."""
        home = self.module_around(user)
        own = self._modules[home] if home is not None else _NO_MODULE
        for start in _starts_of(path):
            if start in own.requires or start in own.linked or start == own.path:
                return start
        return "/".join(path.split("/")[:3]) if path.partition("/")[0] in _HOSTS_OF_OWNERS else path


def _starts_of(path: str) -> list[str]:
    """The path and each shorter one that ends before a slash, the longest first."""
    return [folder[:-1] for folder in folders_above(f"{path}/")[:-1]]


def _shared(folder: str, other: str) -> int:
    return len(next(above for above in folders_above(folder) if other.startswith(above)))
