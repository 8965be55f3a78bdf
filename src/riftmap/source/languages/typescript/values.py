"""What the values of TypeScript and JavaScript have and give."""

from riftmap.source.linking.chains.things import Outside
from riftmap.source.linking.chains.world import ChainWorld

_OF_EVERY_OBJECT = frozenset(
    "constructor prototype toString valueOf hasOwnProperty name length call apply bind then catch finally".split()
)


class ScriptValues(ChainWorld):
    """The part of the world that knows nothing of modules."""

    def is_built_in(self, member: str) -> bool:
        return member in _OF_EVERY_OBJECT

    def outside_depth(self, base: Outside) -> int:
        return int(base.name != "Object")
