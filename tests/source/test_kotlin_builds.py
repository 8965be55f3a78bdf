"""Kotlin beside Java, in Gradle's modules and source sets, and while its files are edited."""

from random import Random

import pytest
from source.test_incremental import assert_same
from source.test_kotlin import references
from source.test_web_edits import snapshot

from riftmap import Analysis
from riftmap.source.languages.kotlin.linking.source_sets import UNRELATED, distance, source_set_of
from riftmap.source.pipeline import jobs
from riftmap.source.pipeline import link as linking

COIN = "package shop; public class Coin { public void flip() {} }"
TILL = """
    @file:JvmName("Tills")
    package shop
    fun mint() = Coin()
    fun Till.top() = Coin()
    object Bank { fun lend() = Coin() }
    class Till {
        var coin = Coin()
        @JvmName("renamed") fun named() = Coin()
        companion object { @JvmStatic fun spare() = Coin(); @JvmField val FIRST = Coin() }
    }
"""


@pytest.mark.parametrize(
    ("code", "member"),
    [
        ("till.getCoin()", "Till.coin"),
        ("till.renamed()", "Till.named()"),
        ("Tills.mint()", "TillKt.mint()"),
        ("Tills.top(till)", "TillKt.top(this Till)"),
        ("Bank.INSTANCE.lend()", "Bank.lend()"),
        ("Till.spare()", "Till.spare()"),
        ("Till.Companion.spare()", "Till.spare()"),
        ("Till.FIRST", "Till.FIRST"),
    ],
)
def test_java_uses_kotlin(link, code, member):
    desk = f"package shop; class Desk {{ void f(Till till) {{ {code}.flip(); }} }}"
    found = references(link, {"Coin.java": COIN, "Till.kt": TILL, "Desk.java": desk})
    assert {("Desk.f(Till)", member), ("Desk.f(Till)", "Coin.flip()")} <= found


@pytest.mark.parametrize(
    ("code", "member"),
    [
        ("safe.coin.flip()", "Safe.getCoin()"),
        ("safe.coin = Coin(); Coin().flip()", "Safe.setCoin(Coin)"),
        ("Safe.all()[0].flip()", "Safe.all()"),
        ("safe.each { it.flip() }", "Safe.each(Consumer<Coin>)"),
    ],
)
def test_kotlin_uses_java(link, code, member):
    safe = """
        package shop; import java.util.function.Consumer;
        public class Safe {
            private Coin coin;
            public Coin getCoin() { return coin; }
            public void setCoin(Coin coin) {}
            public static Coin[] all() { return null; }
            public void each(Consumer<Coin> action) {}
        }
    """
    found = references(
        link, {"Coin.java": COIN, "Safe.java": safe, "Desk.kt": f"package shop\nfun f(safe: Safe) {{ {code} }}"}
    )
    assert {("DeskKt.f(Safe)", member), ("DeskKt.f(Safe)", "Coin.flip()")} <= found


def test_a_cycle_through_both_languages_fails_the_gate(project, cli):
    files = {
        "a/A.kt": "package a\nimport b.B\nfun make() = B()",
        "b/B.java": "package b; public class B { Object f() { return a.AKt.make(); } }",
    }
    root = project(files)
    assert [set(cycle.members) for cycle in Analysis(root, cache=False).cycles("package")] == [{"a", "b"}]
    assert cli("check", root).returncode == 1


def file_edges(link, files):
    return set(link(files).analysis.deps(level="file").select("source", "target").rows())


def test_a_module_prefers_the_modules_that_it_depends_on(link):
    files = {
        "settings.gradle.kts": 'include(":app", ":new", ":old")',
        "app/build.gradle.kts": "kotlin { sourceSets { commonMain.dependencies { implementation(projects.old) } } }",
        "new/build.gradle.kts": "",
        "old/pom.xml": "<project><artifactId>older</artifactId></project>",
        "app/src/commonMain/kotlin/App.kt": "fun main() = pay()",
        "new/src/commonMain/kotlin/Pay.kt": "fun pay() {}",
        "old/src/commonMain/kotlin/Pay.kt": "fun pay() {}",
    }
    assert link(files).analysis.deps(level="component").select("source", "target").rows() == [("app", "older")]


def test_each_source_set_sees_its_own_platform(link):
    sets = {
        "commonMain/Clock": "expect class Clock { fun wind(turns: Int = 1) }\nexpect fun now(): Long",
        "commonMain/Tools": "fun Clock.reset() {}\nfun wall(): Clock = TODO()\nfun stamp() = now()",
        "jvmMain/Clock": "actual class Clock { actual fun wind(turns: Int) {}\nfun zone() {} }\nactual fun now() = 0L",
        "nativeMain/Clock": "actual class Clock { actual fun wind(turns: Int) {} }\nactual fun now() = 1L",
        "jvmMain/Zone": "fun zoned() = wall().zone()",
        "iosMain/Phone": "fun ring(clock: Clock) { clock.wind(); clock.reset() }",
    }
    files = {"src/{}/kotlin/{}.kt".format(*name.split("/")): code for name, code in sets.items()}
    names = dict(zip(files, sets, strict=True))
    deps = link(files).analysis.deps(level="file").filter(kind="call")
    assert {(names[source], names[target]) for source, target in deps.select("source", "target").rows()} == {
        ("commonMain/Tools", "commonMain/Clock"),
        ("jvmMain/Zone", "commonMain/Tools"),
        ("jvmMain/Zone", "jvmMain/Clock"),
        ("iosMain/Phone", "commonMain/Tools"),
        ("iosMain/Phone", "nativeMain/Clock"),
    }
    assert ("src/jvmMain/kotlin/Clock.kt", "src/commonMain/kotlin/Clock.kt") in file_edges(link, files)


@pytest.mark.parametrize(
    ("user", "seen", "unseen"),
    [
        (
            "iosArm64Main",
            "iosMain appleMain nativeMain nonJvmMain commonMain",
            "jvmMain linuxMain nonAppleMain iosTest",
        ),
        ("jvmTest", "jvmMain commonJvmAndroid zlibMain commonMain", "androidMain nonJvmMain"),
        ("linuxX64Main", "linuxMain nonDarwinPosixMain commonMain", "macosX64Main webMain"),
        ("commonMain", "commonMain", "jvmMain zlibMain commonTest"),
    ],
)
def test_source_sets_see_each_other_by_their_names(user, seen, unseen):
    def away(name):
        return distance(source_set_of(f"src/{user}/kotlin/A.kt"), source_set_of(f"src/{name}/kotlin/B.kt"))

    distances = [*map(away, seen.split()), UNRELATED]
    assert distances == sorted(set(distances))
    assert set(map(away, unseen.split())) == {UNRELATED}


def reasons(project, files):
    skipped = Analysis(project(files), workers=1, cache=False).model().coverage.skipped
    return dict.fromkeys(files, "") | {each.path: each.reason for each in skipped}


def test_roles(project):
    expected = {
        "app/src/main/kotlin/shop/test/A.kt": "",
        "app/src/zlibMain/kotlin/shop/vendor/A.kt": "",
        "app/src/latest/kotlin/A.kt": "",
        "app/src/test/kotlin/A.kt": "test",
        "app/src/testDemo/kotlin/A.kt": "test",
        "app/src/androidTestDemoDebug/java/A.kt": "test",
        "app/src/commonTest/kotlin/A.kt": "test",
        "app/src/jvmTest/java/A.java": "test",
        "app/build/generated/ksp/A.kt": "generated",
        "buildSrc/src/main/kotlin/A.kt": "ignored",
        "build-logic/convention/src/main/kotlin/A.kt": "ignored",
    }
    assert reasons(project, dict.fromkeys(expected, "class A {}")) == expected


def test_kotlin_has_no_say_in_a_tree_without_it(project):
    files = {"buildSrc/src/main/java/A.java": "class A {}", "src/abTest/b.js": "f()"}
    assert set(reasons(project, files).values()) == {""}


# Each version differs from the one before in one member, which other files use under another name or none.
VERSIONS = {
    "Till.kt": [
        "class Till { var cash = Coin() }",
        "class Till { var cash = Note() }",
        "class Till { var cash = Safe().url }",
        "class Till { var isCash = true }",
    ],
    "Named.kt": [
        'class Named { @JvmName("other") fun own() = Coin() }',
        'class Named { @JvmName("other") fun own() = Note() }',
        'class Named { @JvmName("another") fun own() = Note() }',
    ],
    "Mint.kt": ["class Mint { operator fun invoke() = Coin() }", "class Mint { operator fun invoke() = Note() }"],
    "Safe.java": [
        "class Safe { Coin getURL() { return null; } }",
        "class Safe { Note getURL() { return null; } }",
        "class Safe { Note getURL() { return null; } void setURL(Note note) {} }",
    ],
    "Tools.kt": ["fun Coin.top() = Coin()", "fun Coin.top() = Note()", "private fun Coin.top() = Note()"],
}
USERS = {
    "Coin.kt": "class Coin { fun flip() {} }\nclass Note { fun flip() {} }",
    "A.java": "class A { void f(Till till) { till.getCash().flip(); } }",
    "B.java": "class B { void f(Till till) { till.setCash(null); } }",
    "C.java": "class C { void f(Named named) { named.other().flip(); } }",
    "D.kt": "fun d(safe: Safe) { safe.url.flip(); safe.url = Note() }",
    "E.kt": "fun e(mint: Mint) = mint().flip()",
    "F.kt": "val held = Coin().top()",
    "G.java": "class G { void f() { FKt.getHeld().flip(); } }",
}


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_snapshot_equals_a_fresh_one(project, seed):
    random = Random(seed)
    files = USERS | {path: versions[0] for path, versions in VERSIONS.items()}
    patched = None
    spared = 0
    for _ in range(25):
        path = random.choice(list(VERSIONS))
        files[path] = random.choice([version for version in VERSIONS[path] if version != files[path]])
        root = project(files)
        patched = snapshot(root, patched)
        assert_same(patched.model(), snapshot(root).model())
        spared += len(patched.effort.linked) < len(files)
    assert spared


def test_a_warm_cache_follows_an_edit_into_the_other_language(project):
    def used_by_java(till):
        deps = Analysis(project(USERS | {"Till.kt": till}), workers=1).deps()
        return set(deps.filter(source="A", kind="call")["target"])

    assert [used_by_java(till) for till in VERSIONS["Till.kt"][:2]] == [{"Coin"}, {"Note"}]


def test_the_number_of_workers_changes_nothing(project, monkeypatch):
    monkeypatch.setattr(jobs, "PARALLEL_LINK_BYTES", 0)
    monkeypatch.setattr(linking, "PARALLEL_LINK_BYTES", 0)
    root = project(USERS | {path: versions[-2] for path, versions in VERSIONS.items()})
    assert_same(*(Analysis(root, workers=workers, cache=False).model() for workers in (1, 3)))


def test_java_and_kotlin_are_not_said_to_look_unconnected(link):
    assert not link({"Coin.java": COIN, "Till.kt": TILL}).model.coverage.caveat
