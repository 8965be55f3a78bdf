"""Rust while its files are edited, shared among workers, broken at random or nested deeply."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from source.test_incremental import assert_same
from source.test_rust import TRAITS, TYPES
from source.test_rust_cargo import WITH_TESTS
from source.test_web_edits import broken, snapshot

from riftmap.model.tree import Selection
from riftmap.source.folder import Folder
from riftmap.source.pipeline import jobs
from riftmap.source.pipeline.snapshot import Resources, Snapshot
from riftmap.support.cache import Cache

VERSIONS = {
    "Cargo.toml": ['[package]\nname = "shop"\nedition = "2021"', '[package]\nname = "shop"'],
    "src/lib.rs": [
        "#[macro_use] mod macros; mod a; mod b; mod hub; mod traits; mod user; mod far; mod more;",
        "mod macros; mod a; mod b; mod hub; mod traits; mod user; mod far; #[cfg(test)] mod more;",
    ],
    "src/macros.rs": ["macro_rules! get { ($e:expr) => { $e } }", "macro_rules! get { ($e:expr) => { match $e { Some(v) => v, _ => return } } }"],
    "src/a.rs": [
        "pub struct Coin { pub next: crate::b::Coin } impl Coin { pub fn flip(&self) {} } pub fn make() -> Coin { }",
        "pub struct Coin { pub next: Box<Coin> } impl Coin { pub fn flip(&self) {} } pub fn make() -> Coin { }",
        "pub struct Coin { pub next: Box<Coin> } impl Coin { pub fn spin(&self) {} } pub fn make() -> crate::b::Coin { }",
        "pub struct Coin { pub next: Box<Coin> } impl Coin { pub fn spin(&self) {} } fn make() -> crate::b::Coin { }",
    ],
    "src/b.rs": [
        "pub struct Coin(pub crate::a::Coin); impl Coin { pub fn flip(&self) {} } pub enum Pay { Cash(Coin) }",
        "pub struct Coin(pub Box<Coin>); impl Coin { pub fn flip(&self) {} } pub enum Pay { Cash(Coin) }",
        "pub struct Coin(pub Box<Coin>); impl Coin { pub fn flip(&self) {} } pub enum Pay { Cash(crate::a::Coin) }",
    ],
    "src/hub.rs": [
        "pub use crate::a::Coin; pub use crate::a as side; pub use crate::traits::Shine; pub type Alias = Coin;",
        "pub use crate::b::Coin; pub use crate::a as side; pub use crate::traits::Shine; pub type Alias = Coin;",
        "pub use crate::b::Coin; pub use crate::b as side; pub use crate::traits::Shine; pub type Alias = Coin;",
        "pub use crate::b::Coin; pub use crate::b as side; pub type Alias = Coin;",
        "pub use crate::a::*; pub use crate::b as side; pub type Alias = Coin;",
    ],
    "src/traits.rs": [
        "pub trait Shine { fn shine(&self) {} } impl<T> Shine for T {} pub trait Mark { }",
        "pub trait Shine { fn shine(&self) {} fn flip(&self) {} } impl<T> Shine for T {} pub trait Mark { }",
        "pub trait Shine { fn shine(&self) {} } impl<T> Shine for T {} pub trait Mark { fn mark(&self) {} }",
    ],
    "src/more.rs": [
        "use crate::a::Coin; impl Coin { pub fn more(&self) {} } impl crate::traits::Mark for Coin {}",
        "use crate::b::Coin; impl Coin { pub fn more(&self) {} } impl crate::traits::Mark for Coin {}",
        "use crate::b::Coin; impl std::ops::Deref for Coin { type Target = crate::a::Coin; }",
    ],
    "src/user.rs": [
        "use crate::hub::*; pub fn f(c: Coin, d: Alias) -> side::Coin { c.flip(); c.shine(); d.more(); make().flip() }",
        "use crate::hub::*; pub fn f(c: Option<Coin>) -> Coin { get!(c).next.flip() } #[test] fn t() { f().spin() }",
    ],
    "src/far.rs": [
        "fn g() { crate::user::f().flip(); crate::user::f().0.flip(); crate::a::make().next.more(); }",
        "use crate::b::Pay; fn g(p: Pay) { let Pay::Cash(c) = p; c.flip(); c.spin(); }",
    ],
}  # fmt: skip
FIRST = {path: versions[0] for path, versions in VERSIONS.items()}


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_snapshot_equals_a_fresh_one(project, seed):
    random = Random(seed)
    files = dict(FIRST)
    patched = None
    for _ in range(40):
        path = random.choice(list(VERSIONS))
        files[path] = random.choice([version for version in VERSIONS[path] if version != files[path]])
        root = project(files)
        patched = snapshot(root, patched)
        assert_same(patched.model(), snapshot(root).model())


def test_the_number_of_workers_changes_nothing(project, monkeypatch):
    root = project(FIRST | {"src/types.rs": TYPES, "src/worth.rs": TRAITS})
    alone = snapshot(root).model()
    monkeypatch.setattr(jobs, "PARALLEL_LINK_BYTES", 0)
    with ThreadPoolExecutor(1) as executor:
        shared = Snapshot(Folder(root), Selection(), Resources(Cache(False), workers=5, executor=executor))
        assert_same(shared.model(), alone)


@pytest.mark.parametrize("seed", range(2))
def test_broken_files_stop_nothing(project, seed):
    random = Random(seed)
    texts = [TYPES, TRAITS, WITH_TESTS, *(text for path in list(VERSIONS)[1:] for text in VERSIONS[path])]
    files = {f"src/m{number}.rs": broken(random.choice(texts), random) for number in range(400)}
    files |= {f"src/cut{end}.rs": WITH_TESTS[:end] for end in range(seed, len(WITH_TESTS), 11)}
    code = snapshot(project(FIRST | files))
    for model in (code.model(words=True), code.model_with_tests()):
        assert "shop.a.Coin" in model.entities["name"]
        assert len(model.coverage.partial) > 200
        assert sum(left.reason == "unreadable" for left in model.coverage.skipped) < 10


DEEP = 3000


@pytest.mark.parametrize(
    "source",
    [
        "fn f() { " + "(" * DEEP + "1" + ")" * DEEP + " }",
        "fn f(a: A) { a" + ".b()" * DEEP + " }",
        "fn f() { " + "m!(" * DEEP + "1" + ")" * DEEP + " }",
        "m! { " * DEEP + "}" * DEEP,
        "type A = " + "Vec<" * DEEP + "u8" + ">" * DEEP + ";",
        "#[cfg(" + "not(" * DEEP + "test" + ")" * DEEP + ")] fn f() {}",
        "".join(f"type A{n} = A{n + 1};" for n in range(DEEP)) + "fn f(a: A0) { a.b() }",
        "".join(f"use self::A{n + 1} as A{n};" for n in range(DEEP)) + "fn f(a: A0) { a.b() }",
        "".join(f"type A{n + 1} = (A{n}, A{n});" for n in range(60)) + "fn f(a: A60) { let b: A60 = a.clone(); }",
        "struct A; impl std::ops::Deref for A { type Target = A; } trait T: T {} fn f(a: A, t: &dyn T) { a.b(); t.b() }",
    ],
    ids=lambda source: source[:24],
)
def test_a_deep_or_circular_file_stops_nothing(link, source):
    assert "shop.a.Coin" in link(FIRST | {"src/deep.rs": source}).metrics


@pytest.mark.parametrize("line", ["use ::;", "use ::*;", "use ::{};", "use {::};", "use :: as x;"])
def test_a_path_of_a_bare_root_stops_nothing(project, line):
    model = snapshot(project({"src/lib.rs": f"pub struct Cart;\n{line}\nfn f() {{ x(); }}\n"})).model()
    assert model.entities["name"].str.ends_with("Cart").any()
