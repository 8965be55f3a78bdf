"""Links that JavaScript does not write, but that strings and the settings of its tools state."""

import json

import pytest

X = "export function x() {}"
NODE = "import path from 'node:path'\nimport { fileURLToPath, URL } from 'url'\n"


def targets(linked, source):
    deps = linked.analysis.deps("file")
    return set(deps.filter(source=source)["target"])


@pytest.fixture
def resolves(link):
    """Whether the specifier leads to `web/src/lib/x.js`."""

    def check(settings, specifier):
        files = {"package.json": "{}", "src/lib/x.js": X, "src/main.js": f"import {{ x }} from '{specifier}'; x()"}
        linked = link({f"web/{path}": text for path, text in (files | settings).items()})
        assert not [left for left in linked.model.coverage.skipped if left.reason == "unreadable"]
        return targets(linked, "web/src/main.js") == {"web/src/lib/x.js"}

    return check


@pytest.mark.parametrize(
    "path",
    [
        "path.resolve(__dirname, 'src')",
        "path.join(__dirname, '..', 'web', './src/')",
        "path.resolve('./src')",
        "path.posix.resolve(process.cwd(), 'src')",
        "fileURLToPath(new URL('./src', import.meta.url))",
        "new URL('src/', import.meta.url).pathname",
        "path.join(fileURLToPath(new URL('.', import.meta.url)), 'src')",
        "path.resolve(path.dirname(fileURLToPath(import.meta.url)), 'src')",
        "`${import.meta.dirname}/src`",
        "__dirname + '/src'",
        "process.env.SOURCE ?? path.resolve('src')",
        "'/src'",
        "'./src'",
    ],
)
def test_the_spellings_of_a_path(resolves, path):
    assert resolves(
        {"vite.config.ts": NODE + f"export default {{ resolve: {{ alias: {{ at: {path} }} }} }}"}, "at/lib/x"
    )


@pytest.mark.parametrize(
    "config",
    [
        "const alias = { at: r('src') }\nexport default defineConfig({ resolve: { alias } })",
        "export default defineConfig(({ mode }) => ({ resolve: { alias: { ...{ at: r('src') } } } }))",
        "export default defineConfig(async () => { const at = r('src'); return { resolve: { alias: { at } } } })",
        "export default () => { if (a) { return {} } else { return { resolve: { alias: { at: r('src') } } } } }",
        "const config: UserConfig = { resolve: { alias: [{ find: 'at', replacement: r('src') }] } }\n"
        "export default config satisfies UserConfig",
        r"export default { resolve: { alias: [{ find: /^at\/(.*)$/, replacement: r('src/$1') }] } }",
        r"export default { resolve: { alias: [{ find: /^at\//, replacement: r('src') + '/' }] } }",
        "export default { resolve: { alias: { 'at/': `${r('src')}/` } } }",
        "export default { resolve: { alias: ['lib'].map((d) => ({ find: `at/${d}`, replacement: r('src', d) })) } }",
        "export default { resolve: { alias: Object.fromEntries([['at', r('src')]]) } }",
        "import base from './build/base'\nexport default mergeConfig(base, { resolve: { dedupe: [] } })",
        "import { alias } from './build/base.js'\nexport default { resolve: { alias } }",
        "export default { root: 'src', resolve: { alias: { at: '/' } } }",
    ],
)
def test_the_shapes_of_vites_settings(resolves, config):
    helper = "\nfunction r(...parts: string[]) { return path.resolve(__dirname, ...parts) }"
    base = NODE + "export const alias = { at: path.join(__dirname, '../src') }\nexport default { resolve: { alias } }"
    assert resolves({"vite.config.mts": NODE + config + helper, "build/base.ts": base}, "at/lib/x")


@pytest.mark.parametrize(
    ("tool", "setting", "specifier", "is_found"),
    [
        ("vite", "alias: { l: r('src/l') }", "lib/x", False),
        ("vite", "alias: { at: r('other'), 'at/lib': r('src/lib') }", "at/lib/x", False),
        ("vite", "alias: { at: compute('src') }", "at/lib/x", False),
        ("vite", "alias: { x$: r('src/lib/x.js') }", "x", False),
        ("webpack", "alias: { x$: r('src/lib/x.js') }", "x", True),
        ("webpack", "alias: { at$: r('src') }", "at/lib/x", False),
        ("webpack", "alias: { at: [r('other'), r('src')] }", "at/lib/x", True),
        ("webpack", "alias: { 'at/*': r('src/lib/*') }", "at/x", True),
        ("webpack", "alias: [{ name: 'at', alias: r('src') }]", "at/lib/x", True),
        ("webpack", "alias: { x: require.resolve('./src/lib/x') }", "x", True),
        ("webpack", "alias: { x: false }", "x", False),
        ("webpack", "modules: [r('src'), 'node_modules']", "lib/x", True),
        ("webpack", "modules: ['lib']", "x", True),
        ("webpack", "modules: ['node_modules']", "lib/x", False),
    ],
)
def test_each_tool_matches_by_its_own_rules(resolves, tool, setting, specifier, is_found):
    config = "const { resolve } = require('path'), r = (p) => resolve(__dirname, p)\n"
    assert (
        resolves({f"{tool}.config.js": config + f"module.exports = {{ resolve: {{ {setting} }} }}"}, specifier)
        == is_found
    )


@pytest.mark.parametrize(
    ("name", "text", "specifier"),
    [
        ("config/webpack.base.js", "module.exports = [{}, { resolve: { alias: { at: SRC } } }]", "at/lib/x"),
        ("webpack/common.js", "module.exports = (env) => ({ resolve: { alias: { at: SRC } } })", "at/lib/x"),
        ("craco.config.js", "module.exports = { webpack: { alias: { at: SRC } } }", "at/lib/x"),
        ("next.config.js", "module.exports = { webpack(c) { c.resolve.alias['at'] = SRC; return c } }", "at/lib/x"),
        ("vue.config.js", "module.exports = { configureWebpack: { resolve: { alias: { at: SRC } } } }", "at/lib/x"),
        ("vue.config.js", "exports.chainWebpack = (c) => c.resolve.alias.set('a', 'b').set('at', SRC)", "at/lib/x"),
        ("vue.config.js", "", "@/lib/x"),
        ("package.json", '{"devDependencies": {"@vue/cli-service": "5"}}', "@/lib/x"),
        ("package.json", '{"devDependencies": {"@sveltejs/kit": "2"}}', "$lib/x"),
        ("svelte.config.js", "export default { kit: {} }", "$lib/x.js"),
        ("svelte.config.js", "export default { kit: { files: { lib: 'src' } } }", "$lib/lib/x"),
        ("svelte.config.js", "export default { kit: { alias: { 'at/*': 'src/*' } } }", "at/lib/x"),
        ("svelte.config.js", "const c = { kit: { alias: { $x: 'src/lib/x.js' } } }; export default c", "$x"),
        ("nuxt.config.ts", "export default defineNuxtConfig({})", "~~/src/lib/x"),
        ("nuxt.config.ts", "export default defineNuxtConfig({ srcDir: 'src', alias: { at: '~/lib' } })", "at/x"),
    ],
)
def test_the_settings_and_defaults_of_other_tools(resolves, name, text, specifier):
    assert resolves({name: text.replace("SRC", "require('path').resolve('src')")}, specifier)


def test_an_alias_holds_in_its_own_build_and_in_the_code_that_it_leads_to(link):
    config = NODE + "export default { resolve: { alias: { at: path.resolve(__dirname, '%s') } } }"
    files = {"a/vite.config.js": config % "../shared", "b/vite.config.js": config % "."}
    files |= dict.fromkeys(["shared/x.js", "b/x.js"], X)
    files |= dict.fromkeys(
        [f"{folder}/main.js" for folder in ("a", "b", "c", "shared")], "import 'at/x'\nimport 'at/y'"
    )
    linked = link(files)
    found = [targets(linked, f"{folder}/main.js") for folder in ("a", "b", "c", "shared")]
    assert found == [{"shared/x.js"}, {"b/x.js"}, set(), {"shared/x.js"}]
    assert linked.unresolved >= {"at/y"}


@pytest.mark.parametrize(
    "config",
    [
        "const f = () => f(); export default f",
        "import self from './vite.config'; export default self",
        "const a = {}; a.a = a; export default merge(a, a)",
        "let s = 'ab';" + "s = s + s;" * 100,
        "export default { resolve: { alias: [{ find: /^(a+)+$/, replacement: '' }, { find: /(/ }] ",
    ],
)
def test_odd_settings_state_nothing(resolves, config):
    assert not resolves({"vite.config.js": config}, "a" * 60 + "!")


def test_settings_past_the_limit_are_listed(link):
    linked = link({"vite.config.js": "let a = [1];" + "a = [...a, ...a];" * 50, "x.js": X})
    assert [left.path for left in linked.model.coverage.skipped if "steps" in left.detail] == ["vite.config.js"]


def test_a_use_leads_to_the_variant_of_every_platform(link):
    variants = ["ui/pad.ios.js", "ui/pad.android.js", "ui/pad.web.js", "ui/pad.js"]
    files = {path: f"export default class Pad{number} {{ tap() {{}} }}" for number, path in enumerate(variants)}
    files |= {
        "ui/index.js": "export { default as Pad } from './pad'",
        "app.js": "import { Pad } from './ui'\nexport class App { run() { new Pad().tap() } }",
        "setup.js": "import './ui/pad'",
        "only.ios.js": "import Pad from './ui/pad'; new Pad()",
        "one.js": "import Pad from './ui/pad.web'; new Pad()",
    }
    linked = link(files)
    assert linked.uses("app.App") == {"ui/pad.ios.Pad0", "ui/pad.android.Pad1", "ui/pad.web.Pad2", "ui/pad.Pad3"}
    assert linked.analysis.deps("function").filter(kind="call").height == 4
    assert targets(linked, "setup.js") == targets(linked, "ui/index.js") == set(variants)
    assert (targets(linked, "only.ios.js"), targets(linked, "one.js")) == ({variants[0]}, {variants[2]})


def test_variants_are_found_behind_their_common_declarations(link):
    files = {"a.d.ts": "export function x(): void", "a.ios.ts": X, "a.android.ts": X}
    assert targets(link(files | {"main.ts": "import { x } from './a'; x()"}), "main.ts") == set(files)


def test_settings_do_not_load_the_files_that_they_name(link):
    config = "export default { resolve: { alias: { x: new URL('./a.js', import.meta.url).pathname } } }"
    linked = link({"vite.config.js": config, "a.js": X, "main.js": "import 'x'"})
    assert linked.deps.select("source", "target").rows() == [("main", "a")]


@pytest.mark.parametrize(("library", "expected"), [("expo", {"a.js", "a.web.js"}), ("react", {"a.js"})])
def test_web_alone_is_a_platform_only_in_react_native(link, library, expected):
    files = {"package.json": json.dumps({"dependencies": {library: "1"}}), "a.js": X, "a.web.js": X}
    assert targets(link(files | {"main.js": "import { x } from './a'; x()"}), "main.js") == expected


@pytest.mark.parametrize(
    ("code", "is_loaded"),
    [
        ("new Worker(new URL('./jobs/index.ts', import.meta.url))", True),
        ("const url = new URL(`jobs/index.js?type=module`, import.meta.url)", True),
        ("import Job from './jobs/index?worker&inline'; new Job()", True),
        ("import Job from 'worker-loader!./jobs'; new Job()", True),
        ("new URL('./jobs', import.meta.url)", False),
        ("new URL('./jobs/index.ts', base)", False),
        ("new URL('./logo.avif', import.meta.url)", False),
    ],
)
def test_a_worker_is_loaded_apart(link, code, is_loaded):
    linked = link({"main.ts": code + "\nexport const a = 1", "jobs/index.ts": "import { a } from '../main'; a"})
    assert linked.kinds("main") == ({("jobs/index", "load")} if is_loaded else set())
    assert not linked.analysis.cycles("file")
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("import.meta.glob('./p/*.js')", "a b"),
        ("import.meta.glob<Page>('./p/**/*.{js,vue}')", "a b c d"),
        ("import.meta.glob(['./p/**', '!**/b.js', '!./p/deep/*'])", "a c"),
        ("import.meta.glob('./p/[a-c].(vue|ts)')", "c"),
        ("import.meta.glob('./p/!(a).js')", "b"),
        ("import.meta.glob('/[[]id]/p/?.js')", "a b"),
        ("import.meta.glob('at/deep/*')", "d"),
        ("import.meta.glob('./*.js', { base: './p/deep' })", "d"),
        ("import.meta.glob('./*.ts')", ""),
        ("import.meta.glob(pattern)", ""),
        ("require.context('./p')", "a b c d"),
        (r"require.context('./p', false, /\.js$/)", "a b"),
        (r"require.context('at', true, /^\.\/(?!A).*\.js$/i)", "b d"),
        (r"import.meta.webpackContext('./p', { recursive: false, regExp: /\.vue$/ })", "c"),
    ],
)
def test_a_glob_loads_each_file_that_it_matches(link, call, expected):
    files = dict.fromkeys(["[id]/p/a.js", "[id]/p/b.js", "[id]/p/c.vue", "[id]/p/deep/d.js"], "")
    files["vite.config.js"] = NODE + "export default { resolve: { alias: { at: path.resolve('[id]/p') } } }"
    linked = link(files | {"[id]/main.ts": f"export const all = {call}"})
    assert " ".join(sorted(target.rpartition("/")[2][0] for target in linked.uses("[id]/main"))) == expected
    assert {kind for _, kind in linked.kinds("[id]/main")} <= {"load"}


@pytest.mark.parametrize(
    ("code", "cycles"),
    [
        ("import.meta.glob('./p/*')", 0),
        ("function f() { import.meta.glob('./p/*', { eager: true }) }", 1),
        ("import.meta.glob('./p/*', { eager: true, query: '?raw' })", 0),
        ("require.context('./p')", 1),
        ("require.context('./p', true, /./, 'lazy')", 0),
        ("require(['./p/a'], function (a) {})", 0),
        ("define(['./p/a'], function (a) {})", 1),
    ],
)
def test_a_load_makes_a_cycle_only_at_load_time(link, code, cycles):
    linked = link({"main.js": code, "p/a.js": "require('../main')"})
    assert (linked.kinds("main"), len(linked.analysis.cycles("file"))) == ({("p/a", "load")}, cycles)


UMD = """(function (root, factory) {
  if (typeof define === 'function' && define.amd) { define(['./fan'], factory) }
  else { root.kiln = factory(root.fan) }
})(this, function (fan) { function fire() { fan.spin() } return { fire: fire } })"""


@pytest.mark.parametrize(
    "kiln",
    [
        "define(['./fan'], function (fan) { return { fire: function () { fan.spin() } } })",
        "define('kiln', ['exports', 'fan'], (exports, { spin }) => { exports.fire = function () { spin() } })",
        "define(function (require, exports, module) { var f = require('fan'); exports.fire = () => f.spin() })",
        "(function () { define(['text!a.html', 'fan'], (a, fan) => ({ fire() { fan.spin() } })) })()",
        UMD,
    ],
)
def test_a_factory_is_given_modules_and_returns_one(link, kiln):
    main = "require(['kiln'], function (kiln) { kiln.fire() })"
    linked = link({"kiln.js": kiln, "fan.js": "define({ spin: function () {} })", "main.js": main})
    assert linked.kinds("kiln") == {("fan", "load"), ("fan", "call")}
    assert linked.kinds("main") == {("kiln", "load"), ("kiln", "call")}
    assert ("kiln.fire", "fan.spin") in linked.analysis.deps("function").select("source", "target").rows()


def test_a_module_is_loaded_even_if_it_only_passes_another_on(link):
    files = {"a.js": "define(['./b'], function () {})", "b.js": "define(['./c'], function (c) { return c })"}
    assert link(files | {"c.js": "define({})"}).kinds("a") == {("b", "load")}


def test_a_factory_can_return_a_class(link):
    user = "define(['./pot'], function (Pot) { return class Shelf extends Pot {} })"
    linked = link({"shelf.js": user, "pot.js": "define(function () { class Pot {} return Pot })"})
    assert ("pot.Pot", "extends") in linked.kinds("shelf.Shelf")


@pytest.mark.parametrize(
    ("settings", "name", "expected"),
    [
        ("require.config({ baseUrl: 'js/lib' })", "fan", {"www/js/lib/fan.js"}),
        ("requirejs.config({ baseUrl: 'js/lib', paths: { p: '../parts' } })", "p/fan", {"www/js/parts/fan.js"}),
        ("var require = { paths: { f: ['//cdn.example/fan', 'parts/fan'] } }", "f", {"www/js/parts/fan.js"}),
        ("require.config({ packages: [{ name: 'f', location: 'lib', main: 'fan' }] })", "f", {"www/js/lib/fan.js"}),
        ("require.config({ map: { '*': { f: 'lib/fan' } } })", "f", {"www/js/lib/fan.js"}),
        ("require.config({ paths: { parts: '//cdn.example/parts' } })", "parts/fan", set()),
        ("define('named', [], {}); define('other', [], {})", "named", {"www/js/main.js"}),
        ("", "parts/fan", {"www/js/parts/fan.js"}),
        ("", "fan", set()),
    ],
)
def test_an_id_follows_the_settings_of_the_loader(link, settings, name, expected):
    files = dict.fromkeys(["www/js/lib/fan.js", "www/js/parts/fan.js"], "define({})")
    linked = link(files | {"www/js/main.js": settings, "www/js/app/kiln.js": f"define(['{name}'], function () {{}})"})
    assert targets(linked, "www/js/app/kiln.js") == expected


def test_other_functions_called_define_load_nothing(link):
    files = {"a.js": "import { define } from 'lib'; define(['./c'], () => {})", "b.js": "db.define(['./c'], f)"}
    assert link(files | {"c.js": X}).deps.is_empty()
