"""A call in Java or C# leads to the function that the compiler picks."""

import msgspec
import pytest

from riftmap import Analysis
from riftmap.source.linking.nominal import register


@pytest.fixture
def callees(project):
    """What the function `f` calls or creates, as `Class.name(signature)`."""

    def read(files):
        model = Analysis(project(files), workers=1, cache=False).model()
        assert not model.coverage.partial
        symbols = model.symbols.rows(named=True)
        return {
            "{name}({signature})".format(**symbols[row["target"]])
            for row in model.references.between_symbols().iter_rows(named=True)
            if symbols[row["source"]]["name"].endswith(".f")
            and symbols[row["target"]]["kind"] in ("method", "constructor")
        }

    return read


COIN = """
    class Coin {
        Coin() { }
        Coin(String mark) { }
        Coin(int value) { }
        static Coin of(String mark, int value) { return null; }
        static Coin of(String mark) { return null; }
        void stamp(int year) { }
        void stamp(long year) { }
        void stamp(Coin model) { }
        void stamp() { }
    }
"""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("marks.stream().map(Coin::of);", {"Coin.of(String)"}),
        ("marks.stream().map(Coin::new).forEach(Coin::stamp);", {"Coin.Coin(String)", "Coin.stamp()"}),
        ("LongConsumer c = coin::stamp;", {"Coin.stamp(long)"}),
        ("BiConsumer<Coin, Coin> c = Coin::stamp;", {"Coin.stamp(Coin)"}),
        ("Object c = (IntFunction<Coin>) Coin::new;", {"Coin.Coin(int)"}),
        ("Outside.take(Coin::new);", {"Coin.Coin()"}),
        ("marks.stream().collect(Coin::new, (c, mark) -> c.stamp(1), null);", {"Coin.Coin()", "Coin.stamp(int)"}),
        ('new Coin("rare") { };', {"Coin.Coin(String)"}),
        ("later.thenApply(c -> { c.stamp(); return c; });", {"Coin.stamp()"}),
    ],
)
def test_method_references_and_constructors(callees, code, expected):
    user = f"""
        import java.util.*; import java.util.function.*; import java.util.concurrent.*;
        class User {{ void f(List<String> marks, Coin coin, CompletableFuture<Coin> later) {{ {code} }} }}
    """
    assert callees({"Coin.java": COIN, "User.java": user}) == expected


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        pytest.param(
            "interface Two { int a(); int b(); } interface One { int a(); }"
            "void take(Two two) { } void take(One one) { } void f() { take(() -> 1); }",
            {"A.take(One)"},
            id="a lambda needs an interface with one method",
        ),
        pytest.param(
            "interface Job { void run(); } interface Sum { int get(); }"
            "void take(Job job) { } void take(Sum sum) { } void f() { take(() -> 1); }",
            {"A.take(Sum)"},
            id="a lambda with a result",
        ),
        pytest.param(
            "interface Job { void run(); } interface Sum { int get(); }"
            "void take(Sum sum) { } void take(Job job) { } void f() { take(() -> { }); }",
            {"A.take(Job)"},
            id="a lambda without one",
        ),
        pytest.param(
            "interface Ear { void notify(A news); } void go() { } void f() { Ear ear = news -> news.go(); }",
            {"A.go()"},
            id="a method that only shares its name with one of Object",
        ),
        pytest.param(
            "void take(int n) { } void take(A a) { } void take(Object o) { } <T> void f(T any) { take(any); }",
            {"A.take(Object)"},
            id="a type variable without a bound",
        ),
        pytest.param(
            "interface Maker { static void make() { } } static void make() { }"
            "class B implements Maker { void f() { make(); } }",
            {"A.make()"},
            id="an interface's static method is not inherited",
        ),
        pytest.param(
            "interface Top { void go(); } interface Low extends Top { void go(); }"
            "abstract class B implements Top, Low { void f() { go(); } }",
            {"A.Low.go()"},
            id="the interface that overrides",
        ),
        pytest.param(
            "abstract class Base { public abstract void go(); } interface Goer { void go(); }"
            "abstract class B extends Base implements Goer { void f() { go(); } }",
            {"A.Goer.go()"},
            id="of two unrelated abstract methods, the interface's",
        ),
        pytest.param(
            "class Box<T> { Box(T item, java.util.function.Consumer<T> use) { } } void go() { }"
            "void f() { new Box<>(this, a -> a.go()); }",
            {"A.Box.Box(T, java.util.function.Consumer<T>)", "A.go()"},
            id="a lambda that is given to a diamond",
        ),
        pytest.param(
            "record Roll(String... marks) { Roll { } } void f() { new Roll(); }",
            {"A.Roll.Roll(String[])"},
            id="a variadic record",
        ),
    ],
)
def test_overloads_in_java(callees, members, expected):
    assert callees({"A.java": f"class A {{ {members} }}"}) == expected


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("void Get(int a) { } void Get<T>(long a) { } void f() { Get<A>(1); }", {"A.Get(long)"}),
        ("void Put(int a, int b = 0) { } void Put(int a) { } void f() { Put(1); }", {"A.Put(int)"}),
        ("void Run(Action a) { } void Run<T>(Func<T> a) { } void f() { Run(() => 1); }", {"A.Run(Func<T>)"}),
        ("void Run(Func<int> a) { } void Run(Action a) { } void f() { Run(() => { }); }", {"A.Run(Action)"}),
        ("void Run(Func<Task> a) { } void Run(Action a) { } void f() { Run(async () => { }); }", {"A.Run(Func<Task>)"}),
        (
            "void Run(Func<Task> a) { } void Run<T>(Func<Task<T>> a) { } void f(Task<int> t) { Run(() => t); }",
            {"A.Run(Func<Task<T>>)"},
        ),
        ("void Add(List<int> a) { } void Add(List<A> a) { } void f(List<A> a) { Add(a); }", {"A.Add(List<A>)"}),
        (
            "void Go() { } void On(Action<A, A, A, A> a) { } void f() { On((a, b, c, d) => d.Go()); }",
            {"A.On(Action<A, A, A, A>)", "A.Go()"},
        ),
        ("static A() { } A(int a = 0) { } void f() { new A(); }", {"A.A(int)"}),
        ("void IDisposable.Dispose() { } void Dispose() { } void f() { Dispose(); }", {"A.Dispose()"}),
        ("partial void Hook(); void f() { Hook(); } } partial class A { partial void Hook() { }", {"A.Hook()"}),
    ],
)
def test_overloads_in_csharp(callees, members, expected):
    assert callees({"A.cs": f"partial class A {{ {members} }}"}) == expected


@pytest.mark.parametrize("language", ["java", "cs"])
@pytest.mark.parametrize(
    ("code", "writes"),
    [
        ("n = 1;", {True}),
        ("this.n = 1;", {True}),
        ("n += 1;", {True, False}),
        ("n++;", {True, False}),
        ("go(n);", {False}),
    ],
)
def test_a_plain_assignment_is_no_read(link, language, code, writes):
    model = link({f"A.{language}": f"class A {{ int n; void f() {{ {code} }} }}"}).model
    assert set(model.accesses["write"]) == writes
    assert model.references.between_symbols().filter(kind="access")["count"].to_list() == [1]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("Color.Mix()", {"Color.Mix()"}),
        ("Color.Red", set()),
        ("Color.Tone.Dark", set()),
        ("Color.Hue()", {"A.Color()", "Color.Hue()"}),
    ],
)
def test_a_property_named_like_its_type_is_the_type_before_a_static_member(callees, code, expected):
    color = "class Color { public const int Red = 1; public static int Mix() => 1; public int Hue() => 1; "
    user = f"class A {{ Color Color => null; object f() => {code}; }}"
    assert callees({"A.cs": color + "public enum Tone { Dark } }" + user}) == expected


def test_an_object_initialiser_writes(link):
    model = link({"A.cs": "class A { int n; void f() { new A { n = 1 }; } }"}).model
    assert model.accesses["write"].to_list() == [True]


def test_linking_one_file_decodes_only_the_outlines_that_it_needs(project, monkeypatch):
    files = {f"C{n}.java": f"class C{n} {{ void go() {{ }} }}" for n in range(20)}
    root = project(files | {"User.java": "class User { void f(C3 c) { } }"})
    Analysis(root, workers=1).model()
    decoded = []

    def decode(encoded):
        decoded.append(msgspec.msgpack.decode(encoded, type=register.Outline))
        return decoded[-1]

    monkeypatch.setattr(register, "_decode", decode)
    project({"User.java": "class User { void f(C3 c) { c.go(); } }"})
    assert Analysis(root, workers=1).deps().filter(kind="call")["target"].to_list() == ["C3"]
    assert sorted(outline.declarations[0].name for outline in decoded) == ["C3", "User"]
