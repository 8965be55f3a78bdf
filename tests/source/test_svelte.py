import pytest

TOOLS = "export function f() {}\nexport class Tax { rate() {} }"


def measures(linked, *columns):
    rows = linked.analysis.metrics(level="function").select("name", *columns).rows()
    return {name.partition(".svelte.")[2]: tuple(values) for name, *values in rows if ".svelte." in name}


def test_both_scripts_and_the_markup_keep_their_lines(link):
    text = """<script module lang="ts">
  export function shared() {}
</script>
<script lang="ts" generics="T extends Tax & { a: 1 }">
  import type { Tax } from "./tools"
  let tax = $state<T>()
  function own() {
    return tax.rate()
  }
</script>

<svelte:head><script>function ofThePage() {}</script></svelte:head>
<p>é {own()}</p>

<style>p { color: red }</style>
"""
    linked = link({"A.svelte": text, "tools.ts": TOOLS, "b.ts": "import { shared } from './A.svelte'; shared()"})
    assert measures(linked, "line", "end_line") == {"shared": (2, 2), "own": (7, 9), "<template>": (12, 13)}
    calls = linked.analysis.deps("function").select("target", "line").rows()
    assert set(calls) == {("A.svelte.shared", 1), ("tools.Tax.rate", 8), ("A.svelte.own", 13)}
    assert (linked.values("A.svelte", "loc", "language"), linked.partial) == ((8, "svelte"), set())


@pytest.mark.parametrize(
    "markup",
    [
        "<Card/>",
        "<Card a={1}/>",
        "<Command.Card>a</Command.Card>",
        "<svelte:component this={Card}/>",
        "<svelte:component this={ok ? Card : null}></svelte:component>",
        "{#snippet row()}<Card {...rest}/>{/snippet}",
    ],
)
def test_a_tag_renders_its_component(link, markup):
    script = "<script>import Card from './Card.svelte'; import * as Command from './all'</script>\n"
    files = {"Card.svelte": "<p/>", "all.js": "export { default as Card } from './Card.svelte'"}
    linked = link(files | {"A.svelte": script + markup})
    assert linked.deps.filter(kind="render").select("target", "line").rows() == [("Card.svelte", 2)]
    assert not linked.partial


@pytest.mark.parametrize(
    ("markup", "is_used"),
    [
        ("{a<b ? f() : '}'}", True),
        ("{`${`}`}`} {a.replace(/'}/g, '')} {/* it's } */ f}", True),
        ("{$f.name}", True),
        ('<p class="a {f("b")} c"/>', True),
        ("<p {f}/>", True),
        ("<p {...f}/>", True),
        ("<p on:click|once={() => { f() }}/>", True),
        ("<p use:f/>", True),
        ("<p transition:f|local={{ a: 1 }}/>", True),
        ("<p class:f/>", True),
        ("<input bind:value={f.a}>", True),
        ("<p {@attach f}/>", True),
        ("{@html f()}", True),
        ("{@render f?.()}", True),
        ("{#key f}a{/key}", True),
        ("{#each f() as x}a{/each}", True),
        ("{#each xs as x, i (f(x, i))}a{/each}", True),
        ("{#each { length: f }, i}a{/each}", True),
        ("{#each xs as f}a{:else}{f}{/each}", True),
        ("{#each xs as f}<li>a{/each}{f}", True),
        ("{#await f() then a}a{/await}", True),
        ("{#await a}{f}{:then f}a{/await}", True),
        ("<C let:f a={f}/>", True),
        ("<p on:f f='f' class:f={a}>f</p><!-- {f} -->", False),
        ("{#each xs as { a, f = 1 }, i (f)}{f}{/each}", False),
        ("{#each xs as const as x, f}{f}{/each}", False),
        ("{#await a}a{:then { f }}{f}{:catch f}{f}{/await}", False),
        ("{#if a}{@const f = 1}{f}{/if}", False),
        ("<C let:f>{f}</C><C let:item={{ f }}>{f}</C>", False),
        ("{#snippet row(f: number)}{f}{/snippet}", False),
        ("<C>{@render f()}{#snippet f()}a{/snippet}</C>", False),
    ],
)
def test_markup_uses_the_names_of_the_script_unless_it_has_its_own(link, markup, is_used):
    linked = link({"A.svelte": f"<script lang='ts'>import {{ f }} from './tools'</script>{markup}", "tools.ts": TOOLS})
    assert (linked.kinds("A.svelte") != {("tools", "import")}, linked.partial) == (is_used, set())


def test_props_and_reactive_declarations_are_fields_and_a_rune_is_no_store(link):
    text = """<script>
import { state } from "./stores"
import { Tax } from "./tools"
export let price
let count = $state(0)
$: tax = new Tax()
$: ({ a, b } = price)
</script>{tax.rate()}"""
    linked = link({"A.svelte": text, "tools.ts": TOOLS, "stores.js": "export const state = writable()"})
    assert linked.values("A.svelte", "fields") == (5,)
    assert linked.kinds("A.svelte") == {("stores", "import"), ("tools.Tax", "create"), ("tools.Tax", "call")}


def test_the_blocks_of_markup_count_as_the_branches_of_code(link):
    markup = "{#if a && b}{#each xs as x}{x ? 1 : 2}{/each}{:else if c}c{:else}{#await p}a{:catch e}b{/await}{/if}"
    code = "function f() { if (a && b) { for (x of xs) { x ? 1 : 2 } } else if (c) {} else { try {} catch {} } }"
    linked = link({"A.svelte": f"<script>{code}</script>{markup}"})
    assert measures(linked, "complexity", "cognitive", "nesting") == {"<template>": (7, 11, 3), "f": (7, 11, 3)}


def test_a_module_with_runes_is_imported_without_its_extension(link):
    linked = link({"A.svelte": "<script>import { f } from './cart.svelte'</script>{f()}", "cart.svelte.ts": TOOLS})
    assert linked.uses("A.svelte") == {"cart.svelte"}
