import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap import Analysis
from riftmap.source.languages.typescript.project.versions import satisfies

REPOSITORY = {".git/HEAD": "ref: refs/heads/main\n"}


def options(**given):
    return {"compilerOptions": given}


def alias(target):
    return options(paths={"~x": [target]})


@pytest.fixture
def read(project):
    """Dictionaries are written as JSON."""

    def model(files, folder="."):
        texts = {path: json.dumps(each) if isinstance(each, dict) else each for path, each in files.items()}
        return Analysis(project(REPOSITORY | texts) / folder, workers=1, cache=False, all_files=True)

    return model


@pytest.fixture
def resolve(read):
    """The file that `user` gets for `specifier`, of the `candidates`."""

    def target(settings, user, specifier, *candidates, folder=".", form="import {{ x }} from '{}'; x();"):
        files = settings | dict.fromkeys(candidates, "export function x() {}") | {user: form.format(specifier)}
        code = read(files, folder)
        assert not [left for left in code.model().coverage.skipped if left.reason == "unreadable"]
        return next(iter(code.deps("file")["target"]), None)

    return target


@pytest.mark.parametrize(
    "settings",
    [
        {"web/tsconfig.json": {"extends": "../cfg/shared"}, "cfg/shared.json": alias("../web/right")},
        {"web/tsconfig.json": {"extends": "../cfg/a.jsonc"}, "cfg/a.jsonc": alias("${configDir}/right")},
        {"web/tsconfig.json": {"extends": ["./a", "./b"]}, "web/a.json": alias("wrong"), "web/b.json": alias("right")},
        {"web/tsconfig.json": {"extends": "../a", **options(baseUrl=".")}, "a.json": alias("right")},
        {
            "web/tsconfig.json": {"extends": "../a", **options(baseUrl=None, paths={"~x": ["./right"]})},
            "a.json": options(baseUrl="elsewhere"),
        },
        {"web/tsconfig.json": {"extends": "base"}, "node_modules/base/tsconfig.json": alias("${configDir}/right")},
        {
            "web/tsconfig.json": {"extends": "@my/base/web"},
            "package.json": {"workspaces": ["base"]},
            "base/package.json": {"name": "@my/base", "exports": {"./web": "./for-web.json"}},
            "base/for-web.json": alias("${configDir}/right"),
        },
        {"web/jsconfig.json": '\ufeff/* "a" */ {"compilerOptions": {"paths": {"~*": ["./right",],}} // b\n}'},
        {"web/tsconfig.json": options(paths={"*": ["wrong"], "~*": ["missing", "right"]})},
        {
            "web/tsconfig.json": {"files": [], "references": [{"path": "./a.json"}, {"path": "./bb.json"}]},
            "web/a.json": {"include": ["tools"], **alias("wrong")},
            "web/bb.json": {"include": ["app/**/*.ts"], **alias("right")},
        },
        {"web/tsconfig.json": {"exclude": ["app"], **alias("wrong")}, "tsconfig.json": alias("web/right")},
        {"web/tsconfig.json": {"files": ["app/main.ts"], **alias("right")}, "tsconfig.json": alias("web/wrong")},
        {"cfg/tsconfig.json": {"include": ["../web"], **alias("../web/right")}},
    ],
)
def test_an_alias_comes_from_the_configuration_that_governs_the_file(resolve, settings):
    assert resolve(settings, "web/app/user.ts", "~x", "web/right.ts", "web/wrong.ts") == "web/right.ts"


def test_a_configuration_for_tests_does_not_redirect_a_library(resolve):
    settings = {"tsconfig.json": {}, "tsconfig.test.json": options(paths={"react": ["./fake"]})}
    assert resolve(settings, "user.ts", "react", "fake.ts") is None


def test_settings_above_the_analysed_folder_apply(resolve):
    settings = {"web/tsconfig.json": {"extends": "../cfg/a"}, "cfg/a.json": alias("../web/src/x")}
    assert resolve(settings, "web/src/user.ts", "~x", "web/src/x.ts", folder="web/src") == "x.ts"


@pytest.mark.parametrize("specifier", ["..", "../", "../.", "../../box/", "@/box/"])
def test_a_specifier_that_can_only_be_a_folder_is_not_the_file_beside_it(resolve, specifier):
    settings = {"tsconfig.json": options(paths={"@/*": ["./*"]})}
    assert resolve(settings, "box/in/user.ts", specifier, "box.ts", "box/index.ts") == "box/index.ts"


def test_a_folders_manifest_comes_before_its_index(resolve):
    assert resolve({"b/package.json": {"main": "go.js"}}, "a.js", "./b", "b/index.js", "b/go.js") == "b/go.js"


def test_javascript_loads_the_code_beside_a_declaration_file(resolve):
    assert resolve({}, "a.js", "./b", "b.d.ts", "b.js") == "b.js"


def test_root_dirs_are_merged_below_the_longest_that_holds_the_file(resolve):
    settings = {"tsconfig.json": options(rootDirs=[".", "views", "more"])}
    assert resolve(settings, "views/a/user.ts", "../b/x", "more/views/b/x.ts", "more/b/x.ts") == "more/b/x.ts"


@pytest.mark.parametrize(
    ("config", "built"),
    [
        (options(rootDir="code", outDir="made/js"), "./made/js/a/x.js"),
        ({"include": ["code"], **options(outDir="made")}, "./made/a/x.js"),
        (options(rootDir="code", declarationDir="typings"), "./typings/a/x.d.ts"),
        (options(rootDir="code/a", outDir="made"), "./made/x"),
    ],
)
def test_built_output_leads_to_its_source(resolve, config, built):
    settings = {
        "package.json": {"workspaces": ["lib"]},
        "lib/package.json": {"name": "lib", "main": built},
        "lib/tsconfig.build.json": config,
    }
    assert resolve(settings, "user.ts", "lib", "lib/code/a/x.ts", "lib/code/y.ts") == "lib/code/a/x.ts"


@pytest.mark.parametrize(("form", "wanted"), [("import '{}';", "esm.js"), ("require('{}');", "cjs.js")])
def test_conditions_choose_the_target(resolve, form, wanted):
    table = {"#x": {"browser": "./web.js", "require": "./cjs.js", "default": "./esm.js"}}
    assert (
        resolve({"package.json": {"imports": table}}, "a.js", "#x", "web.js", "cjs.js", "esm.js", form=form) == wanted
    )


@pytest.mark.parametrize(
    ("root", "more", "is_linked"),
    [
        ({}, {}, False),
        ({"dependencies": {"kit": "^1.0.0"}}, {}, False),
        ({"peerDependencies": {"kit": "*"}}, {}, False),
        ({"dependencies": {"kit": "file:parts/kit"}}, {}, True),
        ({"dependencies": {"kit": "link:./parts/kit"}}, {}, True),
        ({"dependencies": {"kit": "workspace:^"}}, {}, True),
        ({"workspaces": ["parts/*"]}, {}, True),
        ({"workspaces": {"packages": ["**"]}, "dependencies": {"kit": "^1.0.0"}}, {}, True),
        ({"workspaces": ["parts/*"], "dependencies": {"kit": "^19.0.0"}}, {}, False),
        ({"workspaces": ["parts/*"], "dependencies": {"kit": "npm:other@1"}}, {}, False),
        ({"workspaces": ["parts/*"], "dependencies": {"kit": "npm:kit"}}, {}, True),
        ({"workspaces": ["parts/*", "!parts/kit"]}, {}, False),
        ({"workspaces": ["*"]}, {}, False),
        ({}, {"pnpm-workspace.yaml": "packages:\n  # all\n\n  - 'parts/*'\ncatalog:\n  a: 1\n"}, True),
        ({}, {"pnpm-workspace.yaml": "packages: [apps/*, parts/*]\n"}, True),
        ({}, {"pnpm-workspace.yaml": "packages:\n- apps/* # parts/*\nother:\n- parts/*\n"}, False),
        ({}, {"lerna.json": {"packages": ["parts/*"]}}, True),
        ({}, {"rush.json": {"projects": [{"projectFolder": "parts/kit"}]}}, True),
    ],
)
def test_a_package_stands_for_its_name_only_where_it_is_linked(resolve, root, more, is_linked):
    settings = {"package.json": root, "parts/kit/package.json": {"name": "kit", "version": "1.2.0"}, **more}
    assert (resolve(settings, "src/user.ts", "kit", "parts/kit/index.ts") is not None) == is_linked


def test_a_package_reaches_itself_through_its_exports(resolve):
    settings = {"package.json": {}, "kit/package.json": {"name": "kit", "exports": {"./*": "./in/*.js"}}}
    assert resolve(settings, "kit/user.ts", "kit/x", "kit/in/x.ts") == "kit/in/x.ts"


def test_a_module_of_node_beats_a_workspace_package(resolve):
    settings = {"package.json": {"workspaces": ["*"]}, "events/package.json": {"name": "events"}}
    assert resolve(settings, "user.ts", "events", "events/index.ts") is None


@pytest.mark.parametrize(
    ("settings", "reported"),
    [
        ({"tsconfig.json": '{"a": 1 "b": 2}'}, ["tsconfig.json"]),
        ({"tsconfig.json": options(paths={"a": "b"})}, ["tsconfig.json"]),
        ({"tsconfig.json": {"extends": "./cfg/a"}, "cfg/a.json": "{"}, ["cfg/a.json"]),
        ({"tsconfig.json": {"references": [{"path": "cfg"}]}, "cfg/tsconfig.json": "[]"}, ["cfg/tsconfig.json"]),
        ({"tsconfig.json": {"extends": "./gone.json"}}, ["tsconfig.json"]),
        ({"tsconfig.json": {"extends": "./a"}, "a.json": {"extends": "./tsconfig"}}, ["a.json"]),
        ({"lerna.json": "{"}, ["lerna.json"]),
        ({"tsconfig.json": {"extends": ["./.nuxt/tsconfig.json", "@tsconfig/node22"]}}, []),
        ({"tsconfig.json": "// nothing yet\n", "jsconfig.json": '{"files": ["\\ud800"]}'}, []),
        ({"unused/tsconfig.json": "{"}, []),
    ],
)
def test_a_malformed_file_is_listed_if_source_depends_on_it(read, settings, reported):
    skipped = read(settings | {"a.ts": "export {};"}).model().coverage.skipped
    assert [left.path for left in skipped if left.reason == "unreadable"] == reported


@pytest.mark.parametrize(
    ("version", "inside", "outside"),
    [
        ("1.4.2", ["^1.2", "~1.4.0", "1.x", "1", ">= 1 <2", "1.0 - 1.4", "2 || 1.4.2"], ["~1.3", "^2", ">1.4", "next"]),
        ("0.3.1-beta.2", ["^0.3.0", "^0.3.1-beta.1", "<=0.3"], ["^0.2.0", "^0.3.2", "<0.3.1"]),
        ("", ["*", ""], ["^1.0.0"]),
    ],
)
def test_version_ranges(version, inside, outside):
    assert [wanted for wanted in inside + outside if satisfies(version, wanted)] == inside


@given(st.text("0123.x*^~<>=|- v", max_size=12), st.text("0123.x*^~<>=|- v", max_size=12))
def test_a_union_of_ranges_holds_what_either_holds(first, second):
    if satisfies("1.2.3", first) and not first.endswith("|"):
        assert satisfies("1.2.3", f"{first} || {second}")
    assert satisfies("1.2.3", f"1.2.3 || {second}")
