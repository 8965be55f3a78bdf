import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from riftmap import Analysis

LINKS = 4_000


def lines(pattern, last):
    """Each line defines number `a` by number `b`, which is the next."""
    return "".join(pattern.format(a=number, b=number + 1) + "\n" for number in range(LINKS)) + last.format(a=LINKS)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", lines("def f{a}(): return f{b}()", "def f{a}(): return End()\nclass End:\n  x = 1\nclass U: f0().x")),
        ("a.py", lines("v{a} = v{b}", "v{a} = End()\nclass End:\n  x = 1\nclass U: v0.x")),
        ("a.ts", lines("const v{a} = v{b};", "const v{a} = new End(); class End {{ x }} class U {{ y = v0.x }}")),
        ("a.cpp", lines("typedef T{b} T{a};", "struct End {{}}; typedef End T{a}; struct U {{ T0 y; }};")),
    ],
    ids=["calls", "aliases", "constants", "typedefs"],
)
def test_a_long_chain_of_definitions_is_followed_to_its_end(link, path, text):
    prefix = "" if path == "a.cpp" else "a."
    assert prefix + "End" in link({path: text}).uses(prefix + "U")


@pytest.mark.parametrize(
    ("pattern", "last"),
    [
        ("def f{a}(): return f{b}()", "def f{a}(): return f0()"),
        ("v{a} = v{b}", "v{a} = v0"),
        ("v{a} = v{b}.next", "import os as v{a}"),
        ("class C{a}(C{b}): x = C{a}.y", "class C{a}(C0): ..."),
    ],
    ids=["calls", "aliases", "outside", "bases"],
)
def test_a_long_circle_or_an_open_end_stops_nothing(project, pattern, last):
    code = Analysis(project({"a.py": lines(pattern, last), "b.py": "import a"}), workers=1)
    assert code.deps("file")["target"].to_list() == ["a.py"]


@pytest.mark.parametrize(
    ("extension", "passing", "end", "user"),
    [
        ("py", "from m{} import End", "class End: ...", "from m0 import End\nEnd()"),
        ("py", "from m{} import *", "class End: ...", "from m0 import End\nEnd()"),
        ("ts", "export {{ End }} from './m{}';", "export class End {}", "import { End } from './m0'; new End();"),
        ("ts", "export * from './m{}';", "export class End {}", "import { End } from './m0'; new End();"),
    ],
)
def test_a_long_chain_of_reexports_is_followed_by_any_number_of_workers(
    project, monkeypatch, extension, passing, end, user
):
    monkeypatch.setattr("riftmap.source.pipeline.jobs.PARALLEL_LINK_BYTES", 0)
    files = {f"m{number}.{extension}": passing.format(number + 1) for number in range(1_200)}
    root = project(files | {f"m1200.{extension}": end, f"user.{extension}": user})
    alone, shared = (Analysis(root, workers=workers, cache=False).deps() for workers in (1, 2))
    assert alone.filter(source="user")["target"].to_list() == ["m1200.End"]
    assert alone.equals(shared)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30, deadline=None)
@given(
    st.sampled_from(["%", "a.b", "@1", "", "*", "=", "&0", "export a"]) | st.text("%.@&^?'\"(![~*{>=a1 ", max_size=3)
)
def test_any_string_can_name_an_export_or_a_property(link, text):
    name = json.dumps(text)
    linked = link(
        {
            "one.cjs": f"module.exports = {{ {name}: class {{ {name}() {{}} }}, other: 1 }};",
            "two.mjs": f"class Two {{}} class Not {{}} export {{ Two as {name}, Not as other }};",
            "three.mjs": f"export {{ {name} }} from './two.mjs';",
            "four.cjs": f"exports.a = 1; module.exports = {{ {name}: () => 1 }};",
            "user.mjs": f"""
                import {{ {name} as Two }} from './three.mjs';
                import {{ {name} as four }} from './four.cjs';
                const {{ {name}: One }} = require('./one.cjs');
                new One(), new Two(), four();
            """,
        }
    )
    assert set(linked.analysis.deps("file").filter(source="user.mjs")["target"]) == {"one.cjs", "two.mjs", "four.cjs"}
    assert not linked.unresolved


@pytest.mark.parametrize(
    ("path", "code", "names"),
    [
        ("a.py", "from google.cloud import storage, ndb as n", {"google.cloud.storage", "google.cloud.ndb"}),
        ("a.py", "import os\nos.path.join().x", {"os.path.join"}),
        ("a.py", "def f():\n    from google import cloud as c\n    c.storage", {"google.cloud.storage"}),
        ("a.py", "import os.path\nos.getcwd()", {"os.path", "os.getcwd"}),
        ("a.py", "from django.db import *", {"django.db.*"}),
        ("google/cloud/ours.py", "from google.cloud import storage", {"google.cloud.storage"}),
        ("a.ts", "import fs from 'node:fs/promises'; import 'os'; fs.open();", {"fs/promises", "os"}),
    ],
)
def test_an_outside_name_is_as_full_as_the_code_makes_it(link, path, code, names):
    externals = link({path: code}).model.externals
    assert set(externals["name"]) == names
    assert set(externals["library"]) == {name.replace("/", ".").partition(".")[0] for name in names}
