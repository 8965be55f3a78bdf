import pytest

from riftmap import Analysis


def csproj(items="", more="", sdk="Microsoft.NET.Sdk"):
    return f'<Project Sdk="{sdk}">{more}<ItemGroup>{items}</ItemGroup></Project>'


def props(items="", more=""):
    return f"<Project>{more}<ItemGroup>{items}</ItemGroup></Project>"


def reference(name, more=""):
    return rf'<ProjectReference Include="..\{name}\{name}.csproj" {more}/>'


def properties(**values):
    return "<PropertyGroup>" + "".join(f"<{name}>{text}</{name}>" for name, text in values.items()) + "</PropertyGroup>"


LIB = {
    "Lib/Lib.csproj": csproj(),
    "Lib/Jar.cs": "namespace Goods; public class Jar { public static int Size() => 1; }",
}
USING = '<Using Include="Goods"/>'


def uses_jar(link, files, code="class Cook { Goods.Jar jar; }"):
    linked = link(LIB | {"App/Cook.cs": code} | files)
    assert not [left for left in linked.model.coverage.skipped if "malformed" in left.detail]
    return "Goods.Jar" in linked.uses("Cook")


@pytest.mark.parametrize(
    ("items", "member", "is_used"),
    [
        ("<Using Include=' System.IO ;\nGoods; '/>", "Jar jar;", True),
        (f"<!-- {USING} -->", "Jar jar;", False),
        (f'{USING}<Using Remove="goods"/>', "Jar jar;", False),
        (f"""{USING}<Using Remove="Goods" Condition="'$(Configuration)' == 'Debug'"/>""", "Jar jar;", True),
        ("""<Using Include="Goods" Condition="'$(MSBuildProjectName)' != 'App'"/>""", "Jar jar;", False),
        (
            """<Using Include="Goods" Condition="!$(MSBuildProjectName.EndsWith('Tests')) and (true or false)"/>""",
            "Jar jar;",
            True,
        ),
        ('<Using Include="Goods.Jar" Alias="Pot"/>', "Pot pot;", True),
        ('<Using Include="Goods.Jar"><Alias>Pot</Alias></Using>', "Pot pot;", True),
        ('<Using Include="Goods.Jar"><Static>True</Static></Using>', "int size = Size();", True),
        ('<Using Include="$(Home)"/>', "Jar jar;", True),
    ],
)
def test_using_items_are_read_as_msbuild_reads_them(link, items, member, is_used):
    files = {"App/App.csproj": csproj(reference("Lib") + items, properties(Home="Goods"))}
    assert uses_jar(link, files, f"class Cook {{ {member} }}") == is_used


ABOVE = """<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>"""


@pytest.mark.parametrize(
    ("files", "is_used"),
    [
        ({"Directory.Build.props": props(USING)}, True),
        ({"Directory.Build.props": props(USING), "App/Directory.Build.props": props()}, False),
        ({"Directory.Build.props": props(USING), "App/Directory.Build.props": props(more=ABOVE)}, True),
        ({"Directory.Build.props": props(USING), "Directory.Build.targets": props('<Using Remove="Goods"/>')}, False),
        (
            {"Directory.Build.targets": props(more=r'<Import Project="ENG\*.props"/>'), "eng/a.props": props(USING)},
            True,
        ),
        ({"App/Other.props": props(USING)}, False),
    ],
)
def test_only_the_nearest_directory_file_and_what_it_imports_apply(link, files, is_used):
    files = files | {"App/App.csproj": csproj(reference("Lib"))}
    assert uses_jar(link, files, "class Cook { Jar jar; }") == is_used


def test_files_above_the_analysed_folder_apply(project):
    files = LIB | {"App/Cook.cs": "class Cook { Jar jar; }", "App/App.csproj": csproj(reference("Lib"))}
    files = {f"src/{path}": text for path, text in files.items()}
    root = project(files | {".git/HEAD": "", "Directory.Build.props": props(USING)})
    assert Analysis(root / "src", workers=1, cache=False).deps()["target"].to_list() == ["Goods.Jar"]


@pytest.mark.parametrize(("sdk", "is_used"), [("Microsoft.NET.Sdk.Web", True), ("Microsoft.NET.Sdk", False)])
def test_implicit_usings_depend_on_the_sdk(link, sdk, is_used):
    files = {
        "App.csproj": csproj(more=properties(ImplicitUsings="enable"), sdk=sdk),
        "Cook.cs": "class Cook { Jar j; }",
    }
    linked = link(files | {"Jar.cs": "namespace Microsoft.Extensions.Hosting; class Jar {}"})
    assert bool(linked.uses("Cook")) == is_used


@pytest.mark.parametrize(
    ("between", "is_used"),
    [
        (reference("Lib"), True),
        ("", False),
        (f"<!-- {reference('Lib')} -->", False),
        (reference("Lib", 'PrivateAssets="all"'), False),
        (reference("Lib", 'ReferenceOutputAssembly="false"'), False),
    ],
)
def test_a_project_sees_what_its_references_pass_on(link, between, is_used):
    files = {"App/App.csproj": csproj(reference("Mid")), "Mid/Mid.csproj": csproj(between + reference("App"))}
    assert uses_jar(link, files) == is_used


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"App/App.csproj": csproj(reference("LIB"))},
        {"App/App.csproj": csproj(r'<ProjectReference Include="$(RepoRoot)Lib\Lib.csproj"/>')},
        {"App/App.csproj": csproj('<ProjectReference Include="$(TheLibrary)"/>')},
        {"App/App.csproj": csproj('<ProjectReference Include="../*/*.csproj"/>')},
        {"App/App.csproj": csproj('<PackageReference Include="lib" Version="1"/>')},
        {"App/App.csproj": csproj(r'<Reference Include="X"><HintPath>..\bin\Lib.dll</HintPath></Reference>')},
        {"App/App.csproj": csproj(r'<Compile Include="..\Lib\Jar.cs"/>')},
        {"App/App.csproj": csproj(r'<Compile Include="$(Shared)\**\*.cs"/>')},
        {"App/App.csproj": csproj(more='<Import Project="../missing/References.props"/>')},
        {"App/App.csproj": csproj(), "Directory.Build.props": props(reference("Lib"))},
        {
            "App/App.csproj": csproj(more=r'<Import Project="..\Lib\Lib.projitems"/>'),
            "Lib/Lib.projitems": props('<Compile Include="$(MSBuildThisFileDirectory)Jar.cs"/>'),
        },
    ],
)
def test_every_way_to_reach_another_project_keeps_the_edge(link, files):
    assert uses_jar(link, files)


def test_names_of_a_project_that_is_not_referenced_hide_nothing(link):
    files = {
        "App/App.csproj": csproj(reference("Lib")),
        "Top/Top.csproj": csproj(reference("App")),
        "Top/Top.cs": """
            namespace Shop.Jar { class Lid {} }
            namespace Shop { static class More { public static void Shake(this object any) {} } class Timer {} }
        """,
        "App/Cook.cs": "using Goods; namespace Shop; class Cook { Timer timer; void Run(Jar jar) => jar.Shake(); }",
    }
    assert link(LIB | files).uses("Shop.Cook") == {"Goods.Jar"}


def test_a_shared_file_gets_the_usings_of_the_project_that_compiles_it(link):
    files = {"Top/Top.csproj": csproj(reference("Lib") + USING + '<Compile Include="../App/*.cs"/>')}
    assert uses_jar(link, files, "class Cook { Jar jar; }")


def test_a_malformed_import_is_reported_and_loses_no_edge(link):
    files = {"App/App.csproj": csproj(more='<Import Project="../eng/a.props"/>'), "eng/a.props": "<Project>"}
    linked = link(LIB | files | {"App/Cook.cs": "class Cook { Goods.Jar jar; }"})
    assert [left.path for left in linked.model.coverage.skipped] == ["eng/a.props"]
    assert linked.uses("Cook") == {"Goods.Jar"}


def test_properties_that_double_each_other_come_to_an_end(link):
    doubling = "<PropertyGroup><A>x</A>" + "<A>$(A)$(A)</A>" * 200 + "</PropertyGroup>"
    assert not uses_jar(link, {"App/App.csproj": csproj(more=doubling)})
