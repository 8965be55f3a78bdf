"""Files such as `haptics.ios.js`, of which each platform's build takes its own."""

import re

from riftmap.source.languages.typescript.project.packages import Packages

# The suffixes that each platform tries, in order. `ANY_PLATFORM` takes the plain file, or else whichever there is.
ANY_PLATFORM = ""
SUFFIXES = {
    ANY_PLATFORM: ("", ".native", ".ios", ".android", ".web"),
    "native": (".native", "", ".ios", ".android"),
    "ios": (".ios", ".native", ""),
    "android": (".android", ".native", ""),
    "web": (".web", ""),
}

_VARIANT = re.compile(r"(.*[^/])\.(ios|android|native|web)\.[jt]sx?")
_LIBRARIES = frozenset({"react-native", "react-native-web", "expo"})


class PlatformFiles:
    """`platforms` are those with a file of their own, and `varying` the files that not all platforms share."""

    def __init__(self, places: list[str], packages: Packages) -> None:
        variants = {file: match for file, place in enumerate(places) if (match := _VARIANT.fullmatch(place))}
        self.platform_of = {file: match[2] for file, match in variants.items()}
        self.platforms = sorted(set(self.platform_of.values()))
        stems = {match[1] for match in variants.values()}
        plain = (file for file, place in enumerate(places) if place.rpartition(".")[0].removesuffix(".d") in stems)
        self.varying = {*variants, *plain}
        is_native = any(not _LIBRARIES.isdisjoint(each.dependencies) for each in packages.by_folder.values())
        if self.platforms == ["web"] and not is_native:  # then `.web` is a word like any other
            self.platforms = []
            self.platform_of = {}

    def building(self, file: int, platform: str) -> str:
        """The platform for which a file is resolved while `platform` is built. A variant is only ever in its own."""
        own = self.platform_of.get(file, platform)
        return platform if own == "native" and platform in ("ios", "android") else own
