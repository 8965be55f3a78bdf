"""The one object that answers every question about a code base, a table or a graph."""

from riftmap.api.code import CodeQuestions
from riftmap.api.structure import StructureQuestions


class Analysis(StructureQuestions, CodeQuestions):
    """Nothing is read until a question needs it, and nothing is read twice."""
