"""Recover a code base's modules, rank its likely bugs and find the defect data sets it resembles.

Names load on first use, so that `import riftmap` costs no numeric library.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "compare": "riftmap.api.compare",
    "render_modules": "riftmap.api.structure",
    "Analysis": "riftmap.api.analysis",
    "RiftmapError": "riftmap.support.errors",
}
__all__ = ["Analysis", "RiftmapError", "compare", "render_modules"]

if TYPE_CHECKING:
    from riftmap.api.analysis import Analysis
    from riftmap.api.compare import compare
    from riftmap.api.structure import render_modules
    from riftmap.support.errors import RiftmapError


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'riftmap' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
