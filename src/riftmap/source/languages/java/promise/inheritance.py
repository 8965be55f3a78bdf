"""ic and cbm: the links between a class's methods and those of its superclasses."""

from riftmap.source.facts.outline import ABSTRACT
from riftmap.source.languages.java.promise.compiled import STATIC_INITIALISER, Compiled, CompiledMethod
from riftmap.source.linking.nominal.classes import Class


def _methods(cls: Class, everything: dict[Class, Compiled]) -> list[CompiledMethod]:
    """The JDK table has no bodies. Those assumed: toString calls hashCode, and a class calls its abstract methods."""
    if cls in everything:
        return everything[cls].methods
    features = [feature.resolved() for feature in cls.methods()]
    methods = [CompiledMethod(feature.member.name, feature.erased, feature.member.flags) for feature in features]
    hooks = [
        method for method in methods if method.flags & ABSTRACT or (cls is cls.world.root and method.name == "hashCode")
    ]
    if caller := next((method for method in methods if method not in hooks), None):
        caller.calls = {(cls, hook.name, hook.parameters) for hook in hooks}
    return methods


def inheritance_columns(compiled: Compiled, everything: dict[Class, Compiled]) -> dict[str, float]:
    chain = {base: _methods(base, everything) for base in compiled.cls.base_chain()}
    own = [method for method in compiled.methods if method.name not in ("", STATIC_INITIALISER)]
    declared = {(method.name, method.parameters) for method in own}
    writers = {
        field.name: method.name
        for method in compiled.methods
        for field in method.writes
        if field.name not in compiled.fields
    }
    links: set[tuple[object, ...]] = set()
    for base, methods in chain.items():
        for method in methods:
            links.update((base, method.name, writers[field.name]) for field in method.reads if field.name in writers)
            links.update(
                (base, method.name, name)
                for owner, name, parameters in method.calls
                if owner in chain and (name, parameters) in declared
            )
    names = {method.name for methods in chain.values() for method in methods}
    nearest = {(method.name, method.parameters): base for base in reversed(chain) for method in chain[base]}
    for method in own:
        for owner, name, parameters in method.calls if method.name in names else ():
            if name and parameters and (name, parameters) in nearest and (name, parameters) not in declared:
                links.add((nearest[name, parameters], method.name, method.parameters, owner, name, parameters))  # type: ignore[index]
    return {"ic": len({base for base, *_ in links}), "cbm": len(links)}
