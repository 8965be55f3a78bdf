"""Cobertura's XML, as `coverage-04.dtd` describes it."""

from riftmap.coverage.formats.records import FileHits, FunctionHit, Measurement, has_run, line_number


class CoberturaReader:
    """The lines of a method only tell of the method: Istanbul puts the number of calls there."""

    def __init__(self) -> None:
        self._measurement = Measurement()
        self.parts = [self._measurement]
        self._file: FileHits | None = None
        self._method = ""
        self._method_hits: FileHits | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "line":
            hits = self._method_hits or self._file
            if hits is None:
                raise ValueError(tag)
            hits.add_line(line_number(attributes["number"]), has_run(attributes["hits"]))
        elif tag == "method":
            self._method = attributes.get("name", "")
            self._method_hits = FileHits()
        elif tag == "class":
            self._file = self._measurement.file(attributes["filename"])

    def end(self, tag: str, text: str) -> None:
        if tag == "method":
            if self._file and self._method_hits and (lines := self._method_hits.stated_lines()):
                self._file.functions.add(FunctionHit(self._method, min(lines), ran=bool(self._method_hits.ran)))
            self._method_hits = None
        elif tag == "class":
            self._file = None
        elif tag == "source":
            self._measurement.roots.append(text.strip())
