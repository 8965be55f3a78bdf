import json

import pytest

CARD = "<template><p/></template>"
TOOLS = "export function f() {}\nexport function g() {}\nexport class Tax { rate() {} }"


def functions(linked, *columns):
    rows = linked.analysis.metrics(level="function").select("name", *columns).rows()
    return {name.partition(".vue.")[2]: tuple(values) for name, *values in rows if ".vue." in name}


def calls(linked):
    rows = linked.analysis.deps("function").select("source", "target", "line").rows()
    return {(source.rpartition(".")[2], target.rpartition(".")[2], line) for source, target, line in rows}


def test_both_scripts_and_the_template_keep_their_lines(link):
    text = """<template>
  <p title="été > hiver">{{ twice(1) }}</p>
</template>
<style>
p { color: red }
</style>
<script lang="ts">
import { f } from "./tools"
export const one = 1
</script>
<!-- <script>function hidden() {}</script> -->
<script setup lang="ts" generic="T extends Tax">
import { Tax } from "./tools"
function twice(item: T) {
  item.rate()
  return f()
}
</script>
<docs><script>function example() {}</script></docs>
"""
    linked = link({"A.vue": text, "tools.ts": TOOLS})
    assert functions(linked, "line", "end_line", "loc") == {"<template>": (1, 3, 3), "twice": (14, 17, 4)}
    assert calls(linked) == {("<template>", "twice", 2), ("twice", "rate", 15), ("twice", "f", 16)}
    assert linked.values("A.vue", "loc", "language", "wmc", "fields") == (10, "vue", 2, 1)
    assert (linked.partial, linked.unresolved) == (set(), set())


def test_a_script_may_lie_in_another_file_or_be_tsx(link):
    files = {
        "A.vue": '<script src="./tools.ts" />\n' + CARD,
        "B.vue": '<script lang="tsx">import A from "./A"\nconst view = (n: number) => <A/></script>',
    }
    linked = link(files | {"tools.ts": TOOLS})
    assert (linked.kinds("A.vue"), linked.uses("B.vue"), linked.partial) == ({("tools", "load")}, {"A.vue"}, set())


@pytest.mark.parametrize(
    ("script", "markup"),
    [
        ("<script setup>import MyCard from './Card.vue'</script>", "<MyCard/>"),
        ("<script setup>import MyCard from './Card.vue'</script>", "<my-card></my-card>"),
        ("<script setup>import myCard from './Card.vue'</script>", "<my-card/>"),
        ("<script setup>import Link from './Card.vue'</script>", "<Link>a</Link>"),
        ("<script setup>import Script from './Card.vue'</script>", "<Script>a</Script>"),
        ("<script setup>import * as Form from './all'</script>", "<Form.Card>a</Form.Card>"),
        ("<script setup>import { Card } from './all'</script>", "<component :is='Card'/>"),
        ("<script setup>import { Card } from './all'</script>", """<component :is="a ? 'p' : Card"/>"""),
        ("<script setup>const C = defineAsyncComponent(() => import('./Card.vue'))</script>", "<C/>"),
        ("<script>import C from './Card'\nexport default { components: { 'a-b': C } }</script>", "<AB/>"),
        ("<script>import C from './Card'\nexport default { components: { C } }</script>", "<tr is='vue:c'/>"),
        ("<script>export default defineComponent({ components: { C: () => import('./Card') } })</script>", "<c/>"),
        ("<script>import C from './Card'\n@Component({ components: { C } })\nexport default class {}</script>", "<C/>"),
    ],
)
def test_a_tag_renders_its_component(link, script, markup):
    files = {"Card.vue": CARD, "all.js": "export { default as Card } from './Card.vue'"}
    linked = link(files | {"A.vue": f"<template>\n{markup}</template>{script}"})
    assert ("Card.vue", "render") in linked.kinds("A.vue")
    assert "annotation" not in linked.deps["kind"]
    assert linked.deps.filter(kind="render")["line"].to_list() == [2]
    assert not linked.partial


@pytest.mark.parametrize(
    "markup", ["<button/>", "<!-- <Button/> -->", "<p v-pre><Button/></p>", "{{ '<Button/>' }}", "<p a='<Button/>'/>"]
)
def test_what_only_looks_like_a_component_renders_none(link, markup):
    text = f"<script setup>import Button from './Card.vue'</script><template>{markup}</template>"
    assert link({"A.vue": text, "Card.vue": CARD}).kinds("A.vue") == {("Card.vue", "import")}


@pytest.mark.parametrize(
    ("markup", "is_used"),
    [
        ("{{ a<b ? f(a) : 0 }}", True),
        ("{{ price | f }}", True),
        ('<p :a="a &amp;&amp; f()"/>', True),
        ("<p :a=f />", True),
        ("<p :f/>", True),
        ('<p :[f]="1"/>', True),
        ('<p @click.stop="a++; f($event)"/>', True),
        ('<p v-bind="{ f }"/>', True),
        ('<p v-model="f.a"/>', True),
        ('<p v-for="x of f()"/>', True),
        ('<p v-for="f in 3"/>{{ f }}', True),
        ('<p v-for="f in 3"><br><div/></p><b v-if="f"/>', True),
        ('<Transition v-for="f in 3"></transition>{{ f }}', True),
        ('<C v-slot="{ f }" :a="f"/>', True),
        ('<C #a="{ b = f }"/>', True),
        ("<p v-f/>", True),
        ('<p a="f"/>', False),
        ('<p :a="f" v-for="f in 3"><div>{{ f }}</div></p>', False),
        ('<p v-for="({ a }, f, i) in xs" v-if="f">{{ f() }}</p>', False),
        ('<C><template #a="{ b: f }">{{ f }}</template></C>', False),
        ('<p slot-scope="f" :a="f"/>', False),
        ('<p @click="(f) => f()"/>', False),
        ("<p v-pre>{{ f }}</p>", False),
    ],
)
def test_markup_uses_the_names_of_the_script_unless_it_has_its_own(link, markup, is_used):
    text = f"<script setup>import {{ f, f as vF }} from './tools'</script><template>{markup}</template>"
    linked = link({"A.vue": text, "tools.ts": TOOLS})
    assert (linked.kinds("A.vue") != {("tools", "import")}, linked.partial) == (is_used, set())


def test_props_and_loops_pass_their_types_on(link):
    text = """<script setup lang="ts">
import { Tax } from "./tools"
interface Props { taxes: Tax[] }
const props = withDefaults(defineProps<Props>(), {})
const first = () => props.taxes[0].rate()
</script>
<template><p v-for="tax in taxes">{{ tax.rate() }}</p></template>"""
    assert calls(link({"A.vue": text, "tools.ts": TOOLS})) == {("first", "rate", 5), ("<template>", "rate", 7)}


def test_the_branches_of_a_template_count_as_those_of_code(link):
    markup = """<template>
<ul v-if="a && b"><li v-for="x in xs">{{ x ? 1 : 2 }}</li></ul>
<!-- between -->
<p v-else-if="c" v-show="d"/>
<p v-else><b v-if="e"/></p>
</template>"""
    code = "function f() { if (a && b) { for (x of xs) { x ? 1 : 2 } } else if (c) {} else { if (e) {} } }"
    measures = functions(link({"A.vue": f"{markup}<script>{code}</script>"}), "complexity", "cognitive", "nesting")
    assert measures == {"<template>": (7, 11, 3), "f": (7, 11, 3)}


OPTIONS = """<template><p @click="save()">{{ total }} {{ title }} {{ tax.rate() }}</p></template>
<script>
import { f, Tax } from "./tools"
export default %s{
  props: ["title"],
  data: () => ({ items: [] }),
  setup() { const tax = new Tax(); return { tax } },
  computed: {
    total() { return this.items.length },
    size: { get() { return 1 }, set(value) { this.f() } },
  },
  watch: { "a.b": { handler() { this.save() }, deep: true } },
  mounted() { this.items.forEach(() => this.save()); this.$emit("ready") },
  methods: {
    f() { f() },
    save: function () { this.size = this.total },
  },
}%s
</script>"""


@pytest.mark.parametrize("around", [("", ""), ("defineComponent(", ")"), ("Vue.extend(", ")")])
def test_the_options_are_functions_and_fields_of_the_component(link, around):
    linked = link({"A.vue": OPTIONS % around, "tools.ts": TOOLS, "main.js": "import A from './A.vue'; mount(A)"})
    lines = {"<template>": 1, "data": 6, "setup": 7, "total": 9, "size": 10, "watch.a.b": 12, "mounted": 13}
    assert functions(linked, "line") == {name: (line,) for name, line in (lines | {"f": 15, "save": 16}).items()}
    assert calls(linked) >= {
        *(("<template>", "save", 1), ("<template>", "total", 1), ("<template>", "rate", 1), ("size", "f", 10)),
        *(("b", "save", 12), ("mounted", "save", 13), ("f", "f", 15), ("save", "size", 16), ("save", "total", 16)),
    }
    assert linked.values("A.vue", "fields", "dit", "ca") == (2, 1, 1)
    assert ("tools", "call") in linked.kinds("A.vue")


def test_only_the_exported_object_holds_options(link):
    text = """<script>
const client = base.extend({ methods: { other() {} } })
const Cart = defineComponent({ methods: { total() {} } })
export default Cart
</script>"""
    assert set(functions(link({"A.vue": text}))) == {"total"}


def test_a_template_uses_the_members_of_a_class(link):
    text = "<template>{{ total() }}</template><script>export default class Cart extends Vue { total() {} }</script>"
    assert calls(link({"A.vue": text})) == {("<template>", "total", 1)}


def test_a_registered_component_is_known_to_all_and_makes_no_cycle(link):
    main = (
        "import A from './A.vue'\ncreateApp().component('a-card', A).component('BCard', lazy(() => import('./B.vue')))"
    )
    linked = link(
        {"main.js": main, "A.vue": "<template><b-card/></template>", "B.vue": "<template><ACard/></template>"}
    )
    assert (linked.kinds("A.vue"), linked.kinds("B.vue")) == ({("B.vue", "render")}, {("A.vue", "render")})
    assert not linked.analysis.cycles("file")


def rendered(link, settings, component, tag, user="src/App.vue"):
    files = {"package.json": "{}", component: CARD, user: f"<template><{tag}/></template>"}
    deps = link(settings | files).analysis.deps("file")
    return (user, component) in deps.select("source", "target").rows()


@pytest.mark.parametrize(
    ("options", "component", "tag", "is_found"),
    [
        ("", "src/components/deep/my-card.vue", "MyCard", True),
        ("", "src/components/card/index.vue", "card", True),
        ("", "src/views/Card.vue", "Card", False),
        ("{ dirs: ['src/ui'] }", "src/components/Card.vue", "Card", False),
        ("{ dirs: [path.resolve(__dirname, 'ui')] }", "ui/Card.vue", "Card", True),
        ("{ deep: false }", "src/components/deep/Card.vue", "Card", False),
        ("{ globs: ['src/**/My*.vue'] }", "src/views/MyCard.vue", "my-card", True),
        ("{ directoryAsNamespace: true }", "src/components/shop/Card.vue", "ShopCard", True),
        ("{ directoryAsNamespace: true }", "src/components/shop/Card.vue", "Card", False),
        ("{ directoryAsNamespace: true }", "src/components/a/shop/index.vue", "AShop", True),
        ("{ directoryAsNamespace: true, globalNamespaces: ['base'] }", "src/components/base/Card.vue", "Card", True),
        ("{ directoryAsNamespace: true, collapseSamePrefixes: true }", "src/components/my/MyCard.vue", "MyCard", True),
    ],
)
def test_unplugin_finds_components_by_its_settings(link, options, component, tag, is_found):
    config = f"import Find from 'unplugin-vue-components/vite'\nexport default {{ plugins: [Find({options})] }}"
    assert rendered(link, {"vite.config.ts": config}, component, tag) == is_found


def test_unplugin_serves_the_package_that_an_alias_leads_to(link):
    config = """import Find from 'unplugin-vue-components/vite'
export default {
  resolve: { alias: { '~': path.resolve('../common') } }, plugins: [Find({ dirs: ['../common/ui'] })] }"""
    settings = {"app/vite.config.ts": config, "app/package.json": "{}", "common/package.json": "{}"}
    assert rendered(link, settings, "common/ui/Card.vue", "Card", user="common/Page.vue")


def test_the_lists_that_unplugin_writes_hold_for_their_package_and_can_make_a_cycle(link):
    listed = "// Generated by unplugin-vue-components\ninterface GlobalComponents {{\n{}}}"
    lines = "".join(f"  The{name}: typeof import('./{name}.vue')['default']\n" for name in "AB")
    files = {
        "web/package.json": "{}",
        "web/components.d.ts": listed.format(lines),
        "web/auto-imports.d.ts": "// Generated by unplugin\ndeclare global {\n  const f: typeof import('./tools').f\n}",
        "web/tools.ts": TOOLS,
        "web/A.vue": "<template><the-b :a='f()'/></template>",
        "web/B.vue": "<template><TheA/></template>",
        "other/C.vue": "<template><TheA/></template>",
    }
    linked = link(files)
    assert (linked.uses("web/A.vue"), linked.uses("other/C.vue")) == ({"web/B.vue", "web/tools"}, set())
    assert [cycle.members for cycle in linked.analysis.cycles("file")] == [("web/A.vue", "web/B.vue")]


@pytest.mark.parametrize(
    ("options", "component", "tag", "is_found"),
    [
        ({}, "components/base/foo/Button.vue", "BaseFooButton", True),
        ({}, "components/base/foo/Button.vue", "Button", False),
        ({}, "components/base/foo/FooButton.vue", "base-foo-button", True),
        ({}, "components/base/BaseButton.client.vue", "LazyBaseButton", True),
        ({}, "components/my-card/index.vue", "MyCard", True),
        ({}, "components/global/Card.vue", "Card", True),
        ({}, "app/components/URLField.vue", "URLField", True),
        ({"srcDir": "src/"}, "src/components/Card.vue", "Card", True),
        ({"components": [{"path": "~/components", "pathPrefix": False}]}, "components/a/Card.vue", "Card", True),
        ({"components": {"dirs": [{"path": "~/ui", "prefix": "My"}]}}, "ui/Card.vue", "MyCard", True),
        ({"components": ["~/ui"]}, "components/Card.vue", "Card", False),
        ({"components": False}, "components/Card.vue", "Card", False),
        ({}, "layers/base/components/Card.vue", "Card", True),
    ],
)
def test_nuxt_names_a_component_by_its_path(link, options, component, tag, is_found):
    settings = {"nuxt.config.ts": f"export default defineNuxtConfig({json.dumps(options)})"}
    settings["layers/base/nuxt.config.ts"] = "export default {}"
    assert rendered(link, settings, component, tag, user="pages/index.vue") == is_found


def test_nuxt_imports_composables_and_utilities(link):
    page = """<script setup>
import { viaImports } from "#imports"
import { byAlias } from "~/lib/alias"
defineProps(["shadowed"])
useCart(); usePrice(); nested(); viaImports(); byAlias(); onServer()
</script><template>{{ shout() }} {{ shadowed }}</template>"""
    exported = {"composables/cart": "useCart", "composables/deep/a": "nested", "utils/text": "shout"}
    exported |= {"utils/b": "viaImports", "utils/c": "shadowed", "lib/alias": "byAlias", "server/utils/db": "onServer"}
    files = {f"{path}.ts": f"export function {name}() {{}}" for path, name in exported.items()}
    files |= {"composables/use-price.ts": "export default () => useCart()", "server/api/a.ts": "onServer()"}
    linked = link(files | {"nuxt.config.ts": "export default {}", "pages/a.vue": page})
    expected = {"composables/cart", "composables/use-price", "utils/text", "utils/b", "lib/alias"}
    assert linked.uses("pages/a.vue") == expected
    assert linked.uses("composables/use-price") == {"composables/cart"}
    assert linked.uses("server/api/a") == {"server/utils/db"}


def test_words_come_from_names_and_text_but_not_from_html_or_styles(link):
    text = '<template><!-- basket --><div class="flex" v-if="empty">Checkout</div></template><style>.gold {}</style>'
    assert set(link({"A.vue": text}).analysis.model(words=True).words.vocabulary) == {"basket", "empty", "checkout"}


@pytest.mark.parametrize(
    "template", ["<template>\n<p :a='b c('/></template>", "<style/>\n<template lang='pug'>p a</template>"]
)
def test_a_template_that_cannot_be_read_is_listed_and_its_script_is_kept(link, template):
    linked = link({"A.vue": template + "<script>import { f } from './tools'; f()</script>", "tools.ts": TOOLS})
    assert [(left.path, left.detail) for left in linked.model.coverage.partial] == [("A.vue", "line 2")]
    assert linked.uses("A.vue") == {"tools"}


def test_a_component_can_be_a_test(link):
    assert set(link({"A.vue": CARD, "A.spec.vue": CARD, "__tests__/B.vue": CARD}).metrics) == {"A.vue"}
