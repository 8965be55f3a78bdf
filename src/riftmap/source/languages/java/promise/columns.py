"""The columns that one compiled class settles. `totals` adds those that need all classes."""

from riftmap.source.facts.outline import METHOD, PRIVATE, PROTECTED, PUBLIC, STATIC
from riftmap.source.languages.java.promise.compiled import STATIC_INITIALISER, Compiled
from riftmap.source.linking.nominal.classes import PRIMITIVE, Class
from riftmap.support.pairs import lcom

_PLATFORM = ("java.", "javax.", "org.omg.", "org.w3c.dom.", "org.xml.sax.")


def coupled_classes(compiled: Compiled) -> list[Class]:
    return [
        cls
        for cls in compiled.uses
        if cls
        and cls is not compiled.cls
        and cls.kind != PRIMITIVE
        and not cls.name.startswith(_PLATFORM)
        and cls.name[-1] != "]"
    ]


def _own_fields(compiled: Compiled) -> list[set[str]]:
    cls = compiled.cls
    return [{field.name for field in method.reads | method.writes if field.owner is cls} for method in compiled.methods]


def _plain_methods(compiled: Compiled) -> int:
    return sum(method.name not in ("", STATIC_INITIALISER) for method in compiled.methods)


def _methods_of_ancestor(cls: Class, everything: dict[Class, Compiled]) -> int:
    if cls in everything:
        return _plain_methods(everything[cls])
    unlisted = cls.declaration.complexity if cls.id < 0 else 0  # see scripts/make_jdk_table.py
    return unlisted + sum(member.role == METHOD for member in cls.declaration.members)


def basic_columns(compiled: Compiled, coupled: int, everything: dict[Class, Compiled]) -> dict[str, float]:
    """`everything` may be empty; then ancestors count without their accessors."""
    cls = compiled.cls
    methods = compiled.methods
    fields = compiled.fields.values()
    chain = cls.base_chain()
    inherited = sum(_methods_of_ancestor(base, everything) for base in chain if base is not cls.world.root)
    responses = {(cls, method.name, method.parameters) for method in methods}
    kinds = [
        {*method.parameters} | ({"this"} if not method.flags & STATIC else set())
        for method in methods
        if method.name != STATIC_INITIALISER
    ]
    return {
        "entity": cls.id,
        "wmc": len(methods),
        "dit": max(len(chain), 1),
        "rfc": len(responses.union(*(method.calls for method in methods))),
        "lcom": lcom(len(methods), _own_fields(compiled)),
        "ce": coupled,
        "npm": sum(method.flags & PUBLIC for method in methods),
        "dam": _share(sum(bool(field.flags & (PRIVATE | PROTECTED)) for field in fields), len(fields)),
        "moa": sum(field.held is not None and field.held.id >= 0 for field in fields),
        "mfa": _share(inherited, inherited + _plain_methods(compiled)),
        "cam": _share(sum(map(len, kinds)), len(kinds) * len(set().union(*kinds))),
    }


def bytecode_columns(compiled: Compiled) -> dict[str, float]:
    methods = compiled.methods
    instructions = sum(method.instructions for method in methods)
    # As in the published tables: constructors score 0, and a method with a `throws` clause 1.
    complexities = [
        1 if method.throws else 1 + method.jumps for method in methods if method.name not in ("", STATIC_INITIALISER)
    ]
    return {
        "lcom3": _lcom3(compiled),
        "bytecode_loc": len(compiled.fields) + len(methods) + instructions,
        "amc": _share(instructions, len(methods)),
        "max_cc": max(complexities, default=0),
        "avg_cc": round(_share(sum(complexities), len(methods)), 4),
    }


def _lcom3(compiled: Compiled) -> float:
    methods = compiled.methods
    declared = compiled.fields.keys()
    if len(methods) < 2 or not declared:
        return 2.0
    used = [fields & declared for fields in _own_fields(compiled)]
    position = {(compiled.cls, method.name, method.parameters): index for index, method in enumerate(methods)}
    for index, method in enumerate(methods):  # in order: a callee handled earlier passes on what it gained
        used[index] = used[index].union(*(used[position[callee]] for callee in method.calls if callee in position))
    return round((len(methods) - sum(map(len, used)) / len(declared)) / (len(methods) - 1), 9)


def _share(part: float, whole: float) -> float:
    return round(part / whole, 9) if whole else 0.0
