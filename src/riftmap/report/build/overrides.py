"""Which methods override or implement each other."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.report.build.function_names import plain_signature

# By convention: `T`, `K2`, `TResult`.
_TYPE_VARIABLE = re.compile(r"\b(?:[A-Z]\d?|T[A-Z][a-z]\w*)\b")


@dataclass(frozen=True)
class OverrideFamily:
    """What a method overrides or implements, and what does so to it. Both are symbols, the nearest first."""

    above: list[int]
    below: list[int]


@dataclass(frozen=True)
class _Namesake:
    symbol: int
    entity: int
    signature: str
    inheritable: bool
    redefines: int | None


def family_of(model: CodeModel, symbol: int) -> OverrideFamily:
    """The model's `redefines` follows base classes. An interface's method is matched here, by name and signature."""
    own_name = model.symbols["name"][symbol].rpartition(".")[2]
    rows = model.symbols.with_row_index("symbol").filter(pl.col("name").str.ends_with(f".{own_name}"), kind="method")
    columns = ("symbol", "entity", "signature", "inheritable", "redefines")
    methods: dict[int, list[_Namesake]] = defaultdict(list)
    for row in rows.select(columns).iter_rows(named=True):
        methods[row["entity"]].append(_Namesake(**row))
    supertypes = _grouped(
        model.edges.filter(pl.col("kind").is_in(["extends", "implements"]))["source", "target"].rows()
    )
    interfaces = set((model.entities["kind"] == "interface").arg_true())
    pairs = model.satisfies.filter(pl.col("symbol").is_in(rows["symbol"].cast(pl.Int32).implode())).rows()
    for entity, own in methods.items():
        pairs += [(method.symbol, method.redefines) for method in own if method.redefines is not None]
        for supertype in _reached(entity, supertypes):
            promised = methods.get(supertype, []) if supertype in interfaces else []
            for wanted in promised:
                pairs += [(method.symbol, wanted.symbol) for method in _implementing(wanted, own)]
    reversed_pairs = [(above, below) for below, above in pairs]
    return OverrideFamily(_reached(symbol, _grouped(pairs)), _reached(symbol, _grouped(reversed_pairs)))


def _implementing(wanted: _Namesake, methods: Sequence[_Namesake]) -> list[_Namesake]:
    """Those with its signature, or else the only one that fits if type variables stand for any type."""
    if not wanted.inheritable:
        return []
    signature = plain_signature(wanted.signature)
    if same := [method for method in methods if plain_signature(method.signature) == signature]:
        return same
    pattern = "[^,]+".join(map(re.escape, _TYPE_VARIABLE.split(signature)))
    fitting = [method for method in methods if re.fullmatch(pattern, plain_signature(method.signature))]
    return fitting if len(fitting) == 1 else []


def _grouped(pairs: Sequence[tuple[int, ...]]) -> dict[int, list[int]]:
    grouped = defaultdict(list)
    for start, end in pairs:
        grouped[start].append(end)
    return grouped


def _reached(start: int, steps: Mapping[int, Sequence[int]]) -> list[int]:
    """Breadth first, without `start`."""
    order = [start]
    seen = {start}
    for node in order:
        fresh = [after for after in dict.fromkeys(steps.get(node, ())) if after not in seen]
        seen.update(fresh)
        order += fresh
    return order[1:]
