"""Cargo's packages and targets, the roles of Rust code, and which cycles count."""

import pytest
from running import run

from riftmap import Analysis, explain


def package(name, rest=""):
    return f'[package]\nname = "{name}"\nedition = "2021"\n{rest}'


def read(root, **options):
    return Analysis(root, workers=1, cache=False, **options)


def pairs(deps):
    return set(deps.select("source", "target").iter_rows())


@pytest.mark.parametrize(
    ("root", "dependency", "name"),
    [
        ("", '[dependencies]\nshop-money = { path = "../money" }', "shop_money"),
        ("", '[dependencies]\ncash = { path = "../money", package = "shop-money" }', "cash"),
        ("", '[target."cfg(unix)".dependencies]\nshop-money = { path = "../money" }', "shop_money"),
        ('[workspace.dependencies]\nshop-money = { path = "money" }', "[dependencies]\nshop-money.workspace = true", "shop_money"),
        ('[patch.crates-io]\nshop-money = { path = "money" }', '[dependencies]\nshop-money = "1"', "shop_money"),
    ],
)  # fmt: skip
def test_a_dependency_leads_to_a_package_of_the_workspace(link, root, dependency, name):
    code = link(
        {
            "Cargo.toml": f'[workspace]\nmembers = ["*"]\n{root}',
            "money/Cargo.toml": package("shop-money"),
            "money/src/lib.rs": "pub struct Coin;",
            "till/Cargo.toml": package("till", dependency),
            "till/src/main.rs": f"struct Till({name}::Coin);",
        }
    )
    assert code.uses("till.Till") == {"shop_money.Coin"}
    assert pairs(code.analysis.deps("component")) == {("till", "shop-money")}


def test_a_namesake_from_a_registry_is_a_library(link):
    code = link(
        {
            "money/Cargo.toml": package("money"),
            "money/src/lib.rs": "pub struct Coin;",
            "till/Cargo.toml": package("till", '[dependencies]\nmoney = "1"'),
            "till/src/lib.rs": "struct Till(money::Coin);",
        }
    )
    assert not code.uses("till.Till")
    assert code.analysis.libraries()["library"].to_list() == ["money"]


def test_each_target_is_a_crate(link):
    program = "struct Own(shop::Coin); fn main() {}"
    paths = ("src/main.rs", "src/bin/audit.rs", "cli/start.rs", "examples/one.rs", "examples/two.rs")
    manifest = package("shop", '[[bin]]\nname = "till"\npath = "cli/start.rs"')
    code = link({"Cargo.toml": manifest, "src/lib.rs": "pub struct Coin;"} | dict.fromkeys(paths, program))
    programs = code.model.entities.filter(code.model.entities["name"].str.ends_with(".Own"))
    assert dict(programs.select("name", "package").iter_rows()) == {
        "shop.Own": "shop",
        "audit.Own": "audit",
        "till.Own": "till",
        "shop.examples.one.Own": "shop.examples",
        "shop.examples.two.Own": "shop.examples",
    }
    assert all(code.uses(name) == {"shop.Coin"} for name in programs["name"])


def test_an_import_of_2015_starts_at_the_root(link):
    code = link(
        {
            "Cargo.toml": '[package]\nname = "shop"',
            "src/lib.rs": "mod coin; mod till;",
            "src/coin.rs": "pub struct Coin; pub struct Note;",
            "src/till.rs": "use coin::Coin; struct Till(Coin, ::coin::Note);",
        }
    )
    assert code.uses("shop.till.Till") == {"shop.coin.Coin", "shop.coin.Note"}


@pytest.mark.parametrize(
    "manifest",
    [
        "package = 1",
        "[package]\nname = 1\nedition = []\nbuild = false\nworkspace = 2",
        'lib = []\nbin = [1, { path = 2 }]\ndependencies = 1\ntarget = { a = 1 }\n[package]\nname = "a"',
        package("a", '[dependencies]\na = { path = "." }\nb = { workspace = true }\nc = { path = "../../.." }'),
        package("a", '[dev-dependencies]\na = { path = "." }'),
    ],
)
def test_an_odd_manifest_stops_nothing(link, manifest):
    code = link({"Cargo.toml": manifest, "src/lib.rs": "mod b; struct A(b::B);", "src/b.rs": "pub struct B;"})
    assert pairs(code.analysis.deps("file")) == {("src/lib.rs", "src/b.rs")}


def test_a_malformed_manifest_is_listed(link):
    code = link({"Cargo.toml": "[package", "src/lib.rs": "struct A;"})
    assert code.analysis.files().filter(status="skipped")["path"].to_list() == ["Cargo.toml"]


def test_roles(project):
    lib = """
        #[cfg(test)] mod mocks;
        #[cfg(all(test, unix))] #[path = "odd.rs"] mod checks;
        #[cfg(test)] mod inline { mod below; }
        #[cfg(any(test, feature = "fakes"))] mod fakes;
        #[cfg(not(test))] mod clock;
        #[cfg(test)] pub mod clock;
        mod marked;
        mod proto;
        mod ffi;
    """
    roles = {
        "src/lib.rs": "product",
        "src/mocks/mod.rs": "test",
        "src/mocks/disk.rs": "test",
        "src/odd.rs": "test",
        "src/inline/below.rs": "test",
        "src/fakes.rs": "product",
        "src/clock.rs": "product",
        "src/marked/mod.rs": "test",
        "src/marked/part.rs": "test",
        "src/proto.rs": "generated",
        "src/ffi.rs": "generated",
        "tests/all.rs": "test",
        "benches/speed.rs": "test",
        "target/debug/build/out.rs": "generated",
    }
    files = dict.fromkeys(roles, "pub fn f() {}") | {
        "Cargo.toml": package("shop"),
        "src/lib.rs": lib,
        "src/mocks/mod.rs": "mod disk;",
        "src/marked/mod.rs": "#![cfg(test)]\nmod part;",
        "src/proto.rs": "// This file is @generated by prost-build.\npub struct A;",
        "src/ffi.rs": "/* automatically generated by rust-bindgen 0.69.4 */\npub struct B;",
    }
    root = project(files)
    for options in ({}, {"with_tests": True}, {"all_files": True}):
        assert dict(read(root, **options).files().select("path", "role").iter_rows()) == roles


WITH_TESTS = """
    use crate::coin::Coin;
    #[cfg(test)] use crate::spy::Spy; //T
    pub struct Till {
        #[cfg(test)] spy: Spy, //T
        coin: Coin,
    }
    impl Till {
        pub fn ring(&self, n: u8) -> Till {
            #[cfg(test)] if n > 1 { self.spy.note(); } //T
            match n {
                #[cfg(test)] 1 => self.spy.note(), //T
                _ => (),
            }
            Till {
                #[cfg(test)] spy: Spy, //T
                coin: Coin,
            }
        }
        /// Only for tests. //T
        #[cfg(test)] //T
        fn peek(&self) { self.spy.note() } //T
    }
    #[tokio::test] async fn loose() { Spy.note() } //T
    #[cfg(test)] //T
    mod tests { //T
        use super::*; //T
        struct Fake; //T
        #[test] //T
        fn rings(till: Till) { till.ring(1); } //T
    } //T
"""


def shop(till):
    return {
        "Cargo.toml": package("shop"),
        "src/lib.rs": "mod coin; mod spy; mod till;",
        "src/coin.rs": "pub struct Coin;",
        "src/spy.rs": "pub struct Spy; impl Spy { pub fn note(&self) {} }",
        "src/till.rs": till,
    }


def test_inline_tests_change_no_metric(project):
    without = "\n".join("" if line.endswith("//T") else line for line in WITH_TESTS.splitlines())
    tested = read(project(shop(WITH_TESTS), "tested"))
    plain = read(project(shop(without), "plain"))
    tested.symbols(tests=True)
    assert tested.metrics().equals(plain.metrics())
    assert tested.metrics(level="function").equals(plain.metrics(level="function"))
    assert tested.deps().equals(plain.deps())


def test_inline_tests_are_read_as_tests(project):
    root = project(shop(WITH_TESTS))
    code = Analysis(root, workers=1)
    story = explain(code, "Till.ring")
    assert not story.callers
    assert [(each.case.rpartition(".")[2], each.distance) for each in story.tests] == [("rings", 1)]
    assert set(code.symbols(tests=True).filter(role="test")["name"]) == {
        *("shop.till.Till.spy", "shop.till.Till.peek", "shop.till.loose"),
        *("shop.till.tests", "shop.till.tests.Fake", "shop.till.tests.rings"),
    }
    assert set(code.references(tests=True).filter(target="shop.spy.Spy.note")["role"]) == {"test"}
    # The cache keeps the two readings of a file apart.
    assert "shop.till.tests.Fake" in Analysis(root, workers=1, with_tests=True).metrics()["name"]
    assert "shop.till.tests.Fake" not in Analysis(root, workers=1).metrics()["name"]


TANGLED = {
    "Cargo.toml": package("shop"),
    "src/lib.rs": "mod cart; mod stock;",
    "src/cart/mod.rs": "pub struct Cart(crate::stock::Shelf);",
    "src/stock/mod.rs": "pub struct Shelf(Box<crate::cart::Cart>);",
}
USUAL = "Cycles between packages are usual in Rust, and are not counted there."


def test_the_modules_of_a_crate_may_use_each_other(project):
    root = project(TANGLED)
    code = read(root)
    assert code.cycles() == ()
    assert [cycle.members for cycle in code.cycles("package")] == [("shop.cart", "shop.stock")]
    report = code.report()
    assert not report.cycles
    assert not [action for action in report.actions if action.kind == "cycle"]
    assert report.uncounted_cycles["package"] == USUAL
    assert (report.edges.firm, report.edges.tolerated) == ([0, 0], [1, 1])
    listed = run("cycles", root)
    assert USUAL in " ".join((listed.stdout + listed.stderr).split())
    checked = run("check", root)
    assert checked.returncode == 0
    assert "Rules: component-cycles, unparsed" in checked.stdout


def test_the_gate_counts_cycles_of_modules_if_it_is_told_to(project):
    assert run("check", project(TANGLED | {"riftmap.toml": 'cycles = ["package"]'})).returncode == 1


def test_each_language_keeps_its_own_levels(project):
    code = read(project(TANGLED | {"a.py": "import b\nb.f()", "b.py": "import a\ndef f(): a.g()"}))
    assert [(cycle.level, cycle.members) for cycle in code.cycles()] == [("file", ("a.py", "b.py"))]


def circle(table, user):
    """`base` uses `top` in the file `user`, and `top` uses `base`."""
    return {
        "base/Cargo.toml": package("base", f'[{table}]\ntop = {{ path = "../top" }}'),
        "base/src/lib.rs": "pub struct Base;",
        "top/Cargo.toml": package("top", '[dependencies]\nbase = { path = "../base" }'),
        "top/src/lib.rs": "pub fn run(base: base::Base) {}",
        f"base/{user}": "use top::run; fn main() { run(base::Base) }",
    }


def test_a_cycle_of_packages_counts(project):
    root = project(circle("dependencies", "src/main.rs"))
    code = read(root)
    assert [(cycle.level, cycle.members) for cycle in code.cycles()] == [("component", ("base", "top"))]
    assert [(cycle.level, cycle.members) for cycle in code.report().cycles] == [("component", ["base", "top"])]
    assert run("check", root).returncode == 1
    assert "component-cycle" in run("report", root, "--format", "sarif", "-o", "-").stdout


@pytest.mark.parametrize("user", ["examples/demo.rs", "tests/all.rs"])
def test_a_development_dependency_makes_no_cycle(project, user):
    code = read(project(circle("dev-dependencies", user)), with_tests=True)
    assert pairs(code.deps("component")) == {("base", "top"), ("top", "base")}
    assert code.cycles() == ()
    assert len(code.cycles(deferred=True)) == 1


def test_a_crate_sees_no_impl_of_its_users(project):
    conversion = "pub struct Own; impl From<Own> for base::Base { fn from(_: Own) -> Self { base::Base } }"
    files = circle("features", "src/lib.rs") | {
        "base/src/lib.rs": "pub struct Base; conversions!(Base); fn f() { Base::from(other::make()); }",
        "base/src/main.rs": conversion,
        "top/src/lib.rs": conversion,
    }
    assert pairs(read(project(files)).deps("file")) == {
        ("base/src/main.rs", "base/src/lib.rs"),
        ("top/src/lib.rs", "base/src/lib.rs"),
    }


def test_files_that_cargo_finds_by_their_place_cannot_move(link):
    files = link(
        TANGLED | {"src/cart/line.rs": "struct Line;", "build.rs": "fn main() {}", "lib.py": "a = 1"}
    ).model.files
    assert set(files.filter(~files["is_front"])["path"]) == {"src/cart/line.rs", "lib.py"}


@pytest.mark.parametrize(("head", "moved"), [("src/cart/mod.rs", ["src/cart/scale.rs"]), ("src/cart/scale.rs", [])])
def test_the_head_of_a_folder_is_not_advised_to_move(project, head, moved):
    shelves = "abcdef"
    files = {
        f"src/stock/{name}.rs": "pub struct Shelf(crate::cart::scale::Scale, super::a::Shelf);" for name in shelves
    }
    files |= {
        "Cargo.toml": package("shop"),
        "src/lib.rs": "mod cart; mod stock;",
        "src/stock/mod.rs": "".join(f"pub mod {name};" for name in shelves),
        "src/cart/mod.rs": "pub mod scale;",
        "src/cart/scale.rs": f"pub struct Scale({', '.join(f'crate::stock::{name}::Shelf' for name in shelves)});",
    }
    files[head] += "mod line;"
    files[head.removesuffix(".rs").removesuffix("/mod") + "/line.rs"] = "struct Line;"
    moves = read(project(files)).moves()
    assert moves["file"].to_list() == moved
    assert not moves["creates_cycle"].any()
