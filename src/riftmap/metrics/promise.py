"""The promise dialect: the columns of Jureczko and Madeyski's tables, for top-level Java types."""

from riftmap.metrics.native import identities
from riftmap.model.code import CodeModel
from riftmap.model.table import MetricTable
from riftmap.support.errors import RiftmapError

# In the order of the published tables, which call `bytecode_loc` just `loc`.
COLUMNS = [
    "wmc",
    "dit",
    "noc",
    "cbo",
    "rfc",
    "lcom",
    "ca",
    "ce",
    "npm",
    "lcom3",
    "bytecode_loc",
    "dam",
    "moa",
    "mfa",
    "cam",
    "ic",
    "cbm",
    "amc",
    "max_cc",
    "avg_cc",
]


def promise_table(model: CodeModel) -> MetricTable:
    """Has those columns that the reading gathered. `row` still counts the model's entities."""
    if model.promise.is_empty():
        raise RiftmapError(
            f"The promise dialect needs Java classes, and {model.name} has none. Use the native dialect."
        )
    metrics = model.promise.select(column for column in COLUMNS if column in model.promise.columns)
    return MetricTable(model.name, "riftmap-promise", identities(model)[model.promise["entity"]], metrics)
