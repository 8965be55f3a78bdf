"""Rust's modules, names, types and macros."""

import pytest

from riftmap import Analysis

MANIFEST = {"Cargo.toml": '[package]\nname = "shop"\nedition = "2021"'}


@pytest.fixture
def crate(link):
    """The package `shop`, from the files below its `src`."""
    return lambda files: link(MANIFEST | {f"src/{path}": text for path, text in files.items()})


def calls_of(code, function):
    deps = code.analysis.deps("function").filter(source=function)
    return {name.removeprefix("shop.") for name in deps["target"]}


def test_mod_lines_make_the_tree(crate):
    code = crate(
        {
            "lib.rs": 'mod a; mod b; #[path = "odd/place.rs"] mod c; mod d { mod e; } mod r#type; include!("more.rs");',
            "a.rs": "mod inner; struct A;",
            "a/inner.rs": "struct Inner;",
            "b/mod.rs": "mod inner; struct B;",
            "b/inner.rs": "struct Inner;",
            "odd/place.rs": "mod beside; struct C;",
            "odd/beside.rs": "struct Beside;",
            "d/e.rs": "struct E;",
            "type.rs": "struct Raw;",
            "more.rs": "struct More(a::A);",
            "stray/file.rs": "struct Stray;",
        }
    )
    assert dict(code.model.entities.filter(kind="struct").select("name", "package").iter_rows()) == {
        "shop.a.A": "shop.a",
        "shop.a.inner.Inner": "shop.a",
        "shop.b.B": "shop.b",
        "shop.b.inner.Inner": "shop.b",
        "shop.c.C": "shop.c",
        "shop.c.beside.Beside": "shop.c",
        "shop.d.e.E": "shop.d",
        "shop.type.Raw": "shop",
        "shop.more.More": "shop",
        "shop.stray.file.Stray": "shop.stray",
    }
    assert code.uses("shop.more.More") == {"shop.a.A"}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("use crate::money::coin::Coin;", "Coin"),
        ("use super::money::{self, coin::{Coin as Piece}};", "Piece"),
        ("use crate::money::{self as cash};", "cash::Coin"),
        ("use crate::money::*;", "Coin"),
        ("use crate::prelude::*;", "Cash"),
        ("use crate::prelude::*; use coin::*;", "Coin"),
        ("type Piece = crate::money::Coin;", "Piece"),
        ("", "self::super::Coin"),
    ],
)
def test_a_name_leads_to_its_definition(crate, line, name):
    code = crate(
        {
            "lib.rs": "mod money; mod cart; mod fake; pub use money::*;"
            "mod prelude { pub use crate::money::{coin, Coin as Cash}; }",
            "money.rs": "pub mod coin; pub use self::coin::Coin;",
            "money/coin.rs": "pub struct Coin; impl Coin { pub fn flip(&self) {} }",
            "fake.rs": "pub struct Coin; impl Coin { pub fn flip(&self) {} }",
            "cart.rs": f"{line} fn f(coin: {name}) {{ coin.flip() }}",
        }
    )
    assert calls_of(code, "shop.cart.f") == {"money.coin.Coin.flip"}
    assert code.kinds("shop.money") == {("shop.money.coin.Coin", "reexport")}
    assert not code.unresolved


def test_the_nearest_name_wins_and_a_glob_brings_no_private_one(crate):
    source = """
        mod a { pub fn one() {} pub fn two() {} fn three() {} pub fn four() {} pub fn five() {} }
        mod b { pub fn three() {} }
        use a::*;
        use b::*;
        fn one() {}
        fn f(four: fn()) { one(); two(); three(); four(); { fn five() {} five(); } }
    """
    assert calls_of(crate({"lib.rs": source}), "shop.f") == {"one", "a.two", "b.three"}


def test_imports_in_a_circle_end(crate):
    code = crate({"lib.rs": "mod a { pub use crate::b::{*, X}; } mod b { pub use crate::a::{*, X}; } fn f(x: a::X) {}"})
    assert not code.uses("shop")
    assert code.unresolved


TYPES = """
    use std::{collections::HashMap, rc::Rc, cell::RefCell, sync::{Arc, Mutex}};
    #[derive(Clone, Default)]
    pub struct Coin { pub year: u32 }
    impl Coin { pub fn flip(&self) -> bool { true } }
    pub struct Decoy;
    impl Decoy { pub fn flip(&self) -> bool { true } }
    pub struct Purse(Coin);
    impl std::ops::Deref for Purse { type Target = Coin; fn deref(&self) -> &Coin { &self.0 } }
    pub enum Pay { Cash(Coin), Mixed { decoy: Decoy, coin: Coin } }
    pub struct Holder<T> { item: T }
    pub trait Mint { type Made; fn mint(&self) -> Self::Made; }
    fn same<T>(value: T) -> T { value }
    async fn later() -> Result<Coin, ()> { todo!() }
"""


@pytest.mark.parametrize(
    ("parameter", "body"),
    [
        ("&mut Coin", "x.flip();"),
        ("Coin", "Coin::flip(&x);"),
        ("Coin", "x.clone().flip();"),
        ("Decoy", "let x = Coin { year: 1 }; x.flip();"),
        ("Coin", "{ let x = Decoy; } x.flip();"),
        ("Coin", "same(x).flip();"),
        ("Purse", "x.flip();"),
        ("Purse", "let Purse(coin) = x; coin.flip();"),
        ("Pay", "match x { Pay::Cash(coin) => coin.flip(), _ => false };"),
        ("Pay", "if let Pay::Mixed { coin, .. } = x { coin.flip(); }"),
        ("Option<Coin>", "let Some(coin) = x else { return }; coin.flip();"),
        ("Option<Box<Coin>>", "x?.flip();"),
        ("Holder<Coin>", "x.item.flip();"),
        ("(Decoy, Coin)", "x.1.flip();"),
        ("&[Coin]", "x[0].flip();"),
        ("Vec<Coin>", "for (_, coin) in x.iter().enumerate() { coin.flip(); }"),
        ("Vec<Holder<Coin>>", "x.iter().map(|each| &each.item).filter(|coin| coin.flip());"),
        ("Vec<Coin>", "x.iter().map(Coin::flip);"),
        ("HashMap<Decoy, Coin>", "x.values().next().unwrap().flip();"),
        ("Arc<Mutex<Coin>>", "x.lock().unwrap().flip();"),
        ("Rc<RefCell<Coin>>", "x.borrow_mut().flip();"),
        ("impl Mint<Made = Coin>", "x.mint().flip();"),
        ("impl Fn() -> Coin", "x().flip();"),
        ("()", "later().await?.flip();"),
        ("Coin", "let mut all = Vec::new(); all.push(x); all[0].flip();"),
        ("Coin", 'println!("{} {a}", 1, a = x.flip());'),
        ("Coin", "vec![x; 2][0].flip();"),
        ("Pay", "matches!(x, Pay::Cash(coin) if coin.flip());"),
        ("Coin", "odd!(when x.flip() => @done);"),
        ("Coin", "odd!(call Coin::flip(&x) now);"),
    ],
)
def test_types_flow_to_the_receiver(crate, parameter, body):
    code = crate({"lib.rs": f"{TYPES} async fn f(x: {parameter}) {{ {body} }}"})
    assert {name for name in calls_of(code, "shop.f") if name.endswith("flip")} == {"Coin.flip"}


@pytest.mark.parametrize(
    "body", ["other::make().flip();", '"x.flip()"; /* x.flip() /* */ x.flip() */ r#"" x.flip()"#;', "quote!(x.flip());"]
)
def test_no_call_is_guessed(crate, body):
    assert not calls_of(crate({"lib.rs": f"{TYPES} fn f(x: Coin) {{ {body} }}"}), "shop.f")


TRAITS = """
    pub struct Coin;
    pub struct Note;
    pub trait Worth { fn worth(&self) -> u32; fn double(&self) -> u32 { 2 * self.worth() } }
    pub trait Rare: Worth {}
    impl Worth for Coin { fn worth(&self) -> u32 { 1 } }
    impl Worth for Note { fn worth(&self) -> u32 { 5 } }
    impl Note { fn worth(&self) -> u32 { 6 } }
    impl From<Coin> for Note {
        fn from(_: Coin) -> Note { Note } }
    impl From<&str> for Note {
        fn from(_: &str) -> Note { Note } }
    pub trait Shine { fn shine(&self) {} }
    impl<T: Worth> Shine for T {}
"""


@pytest.mark.parametrize(
    ("function", "target", "line"),
    [
        ("fn f(x: Coin) { x.worth(); }", "Coin.worth", 5),
        ("fn f(x: Coin) { x.double(); }", "Worth.double", 3),
        ("fn f(x: Note) { x.worth(); }", "Note.worth", 7),
        ("fn f(x: Note) { <Note as Worth>::worth(&x); }", "Note.worth", 6),
        ("fn f(x: Note) { Worth::worth(&x); }", "Note.worth", 6),
        ("fn f(x: Box<dyn Worth + Send>) { x.worth(); }", "Worth.worth", 3),
        ("fn f<T>(x: T) where T: Rare { x.worth(); }", "Worth.worth", 3),
        ("fn f(x: Coin) { Note::from(x); }", "Note.from", 9),
        ('fn f() { Note::from("five"); }', "Note.from", 11),
        ("fn f(x: Coin) { x.shine(); }", "Shine.shine", 12),
    ],
)
def test_a_call_leads_to_what_the_compiler_picks(crate, function, target, line):
    deps = crate({"lib.rs": TRAITS + function}).analysis.deps("function").filter(source="shop.f")
    assert deps.select("target", "target_line").rows() == [(f"shop.{target}", line)]


def test_a_call_on_a_pin_leads_to_what_it_holds(crate):
    source = """
        use std::pin::Pin;
        trait Read { fn poll(self: Pin<&mut Self>); }
        impl<P> Read for Pin<P> { fn poll(self: Pin<&mut Self>) {} }
        struct File;
        impl Read for File { fn poll(self: Pin<&mut Self>) {} }
        fn f(mut file: File) { Pin::new(&mut file).poll() }
    """
    assert calls_of(crate({"lib.rs": source}), "shop.f") == {"File.poll"}


def test_a_conversion_from_another_type_is_not_the_one_that_is_written(crate):
    source = "struct A; struct B; struct C; impl From<A> for C { fn from(_: A) -> C { C } } fn f(b: B) { C::from(b); }"
    assert not calls_of(crate({"lib.rs": source}), "shop.f")


def test_a_method_redefines_that_of_its_trait(crate):
    code = crate({"lib.rs": TRAITS})
    assert ("shop.Worth", "implements") in code.kinds("shop.Coin")
    assert ("shop.Worth", "extends") in code.kinds("shop.Rare")
    symbols = code.analysis.symbols()
    assert (
        symbols.filter(name="shop.Coin.worth")["redefines"].item()
        == symbols.filter(name="shop.Worth.worth")["key"].item()
    )


def test_an_impl_belongs_to_its_type_but_a_call_depends_on_its_file(crate):
    code = crate(
        {
            "lib.rs": "mod coin; mod flip; mod game;",
            "coin.rs": "pub struct Coin { pub up: bool }",
            "flip.rs": "impl crate::coin::Coin {\n    pub fn flip(&mut self) { self.up = !self.up }\n}",
            "game.rs": "pub struct Game(crate::coin::Coin);\nimpl Game { fn play(&mut self) { self.0.flip() } }",
        }
    )
    assert code.values("shop.coin.Coin", "wmc", "loc", "fields") == (1, 4, 1)
    assert code.uses("shop.game.Game") == {"shop.coin.Coin"}
    assert set(code.analysis.deps("file").select("source", "target", "kind").iter_rows()) == {
        ("src/flip.rs", "src/coin.rs", "access"),
        ("src/flip.rs", "src/coin.rs", "type"),
        ("src/game.rs", "src/coin.rs", "type"),
        ("src/game.rs", "src/coin.rs", "signature"),
        ("src/game.rs", "src/flip.rs", "call"),
    }


def test_macros_are_found_by_their_scope(crate):
    code = crate(
        {
            "lib.rs": "#[macro_use] mod early; mod named; mod user; mod help;",
            "early.rs": "macro_rules! log { () => { $crate::help::write() } }",
            "named.rs": "macro_rules! tick { () => {} } pub(crate) use tick;",
            "help.rs": "pub fn write() {}",
            "user.rs": "fn f() { log!(); crate::named::tick!(); println!(); }",
        }
    )
    assert code.kinds("shop.user") == {("shop.early", "macro"), ("shop.named", "macro")}
    assert code.uses("shop.early") == {"shop.help"}


@pytest.mark.parametrize(
    "wrapper",
    [
        "cfg_net! { ITEM }",
        "cfg_if::cfg_if! { if #[cfg(unix)] { ITEM } else { } }",
        "variants! { stable: { ITEM }, unstable: { } }",
    ],
)
def test_items_that_are_given_to_a_macro_are_read(crate, wrapper):
    items = wrapper.replace("ITEM", "mod net; pub fn open() { net::dial() }")
    code = crate({"lib.rs": f"{items}\nfn f() {{ open() }}", "net.rs": "pub fn dial() {}"})
    assert calls_of(code, "shop.f") == {"open"}
    assert calls_of(code, "shop.open") == {"net.dial"}


def test_every_platform_is_read_and_a_name_means_that_of_linux(crate):
    source = """
        #[cfg(windows)] struct Pipe { handle: u32 }
        #[cfg(windows)] impl Pipe { fn open(&self) -> u32 { self.handle } fn close(&self) {} }
        #[cfg(unix)] struct Pipe { fd: u32 }
        #[cfg(unix)] impl Pipe { fn open(&self) -> u32 { self.fd } }
        fn f(pipe: Pipe) { pipe.open(); }
    """
    code = crate({"lib.rs": source})
    assert code.analysis.metrics().filter(name="shop.Pipe").sort("line")["wmc"].to_list() == [2, 1]
    assert code.analysis.deps("function").select("target", "target_line").rows() == [("shop.Pipe.open", 4)]
    assert not code.unresolved


@pytest.mark.parametrize(
    ("body", "complexity", "cognitive"),
    [
        ("g()?;", 1, 0),
        ("if a && b { } else if c { } else { }", 4, 4),
        ("match a { 1 | 2 => (), 3 if b => (), _ => () }", 4, 2),
        ("let Some(a) = b else { return };", 2, 1),
        ("'all: loop { while a { for b in c { break 'all; } } }", 4, 7),
        ("a.map(|b| if b { 1 } else { 2 });", 2, 3),
        ("assert!(a || b);", 2, 1),
    ],
)
def test_complexity(crate, body, complexity, cognitive):
    rows = crate({"lib.rs": f"fn f() {{ {body} }}"}).analysis.metrics(level="function")
    assert rows.select("complexity", "cognitive").rows() == [(complexity, cognitive)]


@pytest.mark.parametrize(
    "source",
    [
        'unsafe extern "C" { pub safe fn abs(x: i32) -> i32; pub unsafe static ERRNO: i32; }',
        "struct Marker<T> where T: Send;",
        "fn g(p: P) { let P { #[cfg(unix)] fd, .. } = p; }",
        "fn g() { try!(h()); str![]; }",
        "macro_rules! m { ($d:tt ~ $) => {} }",
        "fn g(a: Option<u8>) { if let Some(b) = a && b > 1 {} }",
        "fn g(a: Box<dyn 'static + Send>) { match a { P { char: char @ ('a' | 'b') } => () } }",
        "fn g(a: P) { let P { box inner } = a; }",
        "pub macro twice($a:expr) { $a + $a }",
    ],
)
def test_valid_syntax_is_read_whole(crate, source):
    code = crate({"lib.rs": f"{source}\nstruct Last;"})
    assert not code.partial
    assert "shop.Last" in code.metrics


def test_libraries_are_listed_by_their_crates(link):
    manifest = MANIFEST["Cargo.toml"] + '\n[dependencies]\nserde-json = "1"\nlog = "1"'
    source = 'use std::fs::File; fn f(a: File, b: Vec<u8>) { serde_json::to_string(&b); log::warn!("x"); }'
    code = link({"Cargo.toml": manifest, "src/lib.rs": source})
    assert set(code.analysis.libraries()["library"]) == {"std", "serde_json", "log"}


def test_words_come_from_names_and_comments_but_not_from_tests(project):
    source = "/// Counts pennies.\npub fn tally_coins(size: usize) {}\n#[cfg(test)]\nmod tests { fn zebra() {} }"
    words = Analysis(project({"lib.rs": source}), cache=False).model(words=True).words
    assert set(words.vocabulary) == {"counts", "pennies", "tally", "coins", "size"}
