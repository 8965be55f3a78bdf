"""Build constraints, and whether two files can be in one build. A constraint is text, as after `//go:build`."""

import re
from functools import lru_cache
from itertools import compress, product
from typing import Final

NEVER_BUILT: Final = "ignore"  # by convention, a tag that no build sets
MAX_FREE_TAGS: Final = 8  # with more of them, two files are taken to fit
MAX_CONSTRAINT: Final = 2000

_UNIX = "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split()
_SYSTEMS = [*_UNIX, *"js nacl plan9 wasip1 windows zos".split()]
_ARCHITECTURES = """386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le
ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm""".split()
_ALSO_SET = {"android": "linux", "illumos": "solaris", "ios": "darwin"}

_HEAD = re.compile(rb"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+")
_GO_BUILD = re.compile(rb"^//go:build[ \t](.*)", re.MULTILINE)
_PLUS_BUILD = re.compile(rb"^//[ \t]*\+build[ \t](.*)", re.MULTILINE)
_TOKEN = re.compile(r"[\w.]+|&&|\|\||[!()]")
_TAG = re.compile(r"[\w.]+")
_RELEASE = re.compile(r"go1\.(\d{1,4})")


def _ports_by_tag() -> dict[str, int]:
    """A port is a system with an architecture. A set of them is the bits of a number."""
    ports = dict.fromkeys([*_SYSTEMS, *_ARCHITECTURES, "unix"], 0)
    for number, (system, architecture) in enumerate(product(_SYSTEMS, _ARCHITECTURES)):
        for tag in (system, architecture, _ALSO_SET.get(system, system), "unix" if system in _UNIX else system):
            ports[tag] |= 1 << number
    return ports


_PORTS = _ports_by_tag()
_ALL_PORTS = (1 << len(_SYSTEMS) * len(_ARCHITECTURES)) - 1


def constraint_of(name: str, source: bytes, uses_cgo: bool) -> str:
    """All that a file's name, its opening comments and its use of cgo ask of a build. Empty if that is nothing."""
    head = match[0] if (match := _HEAD.match(source)) else b""
    if go_build := _GO_BUILD.search(head):
        terms = [go_build[1].decode()]
    else:
        terms = [" || ".join(line.decode().split()).replace(",", " && ") for line in _PLUS_BUILD.findall(head)]
    terms += _tags_in_name(name)
    terms += ["cgo"] * uses_cgo + [NEVER_BUILT] * name.startswith(("_", "."))
    constraint = " && ".join(f"({term.strip()})" for term in terms)
    return constraint if len(constraint) < MAX_CONSTRAINT else ""


def _tags_in_name(name: str) -> list[str]:
    """As in `x_linux.go`, `x_arm64.go` and `x_linux_arm64_test.go`."""
    words = name.partition(".")[0].removesuffix("_test").split("_")[1:]
    if len(words) > 1 and words[-2] in _SYSTEMS and words[-1] in _ARCHITECTURES:
        return words[-2:]
    return [word for word in words[-1:] if word in _SYSTEMS or word in _ARCHITECTURES]


@lru_cache(maxsize=100_000)
def can_build_with(user: str, used: str) -> bool:
    """Whether some build has both files. One that is never built serves only its like."""
    user_tags = set(_TAG.findall(user))
    free = sorted(user_tags.union(set(_TAG.findall(used)) - {NEVER_BUILT}) - _PORTS.keys())
    if len(free) > MAX_FREE_TAGS:
        return True
    for choice in product((True, False), repeat=len(free)):
        chosen = frozenset(compress(free, choice))
        if _releases_agree(free, chosen) and _ports_of(user, chosen) & _ports_of(used, chosen):
            return True
    return False


@lru_cache(maxsize=10_000)
def is_in_usual_build(constraint: str) -> bool:
    """Whether the newest Go builds the file for Linux on amd64, with no tags given."""
    chosen = frozenset({"gc", "cgo", *filter(_RELEASE.fullmatch, _TAG.findall(constraint))})
    return bool(_ports_of(constraint, chosen) & _PORTS["linux"] & ~_PORTS["android"] & _PORTS["amd64"])


def _releases_agree(tags: list[str], chosen: frozenset[str]) -> bool:
    """A release sets the tags of all earlier ones too."""
    releases = sorted((int(release[1]), tag not in chosen) for tag in tags if (release := _RELEASE.fullmatch(tag)))
    is_unset = [unset for _, unset in releases]
    return is_unset == sorted(is_unset)


@lru_cache(maxsize=10_000)
def _ports_of(constraint: str, chosen: frozenset[str]) -> int:
    """Those for which it holds if the `chosen` tags are set. What is malformed holds as far as it can be read."""
    return _either(["", *reversed(_TOKEN.findall(constraint))], chosen)


def _either(tokens: list[str], chosen: frozenset[str]) -> int:
    """Consumes an expression from the end of `tokens`, which are in reverse order after an empty one."""
    ports = 0
    all_of = _term(tokens, chosen)
    while tokens[-1] in ("&&", "||"):
        if tokens.pop() == "||":
            ports |= all_of
            all_of = _ALL_PORTS
        all_of &= _term(tokens, chosen)
    return ports | all_of


def _term(tokens: list[str], chosen: frozenset[str]) -> int:
    if tokens[-1] in ("", ")"):
        return _ALL_PORTS
    token = tokens.pop()
    if token == "!":
        return _ALL_PORTS & ~_term(tokens, chosen)
    if token != "(":
        return _ALL_PORTS if token in chosen else _PORTS.get(token, 0)
    ports = _either(tokens, chosen)
    if tokens[-1] == ")":
        tokens.pop()
    return ports
