"""Includes that a macro names, and C++ module units."""

import pytest

PORTS = {"unix.h": "", "win.h": "", "inc/lib/api.h": ""}


def loaded(linked, source):
    return {target for target, kind in linked.kinds(source) if kind == "load"}


@pytest.mark.parametrize(
    ("config", "headers"),
    [
        ('#define PORT "unix.h" /* for now */', {"unix.h"}),
        ("#define PORT <lib/api.h>", {"inc/lib/api.h"}),
        ('#ifdef _WIN32\n#define PORT "win.h"\n#else\n#define PORT "unix.h"\n#endif', {"unix.h", "win.h"}),
        ('#define REAL "unix.h"\n#define PORT REAL', {"unix.h"}),
        ('#define NEXT "next.h"\n#include NEXT', {"win.h"}),
        ("#define PORT OTHER\n#define OTHER PORT", set()),
    ],
)
def test_an_include_of_a_macro_leads_to_each_header_that_it_names(link, config, headers):
    files = {"config.h": config, "next.h": '#define PORT "win.h"', "main.c": '#include "config.h"\n#include PORT'}
    assert loaded(link(PORTS | files), "main.c") == headers


def test_a_file_sees_what_such_a_header_declares(link):
    files = {
        "a.h": "enum { LIMIT };",
        "b.h": "enum { LIMIT };",
        "main.c": '#define H "b.h"\n#include H\nint n = LIMIT;',
    }
    assert link(files).uses("main.c") == {"b.h"}


def test_a_header_may_get_the_macro_from_its_includer_but_not_from_a_stranger(link):
    files = {"port.h": "#include PORT", "main.c": '#define PORT "unix.h"\n#include "port.h"'}
    assert loaded(link(PORTS | files | {"other.c": '#define PORT "win.h"'}), "port.h") == {"unix.h"}


def test_a_macro_without_a_value_is_listed(link):
    assert link({"main.c": "#include FROM_THE_BUILD"}).unresolved == {"FROM_THE_BUILD"}


SHOP = {
    "shop.cppm": "module;\n#include <vector>\nexport module shop.core;\nexport import :tax;\nexport int total();\ninline int twice() { return 2 * total(); }",
    "tax.cppm": "export module shop.core : tax;\nexport struct Tax { int rate() { return 1; } };",
    "inner.cpp": "module shop.core:inner;\nint helper() { return 1; }",
    "shop.cpp": "module shop.core;\nimport :inner;\nint total() { return helper(); }",
    "old.h": "",
    "main.cpp": 'import std;\n// import fake;\nimport shop.core;\nimport "old.h";\nint main() { Tax tax; return tax.rate(); }',
}


def test_an_import_leads_to_the_unit_of_that_name(link):
    linked = link(SHOP)
    imports = linked.deps.filter(kind="import").select("source", "target", "line").rows()
    assert set(imports) == {
        ("main.cpp", "shop.cppm", 3),
        ("shop.cppm", "tax.cppm", 4),
        ("shop.cpp", "shop.cppm", 1),
        ("shop.cpp", "inner.cpp", 2),
    }
    assert {("Tax", "call"), ("old.h", "include")} <= linked.kinds("main.cpp")
    assert set(linked.model.externals["library"]) == {"std", "vector"}
    assert (linked.unresolved, linked.partial) == (set(), set())


def test_a_module_is_in_no_cycle_with_its_implementation(link):
    assert link(SHOP).analysis.cycles() == ()


def test_a_variable_of_a_type_called_module_is_no_unit(link):
    assert link({"a.cpp": "struct module {};\nmodule shop;", "shop.cppm": "export module shop;"}).deps.is_empty()
