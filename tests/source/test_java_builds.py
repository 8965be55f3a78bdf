import pytest

# Without a build file that says otherwise, `app` gets the first of these.
TWINS = {f"{module}/src/Twin.java": "package p; public class Twin {}" for module in ("aside", "core")}
APP = {"app/src/App.java": "package p; class App { Twin twin; }"}


def chosen(link, files):
    linked = link(TWINS | APP | files)
    assert not [left for left in linked.model.coverage.skipped if "malformed" in left.detail]
    (target,) = linked.analysis.deps("file")["target"]
    return target.removesuffix("/src/Twin.java")


def need(name, more="", group="shop"):
    return f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>{more}</dependency>"


def pom(name, needs="", more="<groupId>shop</groupId>"):
    return f"<project><artifactId>{name}</artifactId>{more}<dependencies>{needs}</dependencies></project>"


POMS = {f"{name}/pom.xml": pom(name) for name in ("aside", "core")}
PARENT = "<parent><groupId>shop</groupId><artifactId>all</artifactId></parent>"


@pytest.mark.parametrize(
    ("more", "module"),
    [
        ("", "core"),
        ("<scope>compile</scope>", "core"),
        *((f"<scope>{scope}</scope>", "aside") for scope in ("test", "provided", "runtime")),
        ("<optional>true</optional>", "aside"),
    ],
)
def test_maven_passes_on_what_is_compiled_against_and_not_optional(link, more, module):
    between = {"one/pom.xml": pom("one", need("two")), "two/pom.xml": pom("two", need("core", more))}
    assert chosen(link, POMS | between | {"app/pom.xml": pom("app", need("one"))}) == module


def test_maven_leaves_out_what_is_excluded(link):
    exclusion = "<exclusions><exclusion><groupId>*</groupId><artifactId>aside</artifactId></exclusion></exclusions>"
    files = {"one/pom.xml": pom("one", need("aside") + need("core")), "app/pom.xml": pom("app", need("one", exclusion))}
    assert chosen(link, POMS | files) == "core"


def test_a_pom_inherits_dependencies_properties_and_managed_scopes(link):
    managed = f"<dependencyManagement><dependencies>{need('aside', '<scope>test</scope>')}</dependencies></dependencyManagement>"
    more = f"<groupId>shop</groupId><properties><base>core</base></properties>{managed}"
    files = {"pom.xml": pom("all", need("${base}", group="${project.groupId}"), more)}
    assert chosen(link, POMS | files | {"app/pom.xml": pom("app", need("aside"), PARENT)}) == "core"


def test_an_artifact_of_another_group_is_another_artifact(link):
    files = {"aside/pom.xml": pom("core", more="<groupId>other</groupId>"), "app/pom.xml": pom("app", need("core"))}
    assert chosen(link, POMS | files) == "core"


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        ("\ufeff", "utf-8"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "latin-1"),
        ('<?xml version="1.0" encoding="UTF-16" standalone="yes"?>', "utf-16"),
        ('<!DOCTYPE project [<!ENTITY own "x">]>', "utf-8"),
    ],
)
def test_a_pom_that_maven_reads_is_not_malformed(link, start, encoding):
    text = start + pom("app", need("core"), '<name xsi:nil="false">Café S&oslash;ren&nbsp;&amp; co</name>')
    assert chosen(link, POMS | {"app/pom.xml": text.encode(encoding)}) == "core"


def test_a_malformed_pom_is_reported(link):
    (left,) = link(APP | {"app/pom.xml": "<project>\n<name></project>"}).model.coverage.skipped
    assert (left.path, left.detail) == ("app/pom.xml", "a malformed settings file: mismatched tag: line 2, column 8")


SCRIPTS = {f"{name}/build.gradle": "" for name in ("aside", "core")} | {"settings.gradle": ""}


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("api project(':core')", "core"),
        ("compileOnlyApi(projects.core)", "core"),
        ("api(project(path: ':core')) { transitive = true }", "core"),
        ("implementation(projects.core)", "aside"),
        ("api('g:a:1')\ntestImplementation(projects.core)", "aside"),
        ("// api(projects.core)", "aside"),
        ("/* a\napi(projects.core) */", "aside"),
        ("api('g:a/*:1')\napi(projects.core) // */", "core"),
        ("constraints { api(projects.core) }", "aside"),
    ],
)
def test_gradle_passes_on_only_the_api(link, line, module):
    files = {"one/build.gradle": f"dependencies {{\n{line}\n}}"}
    files["app/build.gradle.kts"] = "dependencies { implementation(projects.one) }"
    assert chosen(link, SCRIPTS | files) == module


@pytest.mark.parametrize("folder", ["big-shop/core", "big_shop/core"])
@pytest.mark.parametrize("written", ["projects.bigShop.core", "project(':{}')"])
def test_a_nested_project_is_told_from_one_with_the_same_last_name(link, folder, written):
    files = {f"{folder}/build.gradle": "", f"{folder}/src/Twin.java": TWINS["core/src/Twin.java"]}
    files["app/build.gradle"] = f"dependencies {{ api({written.format(folder.replace('/', ':'))}) }}"
    assert chosen(link, SCRIPTS | files) == folder


def test_the_settings_may_move_a_project_and_the_root_script_may_configure_it(link):
    files = {
        "settings.gradle": "include 'app', 'aside', 'base'\nproject(':base').projectDir = file(\"$rootDir/core\")",
        "build.gradle": "project(':aside') { dependencies {} }\nproject(':app') { dependencies { api projects.base } }",
    }
    assert chosen(link, files) == "core"
