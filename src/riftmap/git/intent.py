"""What a commit was for, judged by its author and its message."""

import re

_FAULT = r"bugs?|bugzilla|defects?|regressions?|crash(?:e[sd])?|npe|segfault"
_FIX = re.compile(rf"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|{_FAULT})\b", re.IGNORECASE)
# A squashed commit lists its steps, and a step that fixes the one before is no fix of the product.
_FIX_IN_BODY = re.compile(
    rf"^(?![ \t]*[*-] ).*\b(?:{_FAULT}|this fixes|fix(?:e[sd])?:? +(?:#|gh-|https?:))|^\s*PR:?\s*#?\d+",
    re.IGNORECASE | re.MULTILINE,
)
_OTHER_KIND = re.compile(
    r"\W*(?:feat(?:ure)?|refactor|perf|docs?|chore|build|ci|tests?|release)(?:\([^)]*\))?!?:", re.IGNORECASE
)
_NEW_WORK = re.compile(
    r"(?:[\w./-]+: |\[[^]]*\] ?)?"
    r"(?:add|allow|enabl|expos|provid|implement|introduc|support|refactor|migrat|renam|deprecat|drop|bump|upgrad)",
    re.IGNORECASE,
)
_TIDYING = re.compile(
    r"\b(?:typos?|spelling|javadocs?|docs?|docstrings?|comments?|warnings?|lint(?:er|ing)?|checkstyle|"
    r"indent(?:ation)?|white ?space|imports|licen[cs]es?|copyrights?|"
    r"linkcheck|mypy|pylint|flake8|ruff|eslint|clippy|sonar\w*|typing|type hints|review|merge conflicts?)\b|"
    r"\bfix\w* (?:(?:the|a|some|failing|flaky|broken|unit) )*(?:tests?|build|ci|types)\W*(?:#\d+\W*)?$",
    re.IGNORECASE,
)
_TOOL = r"(?:black|isort|prettier|clang-format|spotless(?::?apply)?|google-java-format|ruff format|dotnet format|yapf)"
_CODE = r"(?:(?:the|all|of|some|python|java|source) )*(?:code(?: ?base)?|sources?|files|everything)"
# "Fix date formatting" is about a feature, so the bare word counts only when it is all that the subject says.
_FORMATTING = re.compile(
    r"^style(?:\([^)]*\))?:|\bre-?(?:format|indent)(?:t?ed|t?ing)?\b"
    rf"|\b(?:appl(?:y|ied)|r[ua]n|with|using) {_TOOL}(?: (?:on|to|over|format\w*)\b|\W*(?:#\d+\W*)?$)"
    rf"|^(?:\w+(?:\([^)]*\))?: )?(?:(?:fix|fixed|apply|auto)[ -])?(?:format(?:ted)? {_CODE}\b|"
    rf"(?:code |source )?(?:format(?:ting)?|style|white ?space|indentation|{_TOOL})"
    r"(?: (?:only|changes?|fix(?:es)?|clean-?up))?\W*(?:#\d+\W*)?$)"
    r"|\b(?:trailing white ?space|tabs to spaces|(?:licen[cs]e|copyright) (?:headers?|years?|notices?))\b",
    re.IGNORECASE,
)
_BOT = re.compile(
    r"\[bot\]|(?:^|[ ._-])bot$|^(?:dependabot|renovate|github[ -]actions|pre-commit-ci|greenkeeper|weblate)\b",
    re.IGNORECASE,
)
_READ = 2000  # characters of a message


def is_fix(message: str) -> bool:
    """The subject speaks of a fix, or else the body of a fault. Neither counts if the subject names other work."""
    subject = _subject(message)
    if _OTHER_KIND.match(subject) or _TIDYING.search(subject):
        return False
    if _FIX.search(subject):
        return True
    return not _NEW_WORK.match(subject) and _FIX_IN_BODY.search(message, 0, _READ) is not None


def is_mechanical(name: str, email: str, message: str) -> bool:
    """Written by a bot, or described as formatting."""
    return bool(_BOT.search(name) or _BOT.search(email.partition("@")[0]) or _FORMATTING.search(_subject(message)))


def _subject(message: str) -> str:
    return message[:200].partition("\n")[0]
