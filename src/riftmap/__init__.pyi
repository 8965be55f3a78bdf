# The public names. `__init__.py` reads this list too, and loads each name on first use.

from riftmap.api.analysis import Analysis as Analysis
from riftmap.api.backtest import Backtest as Backtest
from riftmap.api.backtest import backtest as backtest
from riftmap.api.batch.run import BatchResult as BatchResult
from riftmap.api.batch.run import batch as batch
from riftmap.api.check.start import check as check
from riftmap.api.compare import compare as compare
from riftmap.api.datasets import build_catalogue as build_catalogue
from riftmap.api.datasets import datasets as datasets
from riftmap.api.datasets import download_datasets as download_datasets
from riftmap.api.evaluate import Evaluation as Evaluation
from riftmap.api.evaluate import evaluate as evaluate
from riftmap.api.evaluate import rerun_paper as rerun_paper
from riftmap.api.explain import explain as explain
from riftmap.api.matrix import similarity_matrix as similarity_matrix
from riftmap.api.questions.risk import KMeansFit as KMeansFit
from riftmap.api.render import heat_map as heat_map
from riftmap.api.render import render_graph as render_graph
from riftmap.api.render import render_modules as render_modules
from riftmap.api.render import render_verdict as render_verdict
from riftmap.api.stored import load_report as load_report
from riftmap.api.stored import render_report as render_report
from riftmap.api.stored import report_schema as report_schema
from riftmap.config.schema import Config as Config
from riftmap.model.code import CodeModel as CodeModel
from riftmap.model.findings import Change as Change
from riftmap.model.findings import Finding as Finding
from riftmap.model.findings import Verdict as Verdict
from riftmap.model.table import MetricTable as MetricTable
from riftmap.model.tree import Selection as Selection
from riftmap.model.tree import Tree as Tree
from riftmap.report.build.function_story import FunctionExplanation as FunctionExplanation
from riftmap.report.build.story import Explanation as Explanation
from riftmap.report.result import Report as Report
from riftmap.risk.centroids import Centroids as Centroids
from riftmap.source.pipeline.snapshot import Snapshot as Snapshot
from riftmap.structure.cycles.find import Cycle as Cycle
from riftmap.structure.modules.results import Agreement as Agreement
from riftmap.structure.modules.results import Architecture as Architecture
from riftmap.structure.modules.results import Judgement as Judgement
from riftmap.support.cluster import Cluster as Cluster
from riftmap.support.errors import RiftmapError as RiftmapError

__version__: str
