"""The facts of files by their content. A folder and all of its revisions share one store."""

from itertools import islice

import msgspec

from riftmap.source.facts.outline import FileFacts
from riftmap.support.cache import Cache

# New facts wait in a small pack, so that an edit does not rewrite the large one, until they are this share of it.
RECENT_SHARE = 0.1

_decode_pack = msgspec.msgpack.Decoder(dict[str, msgspec.Raw]).decode
_decode_facts = msgspec.msgpack.Decoder(FileFacts).decode


class FactStore:
    """Keeps the facts that were last asked for, and as many earlier ones."""

    def __init__(self, cache: Cache, home: str, version: str) -> None:
        self._cache = cache
        self._version = version
        self._settled_slot = f"facts {home}"
        self._recent_slot = f"recent facts {home}"
        self._settled = self._load(self._settled_slot)
        self._recent = self._load(self._recent_slot)
        self._in_use: dict[str, FileFacts] = {}
        self._unsaved: list[str] = []
        self._is_saved_once = False

    @property
    def has_facts(self) -> bool:
        """While it has none, nobody need wait for a file's id."""
        return bool(self._settled or self._recent or self._is_saved_once)

    def get(self, key: str) -> FileFacts | None:
        if key not in self._in_use and (packed := self._recent.get(key) or self._settled.get(key)):
            self._in_use[key] = _decode_facts(packed)
        return self._in_use.get(key)

    def put(self, key: str, facts: FileFacts) -> None:
        self._in_use[key] = facts
        self._unsaved.append(key)

    def save(self) -> None:
        self._is_saved_once = True
        if not self._unsaved or not self._cache.enabled:
            return
        self._recent |= {key: msgspec.Raw(msgspec.msgpack.encode(self._in_use[key])) for key in self._unsaved}
        self._unsaved = []
        if len(self._recent) > RECENT_SHARE * len(self._settled):
            self._settle()
        self._cache.store(self._recent_slot, self._version, msgspec.msgpack.encode(self._recent))

    def _settle(self) -> None:
        """A pack is in the order of last use, the latest first."""
        known = self._recent | self._settled | self._recent
        latest_first = dict.fromkeys([*self._in_use, *known])
        self._settled = {
            key: known[key] for key in islice(latest_first, max(2 * len(self._in_use), len(self._settled)))
        }
        self._recent = {}
        self._cache.store(self._settled_slot, self._version, msgspec.msgpack.encode(self._settled))

    def _load(self, slot: str) -> dict[str, msgspec.Raw]:
        pack = self._cache.load(slot, self._version)
        return _decode_pack(pack) if pack else {}
