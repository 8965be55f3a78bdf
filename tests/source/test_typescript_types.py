"""Members are followed through TypeScript's object types, unions, generics and callbacks."""

from random import Random

import pytest
from source.test_incremental import assert_same
from source.test_web_edits import broken, snapshot

from riftmap.source.languages.typescript.checker.scopes import MAX_LEAVES
from riftmap.source.pipeline import jobs

PARTS = """
export class Tax { rate() {} }
export class Fee { rate() {} waive() {} }
export class Box<T> { constructor(public item: T) {} open(): T { return this.item } }
export type Order = { tax: Tax; fee?: Fee; lines: { tax: Tax }[] }
export type Charge = { kind: "tax"; of: Tax } | { kind: "fee"; of: Fee }
export function isFee(value: unknown): value is Fee { return true }
export function first<T>(items: readonly T[]): T { return items[0] }
export function made() { return { tax: new Tax() } }
"""
IMPORTS = """
import { Tax, Fee, Box, Order, Charge, isFee, first, made } from "./parts"
import { createContext, useContext, useRef, useState } from "react"
"""


def callees(linked):
    """The methods of `Tax` and `Fee` that are called."""
    targets = linked.analysis.deps("function")["target"]
    return {target.removeprefix("parts.") for target in targets if target.startswith(("parts.Tax.", "parts.Fee."))}


@pytest.fixture
def using(link):
    return lambda code: link({"parts.ts": PARTS, "main.tsx": IMPORTS + code})


@pytest.mark.parametrize(
    "code",
    [
        "(order: Order) => order.lines[0].tax.rate()",
        "({ lines: [{ tax }] }: Order) => tax.rate()",
        "(tax: Tax | null | undefined) => tax?.rate()",
        "(both: { a: 1 } & Order) => both.tax.rate()",
        "(tax: Order['lines'][number]['tax']) => tax.rate()",
        "(order: Readonly<Omit<Order, 'fee'>>) => order.tax.rate()",
        "(all: { [K in keyof Order]: Order[K][] }) => all.tax[0].rate()",
        "(pair: [Fee, Tax]) => pair[1].rate()",
        "async (later: Promise<Order>) => (await later).tax.rate()",
        "(later: Promise<Order>) => later.then((order) => order.tax).then((tax) => tax.rate())",
        "async (a: Promise<Fee>, b: Promise<Tax>) => { const [, tax] = await Promise.all([a, b]); tax.rate() }",
        "(orders: Order[]) => orders.filter(Boolean).map((order) => order.tax).forEach((tax) => tax.rate())",
        "(orders: Array<Order>) => orders.flatMap((order) => order.lines)[0].tax.rate()",
        "(taxes: Map<Fee, Tax>) => { for (const [, tax] of taxes) tax.rate() }",
        "(taxes: Set<Tax>) => [...taxes][0].rate()",
        "(taxes: Record<string, Tax>) => Object.values(taxes)[0].rate()",
        "(taxes: { [name: string]: Tax }) => taxes.vat.rate()",
        "(box: Box<Box<Tax>>) => box.open().item.rate()",
        "new Box(new Tax()).open().rate()",
        "class Crate extends Box<Tax> { f() { this.open().rate() } }",
        "(orders: Order[]) => first(orders).tax.rate()",
        "function f<T extends Order>(order: T) { order.tax.rate() }",
        "({ ...made(), more: 1 }).tax.rate()",
        "(result: ReturnType<typeof made>) => result.tax.rate()",
        "(tax: InstanceType<typeof Tax>) => tax.rate()",
        "(tax: Parameters<(a: Fee, b: Tax) => void>[1]) => tax.rate()",
        "const visit: (order: Order) => void = (order) => order.tax.rate()",
        "function f() { const own: Order & { g(): void } = { g() { own.tax.rate() } } }",
        "(charge: Charge) => { if (charge.kind === 'tax') charge.of.rate() }",
        "(charge: Charge) => { switch (charge.kind) { case 'fee': break; case 'tax': charge.of.rate() } }",
        "(either: Tax | Fee) => { if (!(either instanceof Tax)) return; either.rate() }",
        "const View = (props: { pick(tax: Tax): void }) => null; <View pick={(tax) => tax.rate()} />",
        "() => { const [tax] = useState<Tax>(); tax.rate(); useRef(tax).current.rate() }",
        "const Shared = createContext<Order>(null!); () => useContext(Shared).tax.rate()",
    ],
)
def test_a_call_is_followed(using, code):
    linked = using(code)
    assert callees(linked) == {"Tax.rate"}
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("(either: Tax | Fee) => either.rate()", set()),
        ("(charge: Charge) => charge.of.rate()", set()),
        ("(either: Tax | Fee) => either.waive()", {"Fee.waive"}),
        ("(either: Tax | Fee) => isFee(either) && either.rate()", {"Fee.rate"}),
        ("(all: (Tax | Fee)[]) => all.filter(isFee)[0].rate()", {"Fee.rate"}),
        ("(a: Tax | Fee, b: Tax | Fee) => { if (a instanceof Tax) { a = b; a.rate() } }", set()),
        ("(a: Tax | Fee) => { if (a instanceof Tax) {} a.rate() }", set()),
    ],
)
def test_a_call_on_a_union_needs_one_certain_target(using, code, expected):
    assert callees(using(code)) == expected


def test_a_member_of_an_object_type_is_a_use_of_the_module_that_declares_it(link):
    linked = link(
        {
            "shapes.ts": "export type Point = { x: number }",
            "make.ts": "import type { Point } from './shapes'\nexport const origin = (): Point => ({ x: 0 })",
            "main.ts": "import { origin } from './make'\norigin().x",
        }
    )
    assert linked.kinds("main") == {("make", "call"), ("shapes", "access")}


@pytest.mark.parametrize(
    "code",
    ["(a: Order) => a.nothing", "(a: any) => a.nothing", "(a: Tax[]) => a.nothing", "'a'.nothing", "made.nothing"],
)
def test_a_member_that_nothing_declares_is_unresolved(using, code):
    assert using(code).unresolved == {"?.nothing"}


def test_a_function_has_the_members_that_its_module_assigns(link):
    menu = "import { Item } from './item'\nexport const Menu = () => 1\nMenu.Item = Item\nMenu.open = () => 2"
    main = "import { Menu } from './menu'\nfunction page() { Menu.open(); return <Menu.Item /> }"
    linked = link({"item.tsx": "export function Item() {}", "menu.tsx": menu, "main.tsx": main})
    calls = linked.analysis.deps("function").filter(source="main.page", kind="call")
    assert set(calls["target"]) == {"item.Item", "menu.Menu.open"}


def test_a_global_interface_does_not_replace_a_built_in(link):
    more = "interface Object { has(): boolean }\ninterface Array<T> { last(): T }"
    main = IMPORTS + "(all: Array<Tax>) => Object.values(all)[0].rate()"
    linked = link({"parts.ts": PARTS, "more.d.ts": more, "main.ts": main})
    assert linked.uses("main") & {"more.Object", "more.Array", "parts.Tax"} == {"parts.Tax"}
    assert callees(linked) == {"Tax.rate"}


@pytest.mark.parametrize(
    ("script", "markup"),
    [
        ("const tax = ref(new Tax())", "{{ tax.rate() }}"),
        ("const order = computed(() => made())", "{{ order?.tax.rate() }}"),
        ("const taxes = ref<Tax[]>([])", "<p v-for='(tax, i) in taxes'>{{ tax.rate() }}</p>"),
        ("const field = { value: new Tax() }", "{{ field.value.rate() }}"),
        ("defineProps<{ order: Order }>()", "{{ order.tax.rate() }}"),
        ("const order = ref({ tax: new Tax() }); order.value.tax.rate()", ""),
    ],
)
def test_a_vue_template_sees_what_a_ref_holds(link, script, markup):
    imports = IMPORTS + "import { computed, ref } from 'vue'\n"
    text = f"<script setup lang='ts'>{imports}{script}</script><template>{markup}</template>"
    linked = link({"parts.ts": PARTS, "A.vue": text})
    assert callees(linked) == {"Tax.rate"}
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("script", "markup"),
    [
        ("const order = writable<Order>()", "{$order.tax.rate()}"),
        ("const taxes = derived(writable(made()), (all) => [all.tax])", "{#each $taxes as tax}{tax.rate()}{/each}"),
        ("let { tax }: Order = $props()", "{tax.rate()}"),
        ("const tax = $derived.by(() => new Tax())", "{tax.rate()}"),
    ],
)
def test_svelte_sees_what_a_store_or_a_rune_holds(link, script, markup):
    imports = IMPORTS + "import { derived, writable } from 'svelte/store'\n"
    linked = link({"parts.ts": PARTS, "A.svelte": f"<script lang='ts'>{imports}{script}</script>{markup}"})
    assert callees(linked) == {"Tax.rate"}
    assert not linked.unresolved


ENDLESS = {
    "itself": "type T0 = T0",
    "circle": "type T0 = T1 | { a: T0 }; type T1 = T0 & T1",
    "growing": "type G<T> = G<T[]> | G<{ a: T }>; type T0 = G<Tax>",
    "conditional": "type G<T> = T extends infer U ? G<[U, U]> : G<T>; type T0 = G<Tax>",
    "heirs": "interface G<T> extends G<G<T>> {}; type T0 = G<Tax>",
    "calls": "function g<T>(a: T) { return g([a]) || g({ a }) }; type T0 = ReturnType<typeof g>",
    "doubling": "type T0 = G0<Tax>;" + "".join(f"type G{n}<T> = G{n + 1}<[T]> | G{n + 1}<T[]>;" for n in range(60)),
    "long": "".join(f"type T{n} = T{n + 1} | null;" for n in range(3000)),
    "wide": "type T0 = " + " | ".join(f"{{ a: {n} }}" for n in range(3000)),
    "returns": "function g(a) {" + "".join(f"if (a) return {{ a{n}: a }};" for n in range(3000)) + "} type T0 = typeof g",
}  # fmt: skip


@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_or_huge_type_stops_nothing(using, name):
    assert callees(using(ENDLESS[name] + "\n;(a: T0, tax: Tax) => { a.a.a.b(); a().a1; tax.rate() }")) == {"Tax.rate"}


@pytest.mark.parametrize(("size", "expected"), [(MAX_LEAVES, {"Tax.rate"}), (MAX_LEAVES + 1, set())])
def test_a_union_is_followed_up_to_the_limit(using, size, expected):
    union = " | ".join(f"{{ a{number}: Tax }}" for number in range(size))
    assert callees(using(f"(a: {union}) => a.a0.rate()")) == expected


FILES = 4
TYPES = [
    *("{{ a: {0}; b: {1} }}", "({0} | {1})", "({0} & {1})", "{0}[]", "[{0}, {1}]", "Promise<{0}>", "(() => {0})"),
    *("{0}['a']", "G{n}<{0}>", "G{n}<{0}>", "({0} extends {{ a: infer U }} ? U : {1})", "ReturnType<typeof f{n}>"),
]
VALUES = ["{{ a: {0}, b: {1} }}", "({0} ?? {1})", "[{0}]", "f{n}({0})", "({0}).a", "({0}).b", "[{0}].map((x) => x.a)"]


def nested(random, forms, leaves, depth=2):
    number = random.randrange(FILES)
    if depth == 0 or random.random() < 0.2:
        return random.choice(leaves).format(n=number)
    return random.choice(forms).format(*(nested(random, forms, leaves, depth - 1) for _ in range(2)), n=number)


def some_lines(random, own):
    """A module whose types and values refer to those of all modules, often in circles."""

    def some_type(*more):
        return nested(random, TYPES, ["C{n}", "C{n}", "T{n}", "typeof v{n}", *more])

    def some_value(*more):
        return nested(random, VALUES, ["new C{n}()", "new C{n}()", "v{n}", *more])

    uses = (f"({some_value('x', 'x')}){step}.run()" for step in ("", ".a", ".b", "[0]", ".a.a", "()"))
    return [
        "".join(f"import {{ C{n}, T{n}, G{n}, f{n}, v{n} }} from './m{n}';" for n in range(FILES) if n != own),
        f"export class C{own} {{ run() {{}}",
        f"a: {some_type()};",
        f"b = {some_value()} }}",
        f"export type T{own} = {some_type()}",
        f"export type G{own}<X> = {some_type('X', 'X')}",
        f"export function f{own}<X>(x: X) {{ return {some_value('x')} }}",
        f"export const v{own} = {some_value()}",
        f"function use(x: {some_type()}) {{ {'; '.join(uses)} }}",
    ]


def spelled(modules):
    return {f"m{own}.ts": "\n".join(lines) for own, lines in enumerate(modules)}


@pytest.mark.parametrize("seed", range(10))
def test_the_links_do_not_depend_on_how_the_files_are_shared(project, monkeypatch, seed):
    random = Random(seed)
    root = project(spelled(some_lines(random, own) for own in range(FILES)))
    together = snapshot(root).model()
    in_shares = jobs.LanguageInput.jobs
    monkeypatch.setattr(
        jobs.LanguageInput,
        "jobs",
        lambda language, files, workers: (job for file in sorted(files) for job in in_shares(language, [file], 1)),
    )
    assert_same(snapshot(root).model(), together)


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_snapshot_equals_a_fresh_one(project, seed):
    random = Random(seed)
    modules = [some_lines(random, own) for own in range(FILES)]
    patched = None
    for _ in range(20):
        own = random.randrange(FILES)
        line = random.randrange(len(modules[own]))
        modules[own][line] = some_lines(random, own)[line]
        root = project(spelled(modules))
        patched = snapshot(root, patched)
        assert_same(patched.model(), snapshot(root).model())


def test_broken_types_stop_nothing(project):
    random = Random(0)
    for _ in range(10):
        modules = [[broken(line, random) for line in some_lines(random, own)] for own in range(FILES)]
        assert snapshot(project(spelled(modules))).model().files.height == FILES
