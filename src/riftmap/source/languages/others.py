"""Source in the languages that riftmap does not read, known by the lists that identify and Pygments keep.

identify has the languages in wide use, and Pygments adds the long tail. Both also list data, prose and settings.
"""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from identify.extensions import EXTENSIONS
from identify.interpreters import INTERPRETERS

from riftmap.source.spec.language import SignsOfTests
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from pygments import lexers
else:
    lexers = lazy_module("pygments.lexers")  # most trees never need it

# Their tests are no part of the share of unread code, and show what a folder such as `spec` is for.
OTHER_TESTS = SignsOfTests(
    files=(r".*_test\.(?:rb|dart|exs)", r".*_spec\.rb"),
    lines=(rb"""RSpec\.(?:describe|it|test|suite|context)(?:\.\w+)*[ (]+["'`]""", rb"use ExUnit"),
)

# These are listed, but they are no part of the share of unread code: a dump of data would outweigh any program.
DECLARATIVE = frozenset({"SQL", "Protocol Buffer", "Thrift", "GraphQL", "Terraform", "Prisma"})
NOTEBOOK = "Jupyter notebook"

_NOT_CODE_TAGS = frozenset(
    """binary apinotes asciidoc avro-schema bazel beancount bib bitbake cmake cson css csv cue cylc dbc def diff
    dotenv dtd edn ejs gherkin gotmpl gyp handlebars hcl html icalendar ini ipxe jade java-properties jinja json
    json5 jsonnet lazarus-form lektor less liquid m4 makefile manifest map markdown mdx meson mib modulemap
    mustache myst ngdoc nix nunjucks pem plain-text plantuml pofile pug quarto robot rst salt sass sbt scss sln
    spec stylus swiftdeps tex textproto toml tsv twig vtl wkt xcconfig xml yaml yang zpt""".split()
)
_NOT_CODE_LEXERS = frozenset(
    """archetype asc asm bdd bibtex bitbake cddl configs console css data devicetree diff dns email esoteric
    gcodelexer grammar_notation graph graphviz html installers ldap lilypond make markup minecraft rdf rnc
    roboconf robotframework scdoc sgf special sql templates testing teraterm textfmts typst ul4 usd webassembly
    wowtoc""".split()
)
# Far more files with these endings are something else, as `go.mod` is no Modula-2.
_MOSTLY_NOT_CODE = frozenset(
    """aes ans art at bug cdf ci cp cps dsp es geo gradle idc inc inf isa load mac max mc mi mo mod ms nb nl pack
    plt pr pro proc ps eps run scd sig sl sp st tst ti""".split()
)
_ONE_LETTER_CODE = frozenset("df")
# What the lists lack or name too vaguely.
_NAMED_HERE = {
    "ipynb": NOTEBOOK,
    "razor": "Razor",
    "cshtml": "Razor",
    "jsp": "JSP",
    "kts": "Kotlin script",
    "mm": "Objective-C++",
    "r": "R",
    "s": "Assembly",
    "asm": "Assembly",
    "sql": "SQL",
    "vb": "Visual Basic",
    "y": "Yacc",
}
_SHEBANG = re.compile(rb"#! *\S*/(?:env +(?:-\S+ +)*)?([a-z]+)")


def other_language(path: str) -> str:
    """The name of the language that the file's extension stands for, or nothing if it is no source."""
    stem, _, extension = path.rpartition("/")[2].rpartition(".")
    return _language_with(extension.lower()) if stem and not stem.endswith(".gradle") else ""


def script_language(content: bytes) -> str:
    """The language that a first line such as `#!/usr/bin/env ruby` names, or nothing."""
    shebang = _SHEBANG.match(content)
    tags = INTERPRETERS.get(shebang[1].decode()) if shebang else None
    return _title(tags) if tags else ""


@cache
def _language_with(extension: str) -> str:
    if extension in _NAMED_HERE:
        return _NAMED_HERE[extension]
    if extension in _MOSTLY_NOT_CODE:
        return ""
    if extension in EXTENSIONS:
        tags = EXTENSIONS[extension]
        return "" if tags & _NOT_CODE_TAGS or tags == {"text"} else _title(tags)
    if len(extension) == 1 and extension not in _ONE_LETTER_CODE:
        return ""
    names = {lexer.name for lexer in _code_lexers() if f"*.{extension}" in lexer.files}
    return "" if not names else names.pop() if len(names) == 1 else f".{extension}"


def _title(tags: set[str]) -> str:
    if "shell" in tags:
        return "Shell"
    tag = min(tags - {"text"}, key=lambda tag: (len(tag), tag))
    named = (lexer.name for lexer in _code_lexers() if tag in lexer.aliases)
    return next(named, tag.capitalize())


class _Lexer(NamedTuple):
    module: str
    name: str
    aliases: tuple[str, ...]
    files: tuple[str, ...]
    media_types: tuple[str, ...]


@cache
def _code_lexers() -> list[_Lexer]:
    every = (_Lexer(*entry) for entry in lexers.LEXERS.values())
    return [lexer for lexer in every if lexer.module.rpartition(".")[2] not in _NOT_CODE_LEXERS]
