"""The XML of Maven and MSBuild, read as leniently as those tools read it."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from riftmap.source.builds.settings import SettingsFiles

# The text is decoded already, so what the declaration says no longer holds.
_DECLARATION = re.compile(r"\A[\ufeff\s]*<\?xml\s[^>]*>")


def read_xml(files: SettingsFiles, path: str, needed_by: str = "") -> Element | None:
    """The root element, whose tags carry no namespace. None if the file is missing, or malformed, which is reported."""
    text = files.text(path)
    if text is None:
        return None
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # lets the entities of HTML pass, which Maven knows; nothing is fetched
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(_DECLARATION.sub(lambda declaration: "\n" * declaration[0].count("\n"), text), True)
    except expat.ExpatError as error:
        files.report_malformed(path, str(error), needed_by)
        return None
    return builder.close()


def child_text(element: Element, path: str) -> str:
    """Without the space around it, and empty if there is no such child."""
    return element.findtext(path, "").strip()
