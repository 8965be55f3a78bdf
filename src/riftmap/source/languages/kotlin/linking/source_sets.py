"""Which source sets of a multiplatform project see which, by their names and Kotlin's default hierarchy."""

import re
from functools import lru_cache
from typing import NamedTuple

COMMON = "common"
UNRELATED = 100
_SHARED = 50  # a set for several platforms, such as `jvmAndPosix` or `nonJs`
_OTHER = 60  # one whose name tells no platform, such as `zlib`
_FURTHEST = 70

# The families that each platform belongs to, the nearest first. The empty name is a plain JVM or Android module's.
_NATIVE = ("native", "posix", "concurrent")
_UNIX = ("unix", "nix", *_NATIVE)
_APPLE = ("apple", "darwin", *_UNIX)
_FAMILIES = {
    "": ("jvm", "android", "concurrent"),
    "jvm": ("", "concurrent"),
    "desktop": ("jvm", "concurrent"),
    "android": ("", "jvm", "concurrent"),
    "js": ("web",),
    "wasmjs": ("wasm", "web"),
    "wasmwasi": ("wasm",),
    **dict.fromkeys(("web", "wasm", "concurrent"), ()),
    **dict.fromkeys(("ios", "macos", "tvos", "watchos", "apple", "darwin"), _APPLE),
    **dict.fromkeys(("linux", "androidnative", "unix", "nix"), _UNIX),
    **dict.fromkeys(("mingw", "windows", "native", "posix"), _NATIVE),
}
_KNOWN = "|".join(sorted(filter(None, _FAMILIES), key=len, reverse=True))
_PLATFORM = re.compile(rf"(non)?({_KNOWN})")
_OF_PLATFORMS = re.compile(rf"(?:non|and|common|shared|{_KNOWN})+")
_GRADLE_LAYOUT = re.compile(r"(?:.*/)?src/(\w+)/(?:kotlin|java)/")
_FLAT_LAYOUT = re.compile(r"(?:.*?/)??(\w+)/(src|test)/")  # `jvm/src`, as JetBrains' own libraries have it
_PURPOSE = re.compile(r"(?:unit|instrumented|host|device)?(?:main|test.*)$")
_ARCHITECTURE = re.compile(r"(?:simulator|device)?(?:x64|x86|(?:arm)?(?:32|64))$")


class SourceSet(NamedTuple):
    """`platform` is in lower case."""

    platform: str
    is_test: bool


def source_set_of(path: str) -> SourceSet:
    """By the folders of a file."""
    if match := _GRADLE_LAYOUT.match(path):
        name = match[1].lower()
        return SourceSet(_PURPOSE.sub("", name), "test" in name)
    if match := _FLAT_LAYOUT.match(path):
        name = match[1].lower()
        return SourceSet(name if _OF_PLATFORMS.fullmatch(_ARCHITECTURE.sub("", name)) else "", match[2] == "test")
    return SourceSet("", is_test=False)


@lru_cache(maxsize=4096)
def distance(user: SourceSet, provider: SourceSet) -> int:
    """How far `provider` lies up the hierarchy, or `UNRELATED`."""
    if provider.is_test and not user.is_test:
        return UNRELATED
    family = _ARCHITECTURE.sub("", user.platform)
    seen = [user.platform, family, *_FAMILIES.get(family, ())]
    if provider.platform in seen:
        return seen.index(provider.platform)
    if provider.platform == COMMON:
        return _FURTHEST
    if user.platform == COMMON:
        return UNRELATED
    name = _ARCHITECTURE.sub("", provider.platform)
    if name and not _OF_PLATFORMS.fullmatch(name):
        return _OTHER
    return _SHARED if family in _FAMILIES and name not in _FAMILIES and _is_shared_with(name, seen) else UNRELATED


def _is_shared_with(name: str, families: list[str]) -> bool:
    """`nonDarwinPosix` is for all of Posix but Darwin."""
    words = _PLATFORM.findall(name)
    excluded = [platform for negation, platform in words if negation]
    included = [platform for negation, platform in words if not negation]
    return set(families).isdisjoint(excluded) and (not included or not set(families).isdisjoint(included))
