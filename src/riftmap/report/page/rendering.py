"""Filling in the pages under `templates/`. Every value is escaped, unless a template marks it as safe."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from riftmap.support.lazy import lazy_module
from riftmap.support.text import printable

if TYPE_CHECKING:
    import jinja2
else:
    jinja2 = lazy_module("jinja2")


def render(template: str, style: str, script: str = "", **values: object) -> str:
    """A page that may use its one inline `style`, its one inline `script` and nothing else."""
    page = _environment().get_template(template)
    return page.render(values, style=style, script=script, policy=_policy(style, script))


def page_file(path: str) -> str:
    """The text of a file in this package."""
    return files("riftmap.report.page").joinpath(path).read_text(encoding="utf-8")


def stylesheet(*names: str) -> str:
    """These files of `styles/`, as one."""
    return "".join(page_file(f"styles/{name}.css") for name in names)


@cache
def _environment() -> "jinja2.Environment":
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: page_file(f"templates/{name}")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["printable"] = printable
    return environment


def _policy(style: str, script: str) -> str:
    scripts = f"; script-src {_hash(script)}; require-trusted-types-for 'script'" if script else ""
    return f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src {_hash(style)}{scripts}"


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
