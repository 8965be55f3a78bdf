"""Settings files in JSON, read into the shapes that their tools expect."""

import json
import re
from typing import TypeVar

import msgspec

from riftmap.source.builds.settings import SettingsFiles

T = TypeVar("T")

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[\]}])")


def read_json(files: SettingsFiles, path: str, shape: type[T], needed_by: str = "") -> T:
    """Comments and trailing commas are allowed. A malformed file is reported, and then counts as empty."""
    text = (files.text(path) or "").removeprefix("\ufeff")
    text = _COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)
    text = _TRAILING_COMMA.sub(r"\1", text)
    try:
        document = json.loads(text, strict=False) if text.strip() else {}
        # Half of a surrogate pair is valid JSON, but cannot be sent to a worker.
        return msgspec.json.decode(json.dumps(document, ensure_ascii=False).encode(errors="replace"), type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        files.report_malformed(path, str(error), needed_by)
        return shape()
