"""The loop over a file's steps."""

from collections.abc import Callable
from typing import Any

from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import Type
from riftmap.source.linking.nominal.evaluation.operators import OperatorEvaluation


class FileEvaluation(OperatorEvaluation):
    """A language overrides the steps that it gives more meanings."""

    def run(self) -> None:
        """Fills in `values` and `targets`. The writer must have begun the file."""
        operations = self._operations()
        values = self.values
        classes = self.classes
        scopes = self.body.scopes
        count_of = self.writer.counts.get
        for index, step in enumerate(self.body.steps):
            self.index = index
            self.scope = classes[scopes[index]]
            self.count = count_of(index, 0)
            values[index] = operations[type(step)](step)
        for index in self.prefixes.keys() - self.extended:
            self.index = index
            self.scope = classes[scopes[index]]
            self.count = count_of(index, 0)
            self.report_prefix()

    def _operations(self) -> dict[type, Callable[[Any], Type | None]]:
        return {
            steps.TypeStep: self.on_type,
            steps.ThisStep: self.on_this,
            steps.SuperStep: self.on_super,
            steps.NameStep: self.on_name,
            steps.FieldStep: self.on_field,
            steps.CaseStep: self.on_case,
            steps.ClassLiteralStep: self.on_class_literal,
            steps.StaticStep: self.on_static,
            steps.CallStep: self.on_call,
            steps.NewStep: self.on_new,
            steps.DelegateStep: self.on_new,
            steps.LambdaStep: self.on_lambda,
            steps.ReferenceStep: self.on_reference,
            steps.ArgumentStep: self.on_argument,
            steps.ParameterStep: self.on_parameter,
            steps.IndexStep: self.on_index,
            steps.ElementStep: self.on_element,
            steps.PlusStep: self.on_plus,
            steps.ArithmeticStep: self.on_arithmetic,
            steps.EitherStep: self.on_either,
            steps.CastStep: self.on_cast,
            steps.ComponentStep: self.on_component,
            steps.AwaitStep: self.on_await,
            steps.TupleStep: self.on_tuple,
        }
