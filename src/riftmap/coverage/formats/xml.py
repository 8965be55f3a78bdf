"""The reports in XML. They are read as a stream, since a tree of elements takes many times their size."""

from pathlib import Path
from typing import Protocol
from xml.parsers import expat

from riftmap.coverage.formats.cobertura import CoberturaReader
from riftmap.coverage.formats.jacoco import JacocoReader
from riftmap.coverage.formats.records import Measurement, malformed
from riftmap.support.errors import RiftmapError


class _ElementReader(Protocol):
    """Raises `KeyError` for an attribute that is missing, and `ValueError` for an element that is otherwise wrong."""

    parts: list[Measurement]

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str, text: str) -> None: ...


_BY_ROOT: dict[str, type[_ElementReader]] = {"coverage": CoberturaReader, "report": JacocoReader}


def read_xml_report(path: Path, text: str) -> list[Measurement]:
    """The DTD that a report names is not fetched, and a report that declares an entity is refused."""
    return _Stream(path).read(text)


class _Stream:
    _reader: _ElementReader

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text: list[str] = []
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start_root
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.EntityDeclHandler = self._refuse_entity

    def read(self, text: str) -> list[Measurement]:
        try:
            self._parser.Parse(text.lstrip(), True)
        except (expat.ExpatError, UnicodeError) as error:
            raise malformed(self._path, f"the XML is broken ({error})") from None
        return self._reader.parts

    def _start_root(self, tag: str, attributes: dict[str, str]) -> None:
        # Clover's root has the name of Cobertura's.
        if tag not in _BY_ROOT or "generated" in attributes:
            raise RiftmapError(
                f"{self._path} is XML, but neither Cobertura's nor JaCoCo's. Have the tool write one of them, or LCOV."
            )
        self._reader = _BY_ROOT[tag]()
        self._parser.StartElementHandler = self._start

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text.clear()
        try:
            self._reader.start(tag, attributes)
        except KeyError as error:
            raise self._fault(f"<{tag}> lacks the attribute {error}") from None
        except ValueError:
            raise self._fault(f"<{tag}> is out of place, or has a wrong number") from None

    def _end(self, tag: str) -> None:
        self._reader.end(tag, "".join(self._text))
        self._text.clear()

    def _refuse_entity(self, *_declaration: object) -> None:
        raise self._fault("it declares an entity, which no coverage tool does")

    def _fault(self, why: str) -> RiftmapError:
        return malformed(self._path, why, self._parser.CurrentLineNumber)
