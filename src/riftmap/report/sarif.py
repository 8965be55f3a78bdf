"""Findings as a SARIF 2.1.0 log, which code hosts show beside the lines that they concern."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Literal
from urllib.parse import quote

from riftmap.support.cache import digest
from riftmap.support.text import printable

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


@dataclass(frozen=True)
class Rule:
    id: str
    summary: str
    advice: str = ""


@dataclass(frozen=True)
class Place:
    """A file relative to the analysed folder, with forward slashes."""

    file: str
    line: int | None = None
    note: str = ""


@dataclass(frozen=True)
class Result:
    """`rule` is a rule's id. `identity` is any text that stays the same when lines move."""

    rule: str
    message: str
    place: Place | None
    level: Literal["error", "warning", "note"] = "warning"
    identity: str = ""
    related: Sequence[Place] = ()


def to_sarif(rules: Sequence[Rule], results: Sequence[Result], *, folder: str = "", notes: Sequence[str] = ()) -> str:
    """`folder` leads from the repository's root to the analysed folder. `notes` concern the run as a whole."""
    index = {rule.id: number for number, rule in enumerate(rules)}
    invocation = {
        "executionSuccessful": True,
        "toolExecutionNotifications": [{"level": "warning", "message": _message(note)} for note in notes],
    }
    run = {
        "tool": {
            "driver": {"name": "riftmap", "version": version("riftmap"), "rules": [_rule(rule) for rule in rules]}
        },
        "invocations": [invocation],
        "results": [_result(result, index[result.rule], folder) for result in results],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2, ensure_ascii=False) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    detail = _message(rule.advice or rule.summary)
    return {"id": rule.id, "shortDescription": _message(rule.summary), "fullDescription": detail, "help": detail}


def _result(result: Result, rule_index: int, folder: str) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "ruleId": result.rule,
        "ruleIndex": rule_index,
        "level": result.level,
        "message": _message(result.message),
    }
    if result.place:
        entry["locations"] = [_location(result.place, folder)]
    if result.related:
        entry["relatedLocations"] = [
            {"id": number, **_location(place, folder)} for number, place in enumerate(result.related, 1)
        ]
    if result.identity:
        entry["partialFingerprints"] = {"riftmap/v1": digest(result.rule, result.identity)}
    return entry


def _location(place: Place, folder: str) -> dict[str, Any]:
    path = f"{folder.rstrip('/')}/{place.file}" if folder else place.file
    artifact = {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    region = {"region": {"startLine": place.line}} if place.line else {}
    note = {"message": _message(place.note)} if place.note else {}
    return {"physicalLocation": {"artifactLocation": artifact, **region}, **note}


def _message(text: str) -> dict[str, str]:
    """SARIF reads `{0}` as a placeholder and `[text](target)` as a link, even in plain text."""
    plain = printable(text).replace("{", "{{").replace("}", "}}")
    if "](" in plain:
        plain = plain.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": plain}
