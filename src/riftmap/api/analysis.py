"""The one object that answers every question about a code base, a table or a graph."""

from riftmap.api.report import ReportQuestions


class Analysis(ReportQuestions):
    """Nothing is read until a question needs it, and nothing is read twice."""
