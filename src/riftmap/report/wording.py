"""Names and phrases that several formats share."""

from riftmap.report.result import Report


def title(report: Report) -> str:
    """The project's name, with the focus if there is one."""
    return f"{report.project.name} ({report.project.focus})" if report.project.focus else report.project.name


def sentence(text: str) -> str:
    """`text` with a capital and a full stop."""
    return text[:1].upper() + text[1:].removesuffix(".") + "." if text else ""
