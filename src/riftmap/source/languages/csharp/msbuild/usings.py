"""The global `using` directives that the SDK writes for a project."""

from riftmap.source.facts.outline import STATIC_IMPORT, Import
from riftmap.source.languages.csharp.msbuild.evaluation import EvaluatedProject
from riftmap.source.languages.csharp.msbuild.properties import UNKNOWN_TEXT

_OF_EVERY_SDK = (
    "System",
    *(f"System.{name}" for name in ("Collections.Generic", "IO", "Linq", "Net.Http", "Threading", "Threading.Tasks")),
)
_EXTENSIONS = tuple(f"Microsoft.Extensions.{name}" for name in ("Configuration", "DependencyInjection", "Logging"))
_HOSTED = (*_EXTENSIONS, "Microsoft.Extensions.Hosting")
_BY_SDK = {
    "microsoft.net.sdk.web": (
        "System.Net.Http.Json",
        *(f"Microsoft.AspNetCore.{name}" for name in ("Builder", "Hosting", "Http", "Routing")),
        *_HOSTED,
    ),
    "microsoft.net.sdk.worker": _HOSTED,
    "microsoft.net.sdk.blazorwebassembly": _EXTENSIONS,
}


def project_usings(project: EvaluatedProject) -> list[Import]:
    """Those of `ImplicitUsings` and of the `<Using>` items."""
    usings = [Import(namespace, "*", "", line=0) for namespace in _implicit_namespaces(project)]
    for item in project.items("Using"):
        if item.is_certain:
            removed = {name.lower() for name in item.listed("remove")}
            usings = [line for line in usings if line.module.lower() not in removed]
        alias = item.metadata.get("alias", "").strip()
        flags = STATIC_IMPORT if item.says("static", "true") else 0
        for name in item.listed("include"):
            if UNKNOWN_TEXT not in name and name not in item.listed("exclude"):
                usings.append(Import(name.removeprefix("global::"), "" if alias else "*", alias, line=0, flags=flags))
    return usings


def _implicit_namespaces(project: EvaluatedProject) -> list[str]:
    if project.properties.value("ImplicitUsings").lower() not in ("enable", "true"):
        return []
    namespaces = list(_OF_EVERY_SDK)
    for sdk in project.sdks:
        namespaces += _BY_SDK.get(sdk.partition("/")[0].strip().lower(), ())
    if project.properties.value("UseWindowsForms").lower() == "true":
        namespaces += ["System.Drawing", "System.Windows.Forms"]
    return namespaces
