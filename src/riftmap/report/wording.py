"""Names and phrases that several formats share."""

from riftmap.model.kinds import FILE_KINDS
from riftmap.report.result import Report


def title(report: Report) -> str:
    return f"{report.project.name} ({report.project.focus})" if report.project.focus else report.project.name


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".") + "." if text else ""


def unit_words(report: Report) -> tuple[str, str]:
    """What to call one and several of the report's entities."""
    owns_file = {kind in FILE_KINDS for kind in set(report.entities.kind)}
    if len(owns_file) == 2:
        return "class or file", "classes and files"
    return ("file", "files") if True in owns_file else ("class", "classes")
