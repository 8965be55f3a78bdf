import json

import pytest


def file_edges(linked, *kinds):
    deps = linked.analysis.deps("file")
    return {
        (source, target) for source, target, kind in deps.select("source", "target", "kind").rows() if kind in kinds
    }


def test_a_call_leads_to_the_definition_and_a_static_function_stays_in_its_file(link):
    linked = link(
        {
            "lib/sum.h": "int sum(int a);\nextern int total;\n#define TWICE(x) ((x) * 2)\nstruct pair { int left; };",
            "lib/sum.c": '#include "sum.h"\nint total;\nstatic int helper(void) { return 1; }\nint sum(int a) { return helper(); }',
            "app/main.c": """
                #include "lib/sum.h"
                #include <stdio.h>
                static int helper(void) { return 2; }
                int main(void) { struct pair *p; printf("sum()"); return TWICE(sum(p->left)) + helper() + total; }
            """,
        }
    )
    assert {edge for edge in linked.kinds("app/main.c") if edge[1] != "signature"} == {
        *(("lib/sum.h", "include"), ("lib/sum.h", "macro"), ("lib/sum.c", "call"), ("lib/sum.c", "access")),
        *(("pair", "type"), ("pair", "access")),
    }
    assert linked.uses("lib/sum.c") == {"lib/sum.h"}
    assert linked.analysis.libraries()["library"].to_list() == ["stdio.h"]


def test_of_two_headers_with_one_name_the_one_in_sight_wins(link):
    files = {f"{name}/config.h": f"struct options {{ int {name}; }};" for name in ("one", "two")}
    linked = link(files | {"two/sub/use.c": '#include "config.h"\nstruct options chosen;'})
    assert file_edges(linked, "include", "type") == {("two/sub/use.c", "two/config.h")}


def test_compile_commands_say_where_includes_are_searched(link):
    commands = [
        {"directory": "/elsewhere/project/build", "file": "../app/use.c", "command": "cc -I ../one -c ../app/use.c"}
    ]
    files = {"one/config.h": "", "app/near/config.h": "", "app/use.c": "#include <config.h>", ".gitignore": "build/"}
    linked = link(files | {"build/compile_commands.json": json.dumps(commands)})
    assert file_edges(linked, "include") == {("app/use.c", "one/config.h")}


def test_a_method_defined_outside_its_class_counts_for_the_class(link):
    linked = link(
        {
            "shape.h": """
                namespace geo {
                class Pen { public: void draw(); };
                class Shape { public: Shape(); int area(int scale) const; private: int side; };
                }
            """,
            "shape.cpp": """
                #include "shape.h"
                using namespace geo;
                Shape::Shape() : side(1) {}
                int Shape::area(int scale) const {
                    Pen pen;
                    if (scale) pen.draw();
                    return side;
                }
            """,
        }
    )
    assert linked.uses("geo.Shape") == {"geo.Pen"}
    assert linked.edge("geo.Shape", "geo.Pen")["file"] == "shape.cpp"
    assert linked.values("geo.Shape", "wmc", "complexity", "lcom", "loc") == (2, 3, 0, 7)
    assert linked.values("shape.cpp", "wmc", "loc") == (0, 2)


def test_names_are_found_from_the_innermost_namespace_outwards(link):
    code = """
        struct Item {};
        namespace a { struct Item {}; namespace b { struct Inner { Item near; }; struct Outer { ::Item far; }; } }
        namespace short_name = a::b;
        typedef short_name::Inner Alias;
        template <class Item> struct Box : Alias { Item held; };
    """
    linked = link({"n.hpp": code})
    assert (linked.uses("a.b.Inner"), linked.uses("a.b.Outer")) == ({"a.Item"}, {"Item"})
    assert linked.kinds("Box") == {("a.b.Inner", "extends")}


@pytest.mark.parametrize(
    "body",
    [
        "all[0]->lid()->twist();",
        "for (auto& jar : all) jar->lid()->twist();",
        "auto jar = std::make_unique<Jar>(); jar->lid()->twist();",
    ],
)
def test_types_flow_through_auto_containers_and_smart_pointers(link, body):
    code = f"""
        struct Lid {{ void twist(); }}; struct Cork {{ void twist(); }}; struct Jar {{ Lid* lid(); }};
        struct Cook {{ std::vector<std::shared_ptr<Jar>> all; void work() {{ {body} }} }};
    """
    assert link({"cook.cpp": code}).uses("Cook") == {"Jar", "Lid"}


def test_macro_heavy_code_keeps_its_classes(link):
    code = """
        BEGIN_NAMESPACE
        class Lib_EXPORT Base { public: virtual void run() = 0; };
        class API DEPRECATED("no") Widget final : public Base {
            Q_OBJECT
            DECLARE_PROPERTY(int, width)
        public:
            API_CALL void run() LIB_OVERRIDE;
        #ifdef WIDE
            void resize(long to) {
        #else
            void resize(int to) {
        #endif
            }
        #if 0
            this is not code
        #endif
            int count GUARDED_BY(lock);
        };
        END_NAMESPACE
    """
    linked = link({"widget.h": code})
    assert not linked.partial
    assert linked.values("Widget", "wmc", "dit", "fields", "language") == (2, 2, 1, "cpp")


def test_old_style_definitions_and_typedef_names(link):
    code = """
        typedef struct { int size; } buffer;
        extern char *grow __P((buffer *, int));
        char *
        grow (b, by)
             buffer *b;
             int by;
        {
          return b->size ? 0 : 0;
        }
    """
    linked = link({"old.c": code})
    assert not linked.partial
    assert ("buffer", "access") in linked.kinds("old.c")
    assert linked.values("old.c", "wmc", "complexity") == (1, 2)


def test_a_class_that_is_only_declared_forward_makes_no_cycle(link):
    linked = link({"a.hpp": "class B;\nclass A { B* b; };", "b.hpp": '#include "a.hpp"\nclass B { A a; };'})
    assert (linked.edge("A", "B")["type_only"], linked.edge("B", "A")["type_only"]) == (True, False)
    assert linked.analysis.cycles() == ()


def test_a_header_is_in_no_cycle_with_the_file_that_defines_what_it_declares(link):
    linked = link(
        {
            "a.h": "int slow(void);\ninline int fast(void) { return slow(); }",
            "a.c": '#include "a.h"\nint slow(void) { return 1; }',
        }
    )
    assert linked.uses("a.h") == {"a.c"}
    assert linked.analysis.cycles() == ()


def test_an_include_in_a_comment_is_none_and_a_comment_in_a_directive_is_one(link):
    linked = link({"a.h": "", "b.c": '/*\n#include "a.h"\n*/\n#define X 1 /* one\nmore */\nint x;'})
    assert linked.deps.is_empty()
    assert linked.values("b.c", "loc") == (2,)


@pytest.mark.parametrize(
    ("extension", "code", "is_linked"),
    [
        ("c", "int trim(void) { return 1; }", True),
        ("c", "static int trim(); int trim(void) { return 1; }", False),
        ("c", '#include "own.h"\nint trim(void) { return 1; }', False),
        ("c", "const inline __attribute__((cold)) int static trim(void) { return 1; }", False),
        ("c", "extern int trim = 1;", True),
        ("c", "static int trim; extern int trim = 1;", False),
        ("cpp", "namespace { int trim() { return 1; } }", False),
        ("cpp", "static int trim(); int trim() { return 1; }", False),
        ("cpp", "static int trim(int, int); int trim() { return 1; }", True),
    ],
)
def test_only_a_definition_with_external_linkage_is_reached_from_another_file(link, extension, code, is_linked):
    use = "extern int trim; int n = trim;" if "trim =" in code else "int trim(); int use() { return trim(); }"
    linked = link({f"use.{extension}": use, f"other.{extension}": code, "own.h": "static int trim(void);"})
    assert (f"other.{extension}" in linked.uses(f"use.{extension}")) == is_linked


def test_a_static_prototype_leads_to_no_other_file(link):
    files = {"use.c": "static int trim(void); int use(void) { return trim(); }", "other.c": "int trim(void) {}"}
    assert link(files).uses("use.c") == set()


def test_a_forward_declaration_does_not_mean_a_class_in_an_unnamed_namespace(link):
    linked = link({"a.cpp": "class Lid; class Jar { Lid* lid; };", "b.cpp": "namespace { class Lid {}; }"})
    assert "Lid" not in linked.uses("Jar")


@pytest.mark.parametrize(
    "code",
    ["new Jar(1);", "new Jar{1};", "new n::Box<Jar>(1);", "Jar jar(1);", "Jar jar{1};", "Jar(1);", "auto j = Jar{1};"],
)
def test_a_constructor_is_one_more_method_in_the_response_set(link, code):
    classes = "struct Jar { Jar(int a) {} }; namespace n { template <class T> struct Box { Box(int a) {} }; }"
    assert link({"a.cpp": f"{classes} class Cook {{ void run() {{ {code} }} }};"}).values("Cook", "rfc") == (2,)


def test_a_stand_in_for_the_c_library_serves_only_the_files_that_see_it_declared(link):
    files = {"win/own.h": "int snprintf();", "win/print.c": "int snprintf() { return 0; }"}
    call = "#include <stdio.h>\nvoid show(void) { snprintf(); }"
    linked = link(files | {"unix/show.c": call, "win/show.c": f'#include "own.h"\n{call}'})
    assert linked.uses("unix/show.c") == set()
    assert "win/print.c" in linked.uses("win/show.c")
