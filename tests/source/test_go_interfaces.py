"""Which Go types satisfy which interfaces."""

from functools import partial

import pytest

import riftmap

MODULE = {"go.mod": "module example.com/shop\n"}
STORE = "package m\ntype Item struct{}\ntype Store interface { Get(key string) (*Item, error); Drop() }\n"
GET = "Get(string) (item *Item, err error) { return }"


def fits(linked):
    names = linked.model.symbols["name"]
    return {(names[symbol], names[interface]) for symbol, interface in linked.model.satisfies.rows()}


@pytest.mark.parametrize(
    ("code", "satisfies"),
    [
        (f"type T struct{{}}\nfunc (T) {GET}\nfunc (*T) Drop() {{}}", True),
        (f"type T func()\nfunc (T) {GET}\nfunc (T) Drop() {{}}", True),
        (f"type In struct{{}}\nfunc (In) {GET}\ntype T struct{{ In }}\nfunc (T) Drop() {{}}", True),
        ("type T struct{ Store }", True),
        ("type Same = Item\ntype T int\nfunc (T) Get(string) (*Same, error)\nfunc (T) Drop()", True),
        (f"type T struct{{}}\nfunc (T) {GET}", False),
        (f"type T struct{{}}\nfunc (T) {GET}\nfunc (T) Drop(now bool) {{}}", False),
        ("type T int\nfunc (T) Get(string) (Item, error)\nfunc (T) Drop()", False),
        ("type T struct{ Store; Drop func() }", False),
        (f"type In struct{{}}\nfunc (In) {GET}\nfunc (In) Drop()\ntype T In", False),
        (f"type L int\nfunc (L) Drop()\ntype R int\nfunc (R) Drop()\ntype T struct{{ L; R }}\nfunc (T) {GET}", False),
    ],
)
def test_a_type_satisfies_an_interface_by_its_method_set(link, code, satisfies):
    assert (("m.T", "m.Store") in fits(link({"store.go": STORE, "t.go": f"package m\n{code}\n"}))) == satisfies


def test_embedded_and_generic_interfaces(link):
    code = """
        package m
        import "io"
        type Source interface { io.Closer; Name() string }
        type Cell[T any] interface { Load() T; Save(T) }
        type Number interface { ~int; Name() string }
        type Full struct{}
        func (Full) Close() error
        func (Full) Name() string
        func (Full) Load() int
        func (Full) Save(int)
        type Half struct{}
        func (Half) Name() string
        func (Half) Load() int
        func (Half) Save(string)
    """
    found = fits(link({"m.go": code}))
    assert {pair for pair in found if pair[0].count(".") == 1} == {("m.Full", "m.Source"), ("m.Full", "m.Cell")}


def test_a_coincidence_or_a_private_method_of_another_package_is_no_fit(link):
    files = {
        "api/a.go": "package api\ntype Closer interface{ Close() error }\ntype Sealed interface{ a(); b() }\n",
        "far/a.go": "package far\ntype T int\nfunc (T) Close() error\nfunc (T) a()\nfunc (T) b()\n",
        "near/a.go": 'package near\nimport _ "example.com/shop/api"\ntype T int\nfunc (T) Close() error\n',
    }
    assert fits(link(MODULE | files)) == {("near.T", "api.Closer"), ("near.T.Close", "api.Closer.Close")}


def test_satisfaction_makes_no_edge_and_explain_shows_it(link):
    linked = link(
        MODULE
        | {
            "api/a.go": "package api\ntype Store interface { Put(); Drop() }\nfunc Fill(s Store) { s.Put() }\n",
            "disk/a.go": "package disk\ntype Disk struct{}\nfunc (Disk) Put() {}\nfunc (Disk) Drop() {}\n",
        }
    )
    explain = partial(riftmap.explain, linked.analysis)
    assert linked.analysis.deps(level="package").is_empty()
    assert linked.values("disk.Disk", "cbo", "dit") == (0, 1)
    assert [each.name for each in explain("disk.Disk").satisfies] == ["api.Store"]
    assert [each.name for each in explain("api.Store").satisfied_by] == ["disk.Disk"]
    assert [each.name for each in explain("disk.Disk.Put").overrides] == ["api.Store.Put"]
