"""JaCoCo's XML, as its `report.dtd` describes it. Kover writes the same."""

from riftmap.coverage.formats.records import FileHits, FunctionHit, Measurement, Naming, has_run, line_number


class JacocoReader:
    """Each group, such as a Maven module, is a part of its own, since two may have classes of one name."""

    def __init__(self) -> None:
        self.parts = [Measurement(Naming.PACKAGE)]
        self._package = ""
        self._file: FileHits | None = None
        self._method: FunctionHit | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "line":
            self._line(attributes)
        elif tag == "counter":
            if self._file and self._method and attributes["type"] == "METHOD":
                self._file.functions.add(self._method._replace(ran=has_run(attributes["covered"])))
        elif tag == "method":
            if "line" in attributes:  # only with debug information
                self._method = FunctionHit(attributes["name"], line_number(attributes["line"]), ran=False)
        elif tag == "class":
            if "sourcefilename" in attributes:
                self._open(attributes["sourcefilename"])
        elif tag == "sourcefile":
            self._open(attributes["name"])
        elif tag == "package":
            self._package = attributes["name"]
        elif tag == "group":
            self.parts.append(Measurement(Naming.PACKAGE))

    def end(self, tag: str, text: str) -> None:
        if tag == "method":
            self._method = None
        elif tag in ("class", "sourcefile"):
            self._file = None

    def _open(self, name: str) -> None:
        self._file = self.parts[-1].file(f"{self._package or '.'}/{name}")
        self._file.may_overrun = name.endswith(".kt")

    def _line(self, attributes: dict[str, str]) -> None:
        """`ci` and `mi` count the covered and the missed instructions."""
        if self._file is None:
            raise ValueError("line")
        line = line_number(attributes["nr"])
        ran = has_run(attributes.get("ci", "0"))
        if ran or has_run(attributes.get("mi", "0")):
            self._file.add_line(line, ran)
