"""A result as one HTML page that needs no network. The page's own files, under `page/`, are inlined."""

import base64
import hashlib
import re
from html import escape
from importlib.resources import files

from riftmap.report.formats.stored import to_json
from riftmap.report.result import Report
from riftmap.report.wording import title

STYLES = ("theme", "frame", "parts", "charts")

# In order: each file uses only names that the files before it define.
SCRIPTS = (
    "dom",
    "data",
    "route",
    "groups",
    "boxes",
    "links",
    "table",
    "order",
    "layers",
    "layout",
    "browse",
    "diagram",
    "detail",
    "structure",
    "matrix",
    "treemap",
    "risk",
    "changes",
    "similar",
    "coverage",
    "overview",
    "search",
    "main",
)


def page_file(name: str) -> str:
    return (files("riftmap.report") / "page" / name).read_text(encoding="utf-8")


def policy(style: str, script: str = "") -> str:
    """A content security policy that allows one inline style, one inline script and nothing else."""
    scripts = f"; script-src {_hash(script)}; require-trusted-types-for 'script'" if script else ""
    return f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src {_hash(style)}{scripts}"


def to_html(report: Report) -> str:
    style = "".join(page_file(f"{name}.css") for name in STYLES)
    script = "".join(_without_imports(page_file(f"{name}.js")) for name in SCRIPTS)
    return page_file("page.html").format(
        policy=policy(style, script),
        title=escape(title(report)),
        style=style,
        script=script,
        result=to_json(report).replace("<", "\\u003c"),  # so that no name can close the element
    )


def _without_imports(module: str) -> str:
    """The files are modules, so that a linter can follow their names. Inlined, they are one module."""
    return re.sub(r"^import [^;]*;\n", "", module, flags=re.MULTILINE)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
