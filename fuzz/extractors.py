"""Fuzzes the readers and linkers of all languages: python fuzz/extractors.py CORPUS -max_total_time=60

An input's first byte picks the language, and the rest is a source file. Seed the corpus with real files.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["riftmap.source"]):
    import msgspec

    from riftmap.source.builds.components import ROOT, Component
    from riftmap.source.builds.settings import SettingsFiles
    from riftmap.source.facts.lines import code_lines, own_spans
    from riftmap.source.facts.outline import Needs, Text
    from riftmap.source.folder import Folder
    from riftmap.source.languages import LANGUAGES, linker_of, reader_of, settings_of
    from riftmap.source.linking.job import Job
    from riftmap.source.pipeline.extract import deep_work
    from riftmap.source.pipeline.words import count_words

    FILES = [(f"m.{extension}", language.package) for language in LANGUAGES for extension in language.extensions[:2]]
    STAGES = [(path, package, reader_of(path), linker_of(package)) for path, package in FILES]

NEEDS = Needs(words=True, promise=True)
with tempfile.TemporaryDirectory() as empty:
    SETTINGS = {package: settings_of(package, SettingsFiles(Folder(Path(empty)), [], bool)) for _, package in FILES}


def read_and_link(data: bytes) -> None:
    if not data:
        return
    path, package, read, link = STAGES[data[0] % len(STAGES)]
    with deep_work():
        parsed = read(path, data[1:].decode(errors="replace").replace("\r", "\n").encode(), NEEDS)
        count_words(
            parsed.source,
            Text(parsed.comments, parsed.import_lines, b""),
            code_lines(parsed.source, parsed.comments),
            own_spans(parsed.outline.declarations),
        )
        outline, body = map(msgspec.msgpack.encode, (parsed.outline, parsed.body))
        components = [Component(ROOT, "", package)]
        link(Job(package, NEEDS, "fuzz", [path], components, [outline], {0: body}, SETTINGS[package], "", [])).packed()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_and_link)
    atheris.Fuzz()
