"""The facts of files by their content. A folder and all of its revisions share one store."""

from copy import copy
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
        self._inherited: dict[str, FileFacts] = {}
        # While it has none, nobody need wait for a file's id.
        self.has_facts = bool(self._settled or self._recent)

    def successor(self) -> "FactStore":
        """For the next snapshot. It holds what this one used, also without a cache, but passes on only its own."""
        store = copy(self)
        store._inherited = self._in_use
        store._in_use = {}
        store._recent = dict(self._recent)
        store._unsaved = []
        return store

    def get(self, key: str) -> FileFacts | None:
        if key not in self._in_use:
            if key in self._inherited:
                self._in_use[key] = self._inherited[key]
            elif packed := self._recent.get(key) or self._settled.get(key):
                self._in_use[key] = _decode_facts(packed)
        return self._in_use.get(key)

    def put(self, key: str, facts: FileFacts) -> None:
        self._in_use[key] = facts
        self._unsaved.append(key)

    def save(self) -> None:
        self.has_facts = True
        if not self._unsaved or not self._cache.enabled:
            return
        self._recent |= {key: msgspec.Raw(msgspec.msgpack.encode(self._in_use[key])) for key in self._unsaved}
        self._unsaved = []
        if len(self._recent) > RECENT_SHARE * len(self._settled):
            self._settle()
        self._cache.store(self._recent_slot, self._version, msgspec.msgpack.encode(self._recent))

    def _settle(self) -> None:
        """A pack is in the order of last use, the latest first."""
        known = self._settled | self._recent
        latest_first = dict.fromkeys(key for key in (*self._in_use, *self._recent, *self._settled) if key in known)
        self._settled = {
            key: known[key] for key in islice(latest_first, max(2 * len(self._in_use), len(self._settled)))
        }
        self._recent = {}
        self._cache.store(self._settled_slot, self._version, msgspec.msgpack.encode(self._settled))

    def _load(self, slot: str) -> dict[str, msgspec.Raw]:
        pack = self._cache.load(slot, self._version)
        return _decode_pack(pack) if pack else {}
