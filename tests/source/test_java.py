import pytest

TOOLS = """
package p;
class Saw { Blade blade() { return null; } }
class Blade { void sharpen() {} }
class Drill { void sharpen() {} }
"""


def in_method(link, statements, members=""):
    shop = f"package p; import java.util.*; import java.util.function.*; class Shop {{ {members} void run() {{ {statements} }} }}"
    linked = link({"p/Tools.java": TOOLS, "p/Shop.java": shop})
    assert not linked.partial
    return linked


def test_a_single_import_beats_the_package_which_beats_a_wildcard(link):
    linked = link(
        {
            "a/X.java": "package a; public class X {}",
            "a/Y.java": "package a; public class Y {}",
            "a/Z.java": "package a; public class Z {}",
            "b/X.java": "package b; class X {} class Y {}",
            "b/User.java": "package b; import a.X; import a.*; class User { X x; Y y; Z z; }",
        }
    )
    assert linked.uses("b.User") == {"a.X", "b.Y", "a.Z"}


def test_an_inherited_member_type_beats_a_class_of_the_package(link):
    linked = link(
        {"A.java": "class Item {} class Base { static class Item {} } class Heir extends Base { Item item; }"}
    )
    assert linked.uses("Heir") == {"Base", "Base.Item"}


def test_a_name_in_no_scope_is_reported_and_not_guessed(link):
    linked = link({"a/Far.java": "package a; public class Far {}", "b/User.java": "package b; class User { Far far; }"})
    assert linked.uses("b.User") == set()
    assert linked.unresolved == {"Far"}
    assert linked.model.coverage.resolved_share < 1


@pytest.mark.parametrize(
    "statements",
    [
        "saws.get(0).blade().sharpen();",
        "for (var saw : saws) saw.blade().sharpen();",
        "saws.forEach(saw -> saw.blade().sharpen());",
        "saws.stream().map(saw -> saw.blade()).findFirst().get().sharpen();",
        "saws.stream().map(Saw::blade).forEach(blade -> blade.sharpen());",
        "Optional.of(saws.getFirst()).orElseThrow().blade().sharpen();",
        "new ArrayList<>(saws).iterator().next().blade().sharpen();",
        "Consumer<Saw> use = saw -> saw.blade().sharpen();",
        "Map<String, Saw[]> racks = null; racks.entrySet().iterator().next().getValue()[0].blade().sharpen();",
        "Object any = null; if (any instanceof Saw saw) saw.blade().sharpen();",
        "new Runnable() { public void run() { saws.get(0).blade().sharpen(); } };",
    ],
)
def test_types_flow_through_generics_lambdas_and_the_jdk(link, statements):
    linked = in_method(link, statements, "List<Saw> saws;")
    assert linked.uses("p.Shop") == {"p.Saw", "p.Blade"}
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("argument", "chosen"), [("1", "Blade"), ('"x"', "Drill"), ("'c'", "Blade"), ("1, 2", "Drill")]
)
def test_the_overload_that_javac_would_choose_gives_the_result_type(link, argument, chosen):
    maker = "package p; class Maker { Blade make(long n) {} Drill make(Object o) {} Drill make(int... all) {} }"
    shop = f"package p; class Shop {{ void run(Maker maker) {{ maker.make({argument}).sharpen(); }} }}"
    linked = link({"p/Tools.java": TOOLS, "p/Maker.java": maker, "p/Shop.java": shop})
    assert linked.uses("p.Shop") == {"p.Maker", f"p.{chosen}"}


def test_locals_type_parameters_and_local_classes_hide_classes_only_in_their_scope(link):
    members = """
        <Saw> void generic(Saw saw) {}
        void local() { class Blade {} new Blade(); }
        void variable(String Drill) { Drill.length(); }
    """
    assert in_method(link, "", members).uses("p.Shop") == set()
    assert in_method(link, "new Blade();", members).uses("p.Shop") == {"p.Blade"}


def test_static_imports_lead_to_their_class(link):
    linked = link(
        {
            "a/Sums.java": "package a; public class Sums { public static int add() { return 1; } }",
            "a/Limits.java": "package a; public class Limits { public static int MAX; }",
            "b/User.java": "package b; import static a.Sums.add; import static a.Limits.*; class User { int x = add() + MAX; }",
        }
    )
    assert linked.kinds("b.User") == {("a.Sums", "call"), ("a.Limits", "access")}


def test_a_called_methods_declared_types_are_signature_edges_that_metrics_ignore(link):
    linked = in_method(link, "new Saw().blade();")
    assert linked.kinds("p.Shop") == {("p.Saw", "create"), ("p.Saw", "call"), ("p.Blade", "signature")}
    assert linked.values("p.Shop", "cbo") == (1,)


@pytest.mark.parametrize(
    ("code", "used"),
    [
        ("import module java.base; class A { List<B> all; void f() { all.get(0).c().run(); } }", {"B", "C"}),
        ("class A extends B { A() { int n = 1; super(); } }", {"B"}),
        ("class A { int f(Object o) { return switch (o) { case B _, C _ -> 1; default -> 0; }; } }", {"B", "C"}),
        ("class A { boolean f(Object o) { return o instanceof B.Pair(var c, int _) && c.run(); } }", {"B.Pair", "C"}),
        ("void main() { new B(); }", {"B"}),
    ],
)
def test_the_syntax_of_java_25_parses(link, code, used):
    others = "class B { C c() { return null; } record Pair(C c, int n) {} } class C { boolean run() { return true; } }"
    linked = link({"A.java": code, "B.java": others})
    assert (linked.uses("A"), linked.partial) == (used, set())


def test_a_jdk_base_brings_its_depth_and_any_other_outside_base_adds_one(link):
    code = (
        "import org.lib.Thing; class A extends RuntimeException {} class B extends Thing {} class C extends Object {}"
    )
    linked = link({"A.java": code})
    assert [linked.metrics[name]["dit"] for name in "ABC"] == [4, 2, 1]
    assert linked.metrics["A"]["mfa"] == 1


def test_of_two_classes_with_one_name_the_own_component_wins_and_then_a_dependency(link):
    def pom(name, *needs):
        listed = "".join(f"<dependency><artifactId>{need}</artifactId></dependency>" for need in needs)
        return f"<project><artifactId>{name}</artifactId><dependencies>{listed}</dependencies></project>"

    files = {f"{name}/src/main/java/p/Twin.java": "package p; class Twin {}" for name in ("one", "two")}
    files |= {
        f"{name}/src/main/java/p/{name}.java": f"package p; class {name} {{ Twin twin; }}" for name in ("one", "app")
    }
    linked = link(files | {"one/pom.xml": pom("one"), "two/pom.xml": pom("two"), "app/pom.xml": pom("app", "two")})
    edges = linked.analysis.deps("file").select("source", "target").rows()
    assert sorted((source[:3], target[:3]) for source, target in edges) == [("app", "two"), ("one", "one")]
    assert linked.analysis.deps("component").select("source", "target").rows() == [("app", "two")]


def test_outside_libraries_are_listed_apart_from_the_graph(link):
    code = "package p; import org.slf4j.Logger; import java.util.List; class A { org.apache.commons.io.Util util; }"
    linked = link({"p/A.java": code})
    assert set(linked.analysis.libraries()["library"]) == {"org.slf4j", "java.util", "org.apache.commons"}
    assert linked.deps.is_empty()


def test_a_class_that_lost_its_last_brace_keeps_its_members(link):
    linked = link(
        {
            "A.java": "class A extends B {\n C c;\n void f() { c.run();\n",
            "B.java": "class B {} class C { void run() {} }",
        }
    )
    assert linked.partial == {"A.java"}
    assert linked.uses("A") >= {"B", "C"}


def test_a_class_that_extends_itself_ends(link):
    linked = link({"A.java": "class A extends B { void f() { g(); } } class B extends A {} class C extends C {}"})
    assert linked.uses("A") == {"B"}
    assert linked.metrics["C"]["dit"] == 1
