import pytest

GOODS = {
    "shop/__init__.py": "",
    "shop/goods.py": """
        class Lid:
            def twist(self): ...
        class Cork:
            def twist(self): ...
        class Jar:
            def __init__(self):
                self.lid = Lid()
            def spare(self) -> "Lid | None": ...
            @property
            def top(self):
                return self.lid
        def jars() -> list[Jar]: ...
    """,
}


def user(link, code):
    linked = link(GOODS | {"shop/user.py": code})
    assert not linked.partial
    return linked


@pytest.mark.parametrize(
    "body",
    [
        "Jar().lid.twist()",
        "jar = Jar(); jar.spare().twist()",
        "Jar().top.twist()",
        "[jar.lid.twist() for jar in jars() if Jar]",
        "jars()[0].lid.twist(); Jar",
        "jar: 'Optional[Jar]' = unknown; jar.lid.twist()",
        "with Jar() as jar: jar.lid.twist()",
    ],
)
def test_types_flow_through_attributes_results_and_annotations(link, body):
    linked = user(
        link, f"from shop.goods import Jar, jars\nclass Cook:\n    def work(self, unknown):\n        {body}\n"
    )
    assert linked.uses("shop.user.Cook") - {"shop.goods"} == {"shop.goods.Jar", "shop.goods.Lid"}


def test_a_method_of_an_unknown_value_is_counted_and_not_guessed(link):
    linked = user(link, "def work(thing):\n    thing.twist()\n")
    assert (linked.uses("shop.user"), linked.unresolved) == (set(), {"?.twist"})


@pytest.mark.parametrize(
    "code",
    [
        "    def work(self, Jar): return Jar()",
        "    def work(self):\n        print(lambda: Jar)\n        Jar = 1",
        "    def work(self): return [Jar for Jar in range(3)]",
        "    def work[Jar](self, given: Jar): ...",
        "    def work(self, kind: Literal['Jar']): return f(Jar=1)",
    ],
)
def test_a_local_name_hides_an_import_which_then_is_the_modules_edge(link, code):
    linked = user(link, f"from shop.goods import Jar\nclass Cook:\n{code}\n")
    assert linked.uses("shop.user.Cook") == set()
    assert linked.kinds("shop.user") == {("shop.goods.Jar", "import")}


def test_a_method_does_not_see_the_names_of_its_class(link):
    linked = user(link, "from shop.goods import Jar\nclass Cook:\n    Jar = None\n    def work(self): return Jar()\n")
    assert linked.uses("shop.user.Cook") == {"shop.goods.Jar"}


def test_a_name_is_followed_through_stars_renames_and_aliases_but_not_past_all(link):
    linked = link(
        GOODS
        | {
            "shop/front/__init__.py": "from ..goods import *\nPot = Jar\n__all__ = ['Pot']\n",
            "shop/user.py": "from shop.front import *\nclass Cook(Pot):\n    cork = Cork()\n",
        }
    )
    assert linked.kinds("shop.user.Cook") == {("shop.goods.Jar", "extends")}
    assert "Cork" in linked.unresolved


def test_imports_for_type_checking_and_in_functions_are_marked(link):
    code = """
        from typing import TYPE_CHECKING
        from shop.goods import Cork
        if TYPE_CHECKING:
            from shop.goods import Jar
        def work(jar: "Jar"):
            from shop.goods import Lid
            jar.spare()
            return Lid(), Cork()
    """
    edges = user(link, code).deps.filter(source="shop.user")
    flags = {
        (target, only, late)
        for target, kind, only, late in edges.select("target", "kind", "type_only", "deferred").rows()
        if kind != "signature"
    }
    assert flags == {
        ("shop.goods.Jar", True, False),
        ("shop.goods.Lid", False, True),
        ("shop.goods.Cork", False, False),
    }


def test_a_class_can_extend_the_import_that_it_replaces_and_a_sibling_in_a_class_body(link):
    linked = user(
        link, "from shop.goods import Jar\nclass Jar(Jar):\n    class A: ...\n    class B(A): ...\nclass C(Jar.B): ..."
    )
    assert linked.kinds("shop.user.Jar") == {("shop.goods.Jar", "extends")}
    assert linked.kinds("shop.user.Jar.B") == {("shop.user.Jar.A", "extends")}
    assert linked.kinds("shop.user.C") == {("shop.user.Jar.B", "extends")}


def test_the_standard_library_beats_a_sibling_of_the_same_name(link):
    linked = link({"p/__init__.py": "", "p/queue.py": "class Queue: ...", "p/a.py": "from queue import Queue\nQueue()"})
    assert linked.uses("p.a") == set()
    assert linked.analysis.libraries()["library"].to_list() == ["queue"]


@pytest.mark.parametrize(
    ("folder", "written"),
    [
        ("src/ns/lib", "ns.lib"),
        ("backend/lib", "lib"),
        ("ns/deep/lib", "ns.deep.lib"),
        ("services/api/ns/lib", "ns.lib"),
    ],
)
def test_the_projects_own_imports_tell_a_source_root_from_a_namespace_package(link, folder, written):
    files = {"__init__.py": "", "a.py": "class A: ...", "b.py": f"from {written}.a import A\nclass B(A): ..."}
    linked = link({f"{folder}/{name}": code for name, code in files.items()})
    assert linked.uses(f"{written}.b.B") == {f"{written}.a.A"}


def test_a_package_that_is_analysed_alone_keeps_its_full_name(link):
    linked = link({"__init__.py": "", "a.py": "class A: ...", "b.py": "from big.project.a import A\nclass B(A): ..."})
    assert linked.uses("big.project.b.B") == {"big.project.a.A"}


def test_a_script_sees_the_files_beside_it(link):
    linked = link(
        {"tools/run.py": "import util\nutil.go()", "tools/util.py": "def go(): ...", "other/util.py": "def go(): ..."}
    )
    assert linked.analysis.deps("file").select("source", "target").rows() == [("tools/run.py", "tools/util.py")]


def test_a_stub_adds_types_but_no_second_entity(link):
    stubs = {
        "shop/make.py": "def make(): return build()",
        "shop/make.pyi": "from shop.goods import Jar\ndef make() -> Jar: ...",
        "shop/_fast.pyi": "class Wheel: ...",
        "shop/user.py": "from shop.make import make\nfrom shop._fast import Wheel\nmake().spare(), Wheel()",
    }
    linked = link(GOODS | stubs)
    assert linked.uses("shop.user") == {"shop.make", "shop.goods.Jar", "shop._fast.Wheel"}
    assert linked.model.entities["name"].is_unique().all()
    assert linked.values("shop.make", "wmc", "loc") == (1, 1)


def test_object_and_metaclasses_are_no_bases_and_the_longest_path_counts(link):
    code = """
        from typing import Generic
        import json
        class Meta(type): ...
        class A(object, metaclass=Meta): ...
        class B(A, Generic[T]): ...
        class C(B, A): ...
        class D(json.JSONEncoder): ...
        def local():
            class Hidden(A): ...
    """
    linked = link({"m.py": code})
    assert [linked.metrics[f"m.{name}"]["dit"] for name in "ABCD"] == [1, 2, 3, 2]
    assert linked.values("m.A", "noc") == (3,)
    assert "m.Hidden" not in linked.metrics


def test_circular_imports_and_definitions_end(link):
    linked = link(
        {
            "a.py": "from b import *\nfrom b import x\ny = y.next\nclass A(B): ...",
            "b.py": "from a import *\nfrom a import x\nclass B(A): ...",
        }
    )
    assert linked.uses("a.A") == {"b.B"}
