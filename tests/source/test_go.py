"""What Go's names, types and expressions lead to."""

import pytest

MODULE = {"go.mod": "module example.com/shop\n"}
PARTS = """package m
type A struct{ next *A }
func (A) Go() {}
type B struct{}
func (*B) Go() {}
type Box[T any] struct{ item T }
func (b Box[U]) Get() U { return b.item }
func First[S ~[]E, E any](s S) E { return s[0] }
func Zero[T any]() (zero T) { return }
func Pair() (B, A) { return B{}, A{} }
"""


def calls(linked, source="user"):
    """The names, without package or file, of the functions that those named `source` call."""
    rows = linked.analysis.deps(level="function").filter(kind="call").iter_rows(named=True)
    return {row["target"].split(".go.")[-1].removeprefix("m.") for row in rows if row["source"].endswith(source)}


def file_edges(linked):
    rows = linked.analysis.deps(level="file").iter_rows(named=True)
    return {(row["source"], row["target"]) for row in rows if row["kind"] != "signature"}


@pytest.mark.parametrize(
    "body",
    [
        "var a A; a.Go()",
        "a := &A{}; (*a).next.next.Go()",
        "new(A).Go()",
        "_, a := Pair(); a.Go()",
        "for _, a := range make([]A, 1) { a.Go() }",
        "for a := range map[A]B{} { a.Go() }",
        "m := map[B][]*A{}; if list, ok := m[B{}]; ok { list[1:][0].Go() }",
        "var c chan A; select { case a := <-c: a.Go() }",
        "var x any; x.(A).Go()",
        "var x any; switch v := x.(type) { case A: v.Go(); case B, nil: _ = v }",
        "var b B; { b := A{}; b.Go() }; _ = b",
        "a := A{}; if a := (B{}); true { _ = a }; a.Go()",
        "f := func() A { return A{} }; defer f().Go()",
        "append([]A{}, A{})[0].Go()",
        "A.Go(A{})",
        "type local = A; local{}.Go()",
        "type local struct{ A }; local{}.Go()",
        "for _, row := range []struct{ a A }{{}} { row.a.Go() }",
        "Box[A]{}.Get().Go()",
        "Box[Box[A]]{}.item.item.Go()",
        "First([]A{}).Go()",
        "Zero[A]().Go()",
        "Zero[*A]().Go()",
        "var each func(func(B, A) bool); for _, a := range each { a.Go() }",
        "for a := range maps.Values(map[B]A{}) { a.Go() }",
        "slices.Clone([]A{})[0].Go()",
        "var p atomic.Pointer[A]; p.Load().Go()",
        "a := A{}" + "; a = *a.next; a := a.next.next" * 3 + "\n a.\n next.\n Go()",
    ],
)
def test_a_call_leads_to_the_method_of_the_receivers_type(link, body):
    user = f'package m\nimport ("maps"; "slices"; "sync/atomic")\nfunc user() {{ {body} }}\n'
    linked = link({"parts.go": PARTS, "user.go": user})
    assert calls(linked) & {"A.Go", "B.Go"} == {"A.Go"}
    assert (linked.unresolved, linked.partial) == (set(), set())


@pytest.mark.parametrize("call", ["Zero[A]()", "Zero[*A]()", "Zero[any]()", "Zero[[]A]()", "_ = Zero[m.A]()"])
def test_a_call_with_type_arguments_is_a_call(link, call):
    assert calls(link({"parts.go": PARTS, "user.go": f"package m\nfunc user() {{ {call} }}\n"})) == {"Zero"}


def test_a_local_hides_a_function_and_a_package(link):
    code = (
        'package m\nimport "example.com/shop/tax"\nvar _ tax.Rate\nfunc run() {}\ntype T struct{}\nfunc (T) Of() {}\n'
    )
    code += "func user(run func(), tax T) { run(); tax.Of() }\n"
    linked = link(MODULE | {"m.go": code, "tax/tax.go": "package tax\ntype Rate int\nfunc Of() {}\n"})
    assert calls(linked) == {"T.Of"}


def test_the_shallowest_member_is_promoted_and_a_defined_type_has_no_methods(link):
    code = """
        package m
        type Deep struct{ size int }
        func (Deep) Run() {}
        func (Deep) Rest() {}
        type Middle struct{ Deep }
        type Near struct{}
        func (Near) Run() {}
        type Top struct{ Middle; *Near }
        type Copy Near
        func user(top Top, copy Copy) { top.Run(); top.Rest(); copy.Run() }
    """
    linked = link({"m.go": code})
    assert calls(linked) == {"Near.Run", "Deep.Rest"}
    assert linked.unresolved == {"m.Copy.Run"}
    assert linked.kinds("m.Top") == {("m.Middle", "extends"), ("m.Near", "extends")}
    assert linked.values("m.Top", "dit") + linked.values("m.Deep", "noc") == (3, 1)


def test_a_type_parameter_has_the_methods_of_its_constraint(link):
    code = "package m\ntype Runner interface{ Run() }\nfunc user[T Runner](all ...T) { all[0].Run() }\n"
    assert calls(link({"m.go": code})) == {"Runner.Run"}


def test_methods_in_other_files_belong_to_their_type(link):
    linked = link(
        MODULE
        | {
            "db/store.go": "package db\ntype Store struct{ n int }\nfunc Open() *Store { return nil }\n",
            "db/feed.go": "package db\nfunc (s *Store) Feed() {\n if s.n > 0 { s.n-- }\n}\n",
            "db/user.go": "package db\nfunc (s Store) User() {}\n",
            "ui/ui.go": 'package ui\nimport "example.com/shop/db"\nfunc Show() { db.Open().Feed() }\n',
        }
    )
    assert linked.values("db.Store", "file", "wmc", "loc", "complexity", "fields") == ("db/store.go", 2, 5, 3, 1)
    assert {target for source, target in file_edges(linked) if source == "ui/ui.go"} == {"db/store.go", "db/feed.go"}
    assert {("db/feed.go", "db/store.go"), ("db/user.go", "db/store.go")} <= file_edges(linked)


def test_every_form_of_import(link):
    user = """
        package main
        import (
            . "example.com/shop/dot"
            _ "example.com/shop/driver"
            other "example.com/shop/alias"
            "example.com/shop/go-named"
            "gopkg.in/yaml.v3"
            "net/http"
        )
        func main() { Dotted(); other.F(); odd.F(); yaml.Marshal(); http.Get("") }
    """
    linked = link(
        {
            "go.mod": "module example.com/shop\nrequire gopkg.in/yaml.v3 v3.0.1\n",
            "main.go": user,
            "dot/a.go": "package dot\nfunc Dotted() {}\n",
            "dot/unused.go": "package dot\nfunc Other() {}\n",
            "driver/a.go": "package driver\n",
            "driver/b.go": "package driver\nfunc init() {}\n",
            "alias/a.go": "package alias\nfunc F() {}\n",
            "go-named/a.go": "package odd\nfunc F() {}\n",
        }
    )
    assert linked.kinds("main.go") == {
        ("dot/a.go", "call"),
        ("driver/b.go", "import"),
        ("alias/a.go", "call"),
        ("go-named/a.go", "call"),
    }
    assert set(linked.model.externals["library", "name"].rows()) == {
        ("gopkg.in/yaml.v3", "gopkg.in/yaml.v3.Marshal"),
        ("net/http", "net/http.Get"),
    }
    assert not linked.unresolved


def test_a_key_is_a_field_in_a_struct_and_a_name_in_a_map(link):
    linked = link(
        {
            "type.go": "package m\ntype T struct{ size int }\ntype Table map[int]int\n",
            "constant.go": "package m\nconst size = 1\n",
            "field.go": "package m\nvar _ = []*T{{size: 2}}\n",
            "key.go": "package m\nvar _ = Table{size: 2}\n",
        }
    )
    assert file_edges(linked) == {("field.go", "type.go"), ("key.go", "type.go"), ("key.go", "constant.go")}


def test_a_use_leads_to_each_variant_that_can_be_built_with_it(link):
    linked = link(
        {
            "open_linux.go": "package m\nfunc open() {}\n",
            "open_windows.go": "package m\nfunc open() {}\n",
            "open_other.go": "//go:build !linux && !windows\n\npackage m\nfunc open() {}\n",
            "script.go": "//go:build ignore\n\npackage m\nfunc open() {}\n",
            "all.go": "package m\nvar _ = open\n",
            "posix.go": "// +build darwin linux\n\npackage m\nvar _ = open\n",
        }
    )
    assert linked.model.files.height == 6
    assert linked.uses("all.go") == {"open_linux.go", "open_windows.go", "open_other.go"}
    assert linked.uses("posix.go") == {"open_linux.go", "open_other.go"}


def test_functions_and_their_complexity(link):
    code = """
        package m
        var hook = func(a, b int, rest ...string) {}
        type Runner interface { Run(int) }
        func user(c chan int, x any) {
        outer:
            for {                            // 1
                select {                     // 2
                case <-c: continue outer     // 1
                default:
                }
                switch x.(type) {            // 2
                case int, bool:
                case string:
                default:
                }
            }
            go func() {
                if x == nil || c == nil {    // 2 and 1
                } else if x == 1 {           // 1
                } else {}                    // 1
            }()
        }
    """
    rows = link({"m.go": code}).analysis.metrics(level="function")
    assert set(rows["name", "complexity", "cognitive", "nesting", "parameters"].rows()) == {
        ("m.go.hook", 1, 0, 0, 3),
        ("m.Runner.Run", 1, 0, 0, 1),
        ("m.go.user", 8, 11, 2, 2),
    }


def test_words_come_from_names_and_comments_but_not_from_imports(link):
    code = 'package m\nimport "example.com/zebra"\n// Counts giraffes.\nfunc feedLlama() { _ = "// no" }\n'
    words = link({"m.go": code}).analysis.model(words=True).words
    assert {"giraff", "llama"} <= {word[:6] for word in words.vocabulary}
    assert "zebra" not in words.vocabulary


@pytest.mark.parametrize(
    "code",
    [
        "func user() { _ = new(1 + size()) }",
        "const (a = 1; b = 2)\nfunc user() { size() }",
        "type T struct{}\nfunc (t T) Map[U any](u U) {}\nfunc user() { size() }",
        "type Set[T comparable] = map[T]bool\nfunc user() { for range size() {} }",
        "func user() { größe := size; _ = größe; size() }",
    ],
)
def test_valid_syntax_is_read_whole(link, code):
    linked = link({"m.go": f"package m\nfunc size() int\n{code}"})
    assert (calls(linked), linked.partial) == ({"size"}, set())


@pytest.mark.parametrize(
    "code",
    [
        "type A B\ntype B A\nvar x A",
        "type A = B\ntype B = A\nvar x A",
        "type A struct{ *A }\nvar x A",
        "type A interface{ A }\nvar x A",
        "var x = y\nvar y = x",
        "var x x",
        "type A[T any] struct{ *A[[]T] }\nvar x A[int]",
        "var x " + "[]" * 500 + "int",
        "".join(f"var x{number or ''} = x{number + 1}\n" for number in range(3000)),
    ],
    ids=range(9),
)
def test_definitions_without_an_end_stop_nothing(link, code):
    linked = link({"m.go": f"package m\n{code}\nfunc size() {{}}\nfunc user() {{ x.Missing(); size() }}\n"})
    assert calls(linked) == {"size"}


@pytest.mark.parametrize(
    "code", ["func f(c Cart) { g(c..Items) }", "func f(c Cart) { g(c.Items..Size()) }", "var log log.Logger"]
)
def test_a_half_typed_name_stops_nothing(link, code):
    assert calls(link({"m.go": f"package m\nfunc size() {{}}\nfunc user() {{ size() }}\n{code}\n"})) == {"size"}


def test_a_broken_file_is_listed_and_keeps_the_rest(link):
    linked = link({"m.go": "package m\nfunc size() {}\nfunc user() { size() }\nfunc broken( {\n"})
    assert (calls(linked), linked.partial) == ({"size"}, {"m.go"})
