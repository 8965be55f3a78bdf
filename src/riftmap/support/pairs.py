"""Counting pairs of sets that overlap, without looking at each pair."""

from collections.abc import Collection, Hashable, Sequence


def lcom(methods: int, field_sets: Sequence[Collection[Hashable]]) -> int:
    """Method pairs that share no field minus pairs that share one, at least 0.

    Methods that use no field may be left out of `field_sets`.
    """
    users: dict[Hashable, int] = {}
    sharing = 0
    for position, fields in enumerate(field_sets):
        earlier = 0
        bit = 1 << position
        for field in fields:
            known = users.get(field, 0)
            earlier |= known
            users[field] = known | bit
        sharing += earlier.bit_count()
    return max(0, methods * (methods - 1) // 2 - 2 * sharing)
