"""Recover a code base's modules, rank its likely bugs and find the defect data sets it resembles.

Names load on first use, so that `import riftmap` costs no numeric library.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "check": "riftmap.api.check",
    "render_verdict": "riftmap.api.check",
    "backtest": "riftmap.api.backtest",
    "evaluate": "riftmap.api.evaluate",
    "rerun_paper": "riftmap.api.evaluate",
    "batch": "riftmap.api.batch",
    "Cluster": "riftmap.support.cluster",
    "compare": "riftmap.api.compare",
    "render_modules": "riftmap.api.structure",
    "datasets": "riftmap.api.datasets",
    "build_catalogue": "riftmap.api.datasets",
    "download_datasets": "riftmap.api.datasets",
    "similarity_matrix": "riftmap.api.similarity",
    "heat_map": "riftmap.api.similarity",
    "explain": "riftmap.api.explain",
    "load_report": "riftmap.api.report",
    "render_report": "riftmap.api.report",
    "report_schema": "riftmap.api.report",
    "render_graph": "riftmap.api.code",
    "Analysis": "riftmap.api.analysis",
    "RiftmapError": "riftmap.support.errors",
}
__all__ = [
    "Analysis",
    "Cluster",
    "RiftmapError",
    "backtest",
    "batch",
    "build_catalogue",
    "check",
    "compare",
    "datasets",
    "download_datasets",
    "evaluate",
    "explain",
    "heat_map",
    "load_report",
    "render_graph",
    "render_modules",
    "render_report",
    "render_verdict",
    "report_schema",
    "rerun_paper",
    "similarity_matrix",
]

if TYPE_CHECKING:
    from riftmap.api.analysis import Analysis
    from riftmap.api.backtest import backtest
    from riftmap.api.batch import batch
    from riftmap.api.check import check, render_verdict
    from riftmap.api.code import render_graph
    from riftmap.api.compare import compare
    from riftmap.api.datasets import build_catalogue, datasets, download_datasets
    from riftmap.api.evaluate import evaluate, rerun_paper
    from riftmap.api.explain import explain
    from riftmap.api.report import load_report, render_report, report_schema
    from riftmap.api.similarity import heat_map, similarity_matrix
    from riftmap.api.structure import render_modules
    from riftmap.support.cluster import Cluster
    from riftmap.support.errors import RiftmapError


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'riftmap' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
