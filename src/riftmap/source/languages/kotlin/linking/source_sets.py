"""Which source sets of a multiplatform project see which, by their names and Kotlin's default hierarchy."""

import re
from functools import lru_cache
from typing import NamedTuple

COMMON = "common"
UNRELATED = 100

# The sets that each builds on, the nearest first. The empty name is that of a plain JVM or Android module.
_NOT_JVM = ("nonjvm",)
_NATIVE = ("native", "posix", "concurrent", "nonjs", *_NOT_JVM)
_UNIX = ("unix", "nix", *_NATIVE)
_APPLE = ("apple", "darwin", *_UNIX)
_JVM = ("jvmcommon", "commonjvm", "jvmandandroid", "concurrent", "nonjs")
_BUILDS_ON = {
    "": ("jvm", "android", *_JVM),
    "jvm": ("", *_JVM),
    "desktop": ("jvm", *_JVM),
    "android": ("", "jvm", *_JVM),
    **dict.fromkeys(("js", "wasmjs"), ("web", *_NOT_JVM)),
    **dict.fromkeys(("web", "wasm", "wasmwasi"), _NOT_JVM),
    **dict.fromkeys(("ios", "macos", "tvos", "watchos", "apple", "darwin"), _APPLE),
    **dict.fromkeys(("linux", "androidnative", "unix", "nix"), _UNIX),
    **dict.fromkeys(("mingw", "windows", "native", "posix"), _NATIVE),
}
_GRADLE_LAYOUT = re.compile(r"(?:.*/)?src/(\w+)/(?:kotlin|java)/")
_FLAT_LAYOUT = re.compile(r"(?:.*?/)??(\w+)/(src|test)/")  # `jvm/src`, as JetBrains' own libraries have it
_PURPOSE = re.compile(r"(?:unit|instrumented|host|device)?(?:main|test.*)$")
_ARCHITECTURE = re.compile(r"(?:simulator|device)?(?:x64|x86|arm32|arm64)$")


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
        is_platform = name == COMMON or name in _NOT_JVM or _ARCHITECTURE.sub("", name) in _BUILDS_ON
        return SourceSet(name if is_platform else "", match[2] == "test")
    return SourceSet("", is_test=False)


@lru_cache(maxsize=4096)
def distance(user: SourceSet, provider: SourceSet) -> int:
    """How far `provider` lies up the hierarchy, or `UNRELATED`."""
    if provider.is_test and not user.is_test:
        return UNRELATED
    family = _ARCHITECTURE.sub("", user.platform)
    seen = [user.platform, family, *_BUILDS_ON.get(family, ()), COMMON]
    return seen.index(provider.platform) if provider.platform in seen else UNRELATED
