"""Components and loads, while their files are edited, or broken at random."""

from fnmatch import fnmatchcase
from random import Random

import pytest
from source.test_incremental import assert_same

from riftmap.model.tree import Selection
from riftmap.source.facts.outline import Needs
from riftmap.source.folder import Folder
from riftmap.source.languages.typescript.tools.patterns import compiled, escaped, matching
from riftmap.source.pipeline.extract import deep_work, extract
from riftmap.source.pipeline.snapshot import Resources, Snapshot
from riftmap.support.cache import Cache

VERSIONS = {
    "nuxt.config.ts": ["export default {}", "export default { components: [], alias: { at: path.resolve('utils') } }"],
    "main.js": [
        "import A from './components/A.vue'\nimport C from './C.svelte'\napp.component('x-y', A)",
        "import A from './C.svelte'\nimport C from './components/A.vue'\napp.component('x-y', A)",
        "import A from './C.svelte'\napp.component('z', A); import.meta.glob(['./utils/*', '!**/b.*'])",
    ],
    "components/A.vue": [
        "<template><p v-for='(a, i) in f()' v-if='a'>{{ g(a) }}</p><b v-else @click='a; b'/></template>",
        "<script>export default { data() { return { a: 1 } }, methods: { f() { this.a } } }</script><template>{{f}}",
        "<script setup lang='ts' generic='T'>defineProps<{ f: T }>()</script><template><B #a='{ b }'/></template>",
    ],
    "components/B.vue": ["<template><x-y/><A :a='f().tap()'/></template>", "<template><z/></template>"],
    "C.svelte": [
        "<script>import { f } from 'at/a'\n$: a = $f</script>{#each a as b, i (b)}<B let:c>{c}</B>{:else}{/each}",
        "<script>import { Pad } from './pad'</script>{#await new Pad() then p}{p.tap()}{:catch e}{`${e}`}{/await}",
    ],
    "utils/a.js": ["export function f() {}", "export function g() {}", "import { Pad } from '../pad'\nexport const f = () => new Pad()"],
    "pad.ios.js": ["export class Pad { tap() {} }", "export class Pad { hold() {} }"],
    "pad.android.js": ["export class Pad { tap() {} }", "export class Pad { hold() {} tap() {} }", "export const Pad = 1"],
    "amd/config.js": ["require.config({ paths: { p: 'one' } })", "require.config({ paths: { p: 'two' } })"],
    "amd/one.js": ["define(['p', 'q'], function (p, q) { p.f(); q.f() })", "define(function (require) { require('p') })"],
    "amd/two.js": ["define('q', { f() {} })", "(function (f) { define([], f) })(function () { return { g() {} } })"],
}  # fmt: skip


def snapshot(root, earlier=None):
    return Snapshot(Folder(root), Selection(), Resources(Cache(False), workers=1), earlier)


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_snapshot_equals_a_fresh_one(project, seed):
    random = Random(seed)
    files = {path: versions[0] for path, versions in VERSIONS.items()}
    patched = None
    for _ in range(30):
        path = random.choice(list(VERSIONS))
        files[path] = random.choice([version for version in VERSIONS[path] if version != files[path]])
        root = project(files)
        patched = snapshot(root, patched)
        assert_same(patched.model(), snapshot(root).model())


def broken(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        text = text[:start] + random.choice(["", *"<>{}()\"'`\n,="]) + text[start + random.randint(0, 6) :]
    return text


@pytest.mark.parametrize("path", VERSIONS)
def test_a_broken_file_keeps_what_can_be_read(path):
    random = Random(path)
    for _ in range(150):
        text = broken(random.choice(VERSIONS[path]), random)
        with deep_work():
            facts = extract(path, text.encode(), Needs(words=True))
        assert facts.skipped == "", text
        assert facts.loc <= text.count("\n") + 1


def test_broken_files_and_settings_stop_nothing(project):
    random = Random(0)
    for _ in range(20):
        files = {path: broken(random.choice(versions), random) for path, versions in VERSIONS.items()}
        assert snapshot(project(files)).model().files.height == len(files)


def test_braces_match_what_their_alternatives_do():
    random = Random(0)
    names = sorted({"".join(random.choices("ab[*", k=3)) for _ in range(40)})
    for _ in range(100):
        choices = ["".join(random.choices("ab?*", k=2)) for _ in range(3)]
        expected = [name for name in names if any(fnmatchcase(name, "?" + choice) for choice in choices)]
        assert matching(["?{" + ",".join(choices) + "}"], names) == expected
    assert all(matching([escaped(name)], names) == [name] for name in names)


@pytest.mark.parametrize("source", ["(a+)+$", "(a|a)*$", "((a*))*", "a*a*a*a*a*b", "a?" * 30, "(a|a)" * 30, "("])
def test_a_regular_expression_that_could_backtrack_without_end_is_refused(source):
    assert compiled(source) is None
    assert compiled(r"^\./((?!\.spec).)*/[A-Z]\w+\.(vue|jsx?)$")
