import json
import random
import shlex
import subprocess

import pytest

from riftmap import Analysis
from riftmap.source.languages.cfamily.commands import split_words

HEADERS = {f"{folder}/api.h": "" for folder in ("first", "second", "with space")}


def entry(command, directory="/elsewhere/shop", file="app/use.c"):
    return json.dumps([{"directory": directory, "file": file, "command": command}])


def included(linked, source="app/use.c"):
    rows = linked.analysis.deps("file").select("source", "target", "kind").rows()
    return {target for file, target, kind in rows if (file, kind) == (source, "include")}


def malformed(linked):
    return [left.path for left in linked.model.coverage.skipped if "malformed" in left.detail]


@pytest.mark.parametrize(
    ("flags", "in_quotes", "in_brackets"),
    [
        ("-Isecond -Ifirst", "second", "second"),
        ("-isystem first -I second", "second", "second"),
        ("-Ifirst -iquote second", "second", "first"),
        ("-idirafter first -isystem second", "second", "second"),
        ("-Ifirst -Isecond -isystem first", "second", "second"),
        ("--include-directory=second -Ifirst", "second", "second"),
        ("-Wp,-Isecond -isystem first", "second", "second"),
        ("-I'with space' -Ifirst", "with space", "with space"),
        (r"-DNAME=\"a\" -Iwith\ space", "with space", "with space"),
        ("-I/elsewhere/shop/app/../second/", "second", "second"),
    ],
)
def test_folders_are_searched_in_the_order_of_the_compiler(link, flags, in_quotes, in_brackets):
    for line, folder in (('"api.h"', in_quotes), ("<api.h>", in_brackets)):
        files = {"app/use.c": f"#include {line}", "compile_commands.json": entry(f"cc {flags} -c app/use.c")}
        assert included(link(HEADERS | files)) == {f"{folder}/api.h"}


@pytest.mark.parametrize(
    "flags",
    [
        r"/Ic:\SHOP\Second /I..\first",
        r'/external:I ..\first /I "C:\Shop\second"',
        r"-imsvc ..\first -external:IC:\Shop\first -I..\second",
        r'/DNAME=\"a\" /I"..\second\\" /I..\first',
        r"@flags\all.rsp",
    ],
)
def test_a_command_from_windows_is_read_by_its_rules(link, flags):
    database = entry(rf'"C:\Program Files\VS\cl.exe" {flags}', r"C:\Shop\build", r"c:\shop\App\Use.c")
    files = {"app/use.c": "#include <API.h>", "build/flags/all.rsp": r"/I..\second".encode("utf-16")}
    assert included(link(HEADERS | files | {"build/compile_commands.json": database})) == {"second/api.h"}


def test_response_files_may_be_nested_and_circular(link):
    files = {"app/use.c": "#include <api.h>", "a.rsp": "@more/b.rsp\n-Ifirst", "more/b.rsp": "@a.rsp -I 'second'"}
    assert included(link(HEADERS | files | {"compile_commands.json": entry("cc @a.rsp")})) == {"second/api.h"}


@pytest.mark.parametrize(
    ("flags", "found"), [("@gone.rsp", True), ("-I/mounted/again/first", True), ("-Iapp -isystem /usr/include", False)]
)
def test_only_a_command_that_is_understood_rules_a_header_out(link, flags, found):
    files = {"first/api.h": "", "app/use.c": "#include <api.h>", "compile_commands.json": entry(f"cc {flags}")}
    assert included(link(files)) == ({"first/api.h"} if found else set())


def test_a_header_is_searched_with_the_command_of_its_includer(link):
    commands = [
        {"directory": "/shop", "file": "other.c", "arguments": ["cc", "-Ifirst"]},
        {"directory": "/shop", "file": "app/use.c", "arguments": ["cc", "-Isecond", "-Ifirst"]},
    ]
    files = {"other.c": "", "app/use.c": '#include "use.h"', "app/use.h": "#include <api.h>"}
    files |= {"second/api.h": "#include_next <api.h>", "compile_commands.json": json.dumps(commands)}
    linked = link(HEADERS | files)
    assert included(linked, "app/use.h") == {"second/api.h"}
    assert included(linked, "second/api.h") == {"first/api.h"}


def test_a_forced_header_is_in_sight(link):
    files = {"app/use.c": "int size = LIMIT;", "first/all.h": "#define LIMIT 3", "second/all.h": "#define LIMIT 4"}
    linked = link(files | {"compile_commands.json": entry("cc -include second/all.h")})
    assert linked.uses("app/use.c") == {"second/all.h"}


def test_a_header_that_is_left_out_is_not_replaced_by_a_namesake(link):
    files = HEADERS | {"app/use.c": '#include "api.h"', "app/api.h": ""}
    assert included(link(files, exclude=["app/api.h"])) == set()


@pytest.mark.parametrize("folder", ["", "builddir/", "cmake-build-debug/", "build/linux-arm/", "out/build/x64-Debug/"])
def test_a_database_is_found_in_an_ignored_build_folder_above_the_tree(project, folder):
    files = {f"lib/{path}": text for path, text in (HEADERS | {"app/use.c": "#include <api.h>"}).items()}
    files[f"{folder}compile_commands.json"] = entry("cc -Ilib/second", file="lib/app/use.c")
    root = project(files | {".git/HEAD": "", ".gitignore": folder})
    assert Analysis(root / "lib", workers=1, cache=False).deps("file")["target"].to_list() == ["second/api.h"]


@pytest.mark.parametrize(
    ("text", "is_malformed"),
    [("[{]", True), ("{}", True), ('[{"command": "cc"}]', True), ("\ufeff[]", False), ('[{"file": "a.c"},\n]', False)],
)
def test_a_malformed_database_is_reported(link, text, is_malformed):
    linked = link({"a.c": "int a;", "build/compile_commands.json": text})
    assert malformed(linked) == ["build/compile_commands.json"] * is_malformed


def test_any_words_survive_the_quoting_of_either_system():
    rng = random.Random(1)
    for _ in range(500):
        words = ["".join(rng.choices("ab \\\"'", k=rng.randint(1, 6))) for _ in range(4)]
        assert split_words(shlex.join(words), on_windows=False) == words
        assert split_words(subprocess.list2cmdline(words), on_windows=True) == words
