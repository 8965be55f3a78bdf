"""Which function or constant a name means on a type, as the compiler picks it."""

from collections.abc import Sequence

from msgspec import Struct

from riftmap.source.facts.outline import STATIC, Outline
from riftmap.source.languages.rust.linking.order import BuildOrder
from riftmap.source.languages.rust.linking.traits import Impl, TraitWorld, fits
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.classes import VARIABLE, Bindings, Class, Feature, Type
from riftmap.source.linking.nominal.generics import Arguments


class Offer(Struct, gc=False):
    """A member that a type has through an `impl`, or through a `trait` among its bounds."""

    feature: Feature
    impl: Impl | None
    trait: Type | None


class PickedMember(Struct, gc=False):
    """`receiver` is the type that has the member, after any dereferences. A free function has none."""

    offer: Offer
    receiver: Type | None


_NO_OFFERS: dict[str, list[Offer]] = {}


class RustWorld(TraitWorld):
    """A method with the parameter `given` takes the arguments of a call, without `self`."""

    def __init__(self, job: Job, library: Outline) -> None:
        super().__init__(job, library)
        self.build_order = BuildOrder(self.tree)
        self._offers: dict[Class, dict[str, list[Offer]]] = {}
        self._blanket_offers = self._by_name(self.blankets)
        self._of_any_type = self.in_library("AnyType")

    def method(self, receiver: Type, name: str, scope: Class, given: Arguments) -> PickedMember | None:
        """What `receiver.name()` calls."""
        offers = self._offers.get(receiver.cls, _NO_OFFERS).get(name)
        if offers and offers[0].trait is None and len(offers) == 1 and not offers[0].feature.member.flags & STATIC:
            return PickedMember(offers[0], receiver)  # the usual case, which `offer` would come to more slowly
        for known in self.dereferenced(receiver):
            offer = self.offer(known, name, scope, given, needs_self=True)
            if offer and not (known is receiver and self._is_for_the_pinned(offer, known)):
                return PickedMember(offer, known)
        return self.of_any_type(receiver, name)

    def _is_for_the_pinned(self, offer: Offer, receiver: Type) -> bool:
        """Called on a `Pin`, such a method is that of what it holds, even if `Pin` has the trait too."""
        return bool(offer.feature.member.flags & facts.PINNED_SELF) and receiver.cls is self.in_library("Pin")

    def of_any_type(self, known: Type, name: str) -> PickedMember | None:
        """What the standard library gives to nearly every type."""
        features = self._of_any_type.features().get(name)
        return PickedMember(Offer(features[0], None, self._of_any_type.plain), known) if features else None

    def offer(
        self,
        known: Type,
        name: str,
        scope: Class,
        given: Arguments,
        needs_self: bool = False,
        trait: Class | None = None,
    ) -> Offer | None:
        """The type's own member goes before a trait's. `trait` is the one that the code names, if any."""
        cls = known.cls
        offers = self._bound_offers(known, name) if cls.kind == VARIABLE else self.offers_of(cls).get(name, ())
        if len(offers) == 1 and trait is None and offers[0].trait is None:
            return None if needs_self and offers[0].feature.member.flags & STATIC else offers[0]
        if name in self._blanket_offers:
            offers = [*offers, *(each for each in self._blanket_offers[name] if self._is_covered(each, known, scope))]
        if not offers:
            return None
        fitting = [
            each
            for each in offers
            if not (needs_self and each.feature.member.flags & STATIC)
            and (trait is None or (each.trait and each.trait.cls is trait))
            and (each.impl is None or cls.kind == VARIABLE or fits(each.impl.own_type, known))
            and (cls.id >= 0 or trait or self._holds_for_outside_type(each, scope, given))
            and self._is_built_before(each, scope)
        ]
        if len(fitting) > 1:
            return self._best(fitting, scope, given)
        return fitting[0] if fitting and not _converts_another(fitting[0], given) else None

    def offers_of(self, cls: Class) -> dict[str, list[Offer]]:
        """All that its `impl` blocks have or inherit, by name."""
        if cls not in self._offers:
            self._offers[cls] = self._by_name(self.impls_of(cls))
        return self._offers[cls]

    def _by_name(self, impls: Sequence[Impl]) -> dict[str, list[Offer]]:
        offers: dict[str, list[Offer]] = {}
        for impl in sorted(impls, key=_precedence):
            own = impl.cls.features() if impl.cls.kind == facts.IMPL else {}
            inherited = impl.trait.cls.features() if impl.trait else {}
            for name, features in (inherited | own).items():
                offers.setdefault(name, []).append(Offer(_likeliest(features), impl, impl.trait))
        return offers

    def _bound_offers(self, known: Type, name: str) -> Sequence[Offer]:
        traits = self.bounds_of(known)
        if known.cls is self.bounded and traits and (own := self.offers_of(traits[0].cls).get(name)):
            return own  # from `impl dyn Trait`
        return [
            Offer(_likeliest(each.cls.features()[name]), None, each) for each in traits if name in each.cls.features()
        ][:1]

    def _is_built_before(self, offer: Offer, scope: Class) -> bool:
        """A crate that uses this one can add an `impl` to its types, which it never sees."""
        if offer.impl is None or offer.impl.cls.file == scope.file or offer.impl.cls.id < 0:
            return True
        around = self.tree.module_around
        return self.build_order.sees(around(scope).crate, around(offer.impl.cls).crate)

    def _is_covered(self, offer: Offer, known: Type, scope: Class) -> bool:
        return bool(
            offer.impl and offer.trait and self._is_in_scope(offer.trait.cls, scope) and self.covers(offer.impl, known)
        )

    def _is_in_scope(self, trait: Class, scope: Class) -> bool:
        around: Class | None = scope
        while around:
            own = self.impls[around].trait if around in self.impls else None
            if around is trait or (own and own.cls is trait):
                return True
            around = around.outer
        return self.sees_trait(trait, scope)

    def _holds_for_outside_type(self, offer: Offer, scope: Class, given: Arguments) -> bool:
        """Not all of its methods are known, so an `impl` of the project must show that it is the one meant."""
        if offer.impl is None or offer.trait is None or offer.impl.cls.id < 0:
            return True
        if offer.trait.cls.id >= 0:
            return self._is_in_scope(offer.trait.cls, scope)
        return bool(given and given[0] and _takes(offer, given))

    def _best(self, offers: list[Offer], scope: Class, given: Arguments) -> Offer | None:
        """None if only the types of the arguments could tell, as among several `From`, and those are not known."""
        if offers[0].trait is None:
            return offers[0]
        offers = [each for each in offers if each.trait and self._is_in_scope(each.trait.cls, scope)] or offers
        first = offers[0]
        rivals = [each for each in offers if each.trait and first.trait and each.trait.cls is first.trait.cls]
        if len(rivals) < 2 or not (first.trait and first.trait.arguments and given):
            return first
        return next((each for each in rivals if _takes(each, given)), None) if given[0] else None

    def bindings_of_call(self, choice: PickedMember, given: Arguments, explicit: Arguments = ()) -> Bindings:
        """What each type parameter stands for in one use of a member."""
        offer = choice.offer
        feature = offer.feature.resolved()
        bindings = self.bindings_of_impl(offer.impl, choice.receiver) if offer.impl else {}
        if offer.trait and feature.part.kind == facts.TRAIT:
            trait = self.instantiate(offer.trait, bindings) if offer.trait.arguments and bindings else offer.trait
            bindings = self.bindings_of_trait(trait or offer.trait, choice.receiver)
        elif offer.impl is None and feature.part.variables:  # a variant
            bindings = dict.fromkeys(feature.part.variables.values())
            self.unify(feature.part.own_type, choice.receiver, bindings)
        if feature.variables:
            bindings.update(dict.fromkeys(feature.variables.values()))
            bindings.update(zip(feature.variables.values(), explicit, strict=False))
        if given and not all(bindings.values()):
            for declared, argument in zip(feature.parameters, given, strict=False):
                self.unify(declared, argument, bindings)
        return bindings


def _precedence(impl: Impl) -> tuple[bool, bool]:
    """The type's own block goes first, and one for a reference to it last."""
    declaration = impl.cls.declaration
    return bool(declaration.interfaces), "".join(declaration.bases).startswith("&")


def _likeliest(features: list[Feature]) -> Feature:
    return features[0] if len(features) == 1 else min(features, key=lambda each: each.member.flags & facts.UNLIKELY)


def _converts_another(offer: Offer, given: Arguments) -> bool:
    """The only `From` that is written need not be the only one, since macros add more."""
    is_conversion = offer.trait is not None and offer.feature.member.name in ("from", "try_from")
    return is_conversion and bool(given and given[0] and given[0].cls.id >= 0) and not _takes(offer, given)


def _takes(offer: Offer, given: Arguments) -> bool:
    return all(map(fits, offer.feature.resolved().parameters, given))
