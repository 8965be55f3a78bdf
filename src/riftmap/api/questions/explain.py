"""The story of a function, a class or a file, from source."""

from typing import TYPE_CHECKING

from riftmap.api.inputs.subject import Subject, remembered
from riftmap.api.questions.impact import tests_of_function
from riftmap.api.questions.places import chosen_by
from riftmap.api.questions.risk import RiskRequest, ranking
from riftmap.metrics.functions import function_metrics
from riftmap.report.build.function_story import FunctionExplanation, tell_function, with_source
from riftmap.report.build.story import Explanation, tell
from riftmap.report.result import Report
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import polars as pl

    from riftmap.api.questions import report
else:
    report = lazy_module("riftmap.api.questions.report")


def story_of(subject: Subject, name: str) -> Explanation | FunctionExplanation:
    """Only a class or a file needs the report, with its modules and data sets."""
    model = subject.model()
    chosen = chosen_by(subject, name)
    if chosen.function is None:
        entities = list(chosen.entities)
        return with_source(tell(_report(subject), entities), model, entities, _metrics(subject))
    return tell_function(
        model,
        chosen.function,
        metrics=_metrics(subject),
        ranking=_ranking(subject),
        tests=tests_of_function(subject, chosen.function),
    )


@remembered
def _metrics(subject: Subject) -> "pl.DataFrame":
    return function_metrics(subject.model())


@remembered
def _ranking(subject: Subject) -> "pl.DataFrame":
    return ranking(subject, RiskRequest())


@remembered
def _report(subject: Subject) -> Report:
    return report.build_report(subject)
