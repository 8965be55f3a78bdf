"""What a commit was for, judged by its author and its message."""

import re

FIX_PATTERN = (
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|bugzilla|defects?|regressions?|crash(?:e[sd])?|npe|segfault)\b"
    r"|^\s*PR:?\s*#?\d+"
)
_FIX = re.compile(FIX_PATTERN, re.IGNORECASE | re.MULTILINE)
_TIDYING = re.compile(
    r"\b(?:typos?|spelling|javadocs?|docs?|docstrings?|comments?|warnings?|lint(?:er|ing)?|checkstyle|"
    r"indent(?:ation)?|white ?space|imports|licen[cs]es?|copyrights?)\b",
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
    """The message speaks of a fix, and its subject not of typos, comments, warnings or the like."""
    return bool(_FIX.search(message, 0, _READ)) and not _TIDYING.search(_subject(message))


def is_mechanical(name: str, email: str, message: str) -> bool:
    """Written by a bot, or described as formatting."""
    return bool(_BOT.search(name) or _BOT.search(email.partition("@")[0]) or _FORMATTING.search(_subject(message)))


def _subject(message: str) -> str:
    return message[:200].partition("\n")[0]
