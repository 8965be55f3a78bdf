"""Recall of the file-level imports that a language's own tool finds.

    python scripts/check_imports.py python ROOT PACKAGE       (needs grimp)
    python scripts/check_imports.py c ROOT INCLUDE_FOLDER...  (needs gcc)
    python scripts/check_imports.py typescript ROOT           (needs `typescript` on NODE_PATH)

An import that riftmap follows through a re-export to the definition counts as found.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from riftmap import Analysis

Edges = set[tuple[str, str]]

RESOLVE_WITH_TYPESCRIPT = """
const ts = require("typescript"), fs = require("fs"), path = require("path");
const edges = [], known = new Map();
function options(file) {
  const config = ts.findConfigFile(path.dirname(file), fs.existsSync);
  if (!known.has(config)) {
    const host = {...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {}};
    const given = config ? ts.getParsedCommandLineOfConfigFile(config, {}, host).options : {};
    known.set(config, {moduleResolution: ts.ModuleResolutionKind.Node10, ...given, allowJs: true});
  }
  return known.get(config);
}
for (const file of JSON.parse(fs.readFileSync(0, "utf8")))
  for (const {fileName} of ts.preProcessFile(fs.readFileSync(file, "utf8"), true, true).importedFiles) {
    const found = ts.resolveModuleName(fileName, file, options(file), ts.sys).resolvedModule;
    if (found) edges.push([file, found.resolvedFileName]);
  }
console.log(JSON.stringify(edges));
"""


def by_grimp(root: Path, files: list[str], package: str) -> Edges:
    import grimp

    sys.path.insert(0, str(root))
    graph = grimp.build_graph(package, cache_dir=None)
    file_of = {file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file for file in files}
    pairs = ((module, other) for module in graph.modules for other in graph.find_modules_directly_imported_by(module))
    return {(file_of[module], file_of[other]) for module, other in pairs if module in file_of and other in file_of}


def by_gcc(root: Path, files: list[str], *folders: str) -> Edges:
    edges = set()
    for file in files:
        if file.endswith((".c", ".cc", ".cpp", ".cxx")):
            command = ["gcc", "-MM", "-MG", *(f"-I{folder}" for folder in folders), file]
            rule = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False).stdout
            edges.update((file, os.path.normpath(header)) for header in rule.split()[1:])
    return edges


def by_typescript(root: Path, files: list[str]) -> Edges:
    request = json.dumps([str(root / file) for file in files if file.endswith(("ts", "tsx", "js", "jsx"))])
    reply = subprocess.run(
        ["node", "-e", RESOLVE_WITH_TYPESCRIPT], input=request, capture_output=True, text=True, check=True
    )
    return {
        (os.path.relpath(source, root), os.path.relpath(target, root)) for source, target in json.loads(reply.stdout)
    }


def successors(edges: Edges) -> dict[str, set[str]]:
    after = defaultdict(set)
    for source, target in edges:
        after[source].add(target)
    return after


def reach(start: str, after: dict[str, set[str]]) -> set[str]:
    found = [start]
    for file in found:
        found += after[file].difference(found)
    return set(found)


def main(language: str, root: Path, *arguments: str) -> None:
    analysis = Analysis(root, all_files=True)
    files = analysis.model().files["path"].to_list()
    tool = {"python": by_grimp, "c": by_gcc, "typescript": by_typescript}[language]
    known = set(files)
    truth = {(a, b) for a, b in tool(root, files, *arguments) if a != b and a in known and b in known}
    deps = analysis.deps("file")
    deps = deps.filter(deps["kind"] != "signature")
    ours = successors(set(deps.select("source", "target").iter_rows()))
    passed_on = deps.filter(deps["kind"].is_in(["include"] if language == "c" else ["reexport", "import"]))
    through, imported = successors(set(passed_on.select("source", "target").iter_rows())), successors(truth)

    def is_found(source: str, target: str) -> bool:
        if language == "c":  # gcc lists the headers of headers too
            return target in reach(source, through)
        return bool(ours[source] & (reach(target, through) | (imported[target] - imported[source])))

    missed = sorted(edge for edge in truth if not is_found(*edge))
    print(f"{root.name}: recall {1 - len(missed) / len(truth):.4f} of {len(truth):,} imports")
    for source, target in missed[:10]:
        print(f"  missed {source} -> {target}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), *sys.argv[3:])
