"""Modules that load when they are first used. The numeric libraries take longer to load than many answers take.

Name such a module at the top of a file, so that readers and type checkers see it as they see any import:

    if TYPE_CHECKING:
        import polars as pl
    else:
        pl = lazy_module("polars")
"""

from importlib import import_module
from types import ModuleType
from typing import Any


class _LazyModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)


def lazy_module(name: str) -> ModuleType:
    """Stands for the module of that full name. Unlike `LazyLoader` on Python 3.11, it is safe in threads."""
    return _LazyModule(name)
