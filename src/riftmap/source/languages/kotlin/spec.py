"""What is known of Kotlin without parsing it. Gradle's files and folders are in Java's specification."""

from riftmap.source.spec.imports import ImportRules, InSight, namespace_spellings
from riftmap.source.spec.language import Language, ProjectFiles, SignsOfTests, Syntax

_PLATFORMS = (
    "common|jvm|android|js|wasm|wasmJs|wasmWasi|web|desktop|native|apple|darwin|ios|macos|tvos|watchos|linux|mingw|nix"
    "|posix|unix|windows|nonJvm|nonJs|concurrent|shared|skiko"
)

KOTLIN = Language(
    name="kotlin",
    title="Kotlin",
    extensions=("kt",),
    package="java",
    grammars=("tree-sitter-kotlin",),
    imports=ImportRules(
        spellings=namespace_spellings, in_sight=InSight.DECLARATIONS, names_folders=True, are_private=True
    ),
    syntax=Syntax(
        keywords="fun lateinit typealias vararg crossinline noinline reified tailrec",
        function_bodies=("function_body",),
        import_signs=(r"\b(?:import|package)\b",),
        type_keywords=("class", "interface"),
    ),
    tests=SignsOfTests(
        # Source sets, such as `commonTest`, `androidUnitTest`, `iosArm64Test` and Android's `testDebug`.
        folders=(r"(?-i:[a-z][A-Za-z0-9]*Test(?:Debug|Release)?|test(?:[A-Z][a-z]+)*(?:Debug|Release))",),
        lines=(rb"import (?:kotlin\.test|io\.kotest|org\.spekframework)\b",),
        built_apart=True,
    ),
    project=ProjectFiles(product_folders=tuple(f"src/{platform}Main" for platform in _PLATFORMS.split("|"))),
)
LANGUAGES = (KOTLIN,)
