"""npm's version ranges. Prerelease tags are passed over, so that `2.0.0-beta` counts as `2.0.0`."""

import re

_NUMBERS = r"v?(?P<numbers>[\dxX*]{1,16}(?:\.[\dxX*]{1,16}){0,2})(?:[-+][\w.+-]*)?"
_VERSION = re.compile(_NUMBERS)
_COMPARATOR = re.compile(r"(?P<sign>[<>]=?|~>?|[=^]|)" + _NUMBERS)
_SPACE_AFTER_SIGN = re.compile(r"(?<=[<>=~^]) ")


def satisfies(version: str, wanted: str) -> bool:
    """Whether `version` lies in the range `wanted`. A tag such as `latest`, or an address, is no range."""
    if wanted.strip() in ("", "*"):
        return True
    match = _VERSION.fullmatch(version)
    if match is None:
        return False
    have = _numbers(match)
    return any(all(_meets(have, each) for each in _comparators(option)) for option in wanted.split("||"))


def _numbers(match: re.Match[str]) -> list[int]:
    """Up to the first wildcard."""
    return [int(part) for part in re.split(r"[xX*]", match["numbers"])[0].split(".") if part]


def _comparators(option: str) -> list[str]:
    option = " ".join(option.split())
    lowest, hyphen, highest = option.partition(" - ")
    return [f">={lowest}", f"<={highest}"] if hyphen else _SPACE_AFTER_SIGN.sub("", option).split()


def _meets(version: list[int], comparator: str) -> bool:
    match = _COMPARATOR.fullmatch(comparator)
    if match is None:
        return False
    sign = match["sign"]
    bound = _numbers(match)
    have = version[: len(bound)]
    if sign == "^":
        fixed = next((at + 1 for at, number in enumerate(bound) if number), len(bound))
        return have >= bound and have[:fixed] == bound[:fixed]
    if sign.startswith("~"):
        return have >= bound and have[:2] == bound[:2]
    if have == bound:
        return sign not in ("<", ">")
    return sign.startswith("<" if have < bound else ">")
