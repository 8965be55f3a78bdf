"""Whether a `Condition` holds. Much depends on how a build is started, so the answer may be "maybe"."""

import re
from enum import IntEnum

from riftmap.source.languages.csharp.msbuild.properties import MAX_NESTING, UNKNOWN_TEXT, Properties, joined

_TOKEN = re.compile(r"'[^']*'|[=!<>]=|[()!<>]|[^\s'()!=<>]+")
_TRUE = ("true", "on", "yes")
_FALSE = ("false", "off", "no")


class Holds(IntEnum):
    """Ordered, so that `min` is "and" and `max` is "or"."""

    NO = 0
    MAYBE = 1
    YES = 2

    def negated(self) -> "Holds":
        """What may hold may also not hold."""
        return Holds(Holds.YES - self)


def holds(condition: str, properties: Properties) -> Holds:
    """A condition that is not understood may hold."""
    if not condition.strip():
        return Holds.YES
    tokens = _TOKEN.findall(properties.expand(condition, only_certain=True))
    if tokens.count("(") > MAX_NESTING:
        return Holds.MAYBE
    reader = _ConditionReader(tokens, properties)
    result = reader.either()
    return Holds.MAYBE if reader.tokens else result


class _ConditionReader:
    def __init__(self, tokens: list[str], properties: Properties) -> None:
        self.tokens = tokens[::-1]
        self._properties = properties

    def either(self) -> Holds:
        result = self._both()
        while self._skip("or"):
            result = max(result, self._both())
        return result

    def _both(self) -> Holds:
        result = self._signed()
        while self._skip("and"):
            result = min(result, self._signed())
        return result

    def _signed(self) -> Holds:
        is_negated = False
        while self._skip("!"):
            is_negated = not is_negated
        result = self._single()
        return result.negated() if is_negated else result

    def _single(self) -> Holds:
        if self._skip("("):
            result = self.either()
            self._skip(")")
            return result
        first = self._operand()
        if self._skip("("):
            path = joined(self._properties.folder, self._operand())
            self._skip(")")
            # What is missing may be a folder, or something that the build makes.
            return Holds.YES if first.lower() == "exists" and self._properties.exists(path) else Holds.MAYBE
        if self._skip("=="):
            return _equal(first, self._operand())
        if self._skip("!="):
            return _equal(first, self._operand()).negated()
        return _equal(first, "true")

    def _operand(self) -> str:
        return self.tokens.pop().strip("'") if self.tokens else UNKNOWN_TEXT

    def _skip(self, token: str) -> bool:
        is_next = bool(self.tokens) and self.tokens[-1].lower() == token
        if is_next:
            self.tokens.pop()
        return is_next


def _equal(left: str, right: str) -> Holds:
    if UNKNOWN_TEXT in left + right:
        return Holds.MAYBE
    pair = {left.lower(), right.lower()}
    return Holds.YES if len(pair) == 1 or pair.issubset(_TRUE) or pair.issubset(_FALSE) else Holds.NO
