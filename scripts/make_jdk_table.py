"""Writes riftmap's table of JDK types from an installed JDK: python scripts/make_jdk_table.py JAVA_HOME

The table holds names and signatures only: the public classes of exported packages, and their base classes.
"""

import re
import subprocess
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

import msgspec

from riftmap.source.facts import outline as facts
from riftmap.source.facts.outline import CONSTRUCTOR, FIELD, METHOD, Declaration, Member, Outline
from riftmap.source.languages.java.jdk import TABLE

FLAGS = {
    "public": facts.PUBLIC,
    "protected": facts.PROTECTED,
    "private": facts.PRIVATE,
    "static": facts.STATIC,
    "abstract": facts.ABSTRACT,
}
MODIFIERS = {*FLAGS, "final", "native", "synchronized", "default", "volatile", "transient", "strictfp"}


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, check=True, text=True, errors="replace").stdout


def split(text: str, separator: str) -> list[str]:
    """Splits outside angle brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character == "<") - (character == ">")
        if character == separator and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces if piece.strip()]


def type_parameters(text: str) -> tuple[str, ...]:
    return tuple(each.replace(" extends ", ":", 1).replace(" & ", "&") for each in split(text[1:-1], ","))


def exported_packages(home: Path) -> dict[str, list[str]]:
    """For each module, what it exports itself and through the modules that it requires transitively."""
    own, passed_on = {}, {}
    for module in re.findall(r"^([\w.]+)@", output(home / "bin/java", "--list-modules"), re.MULTILINE):
        description = output(home / "bin/java", "--describe-module", module)
        own[module] = re.findall(r"^exports (\S+)", description, re.MULTILINE)
        passed_on[module] = re.findall(r"^requires (\S+) transitive", description, re.MULTILINE)

    def reach(module: str) -> set[str]:
        return set(own[module]).union(*map(reach, passed_on[module]))

    return {module: sorted(reach(module)) for module in own if not module.startswith("jdk.incubator")}


def read_member(line: str, owner: str) -> Member:
    line, constant, _ = line.strip().rstrip(";").partition(" = ")
    head, is_method, rest = line.partition("(")
    words = split(head, " ")
    flags = sum(FLAGS.get(word, 0) for word in words) | facts.CONSTANT * bool(constant)
    words = [word for word in words if word not in MODIFIERS]
    if not is_method:
        return Member(words[-1], FIELD, flags, words[0])
    generics = type_parameters(words.pop(0)) if words[0].startswith("<") else ()
    parameters = tuple(split(rest.partition(")")[0].replace("...", "[]"), ","))
    flags |= facts.VARIADIC * ("..." in rest)
    if words[-1] == owner:
        return Member("", CONSTRUCTOR, flags, "", parameters, generics)
    return Member(words[-1], METHOD, flags, words[0], parameters, generics)


def read_class(block: str, package: str) -> Declaration:
    header, *lines = re.sub(r"(?<=\w)\$(?=[A-Z])", ".", block).splitlines()
    words = split(header.removesuffix("{").replace(", ", ","), " ")
    kind = "interface" if "interface" in words else "class"
    name, bracket, generics = words[words.index(kind) + 1].partition("<")
    listed = {key: tuple(split(words[words.index(key) + 1], ",")) for key in ("extends", "implements") if key in words}
    extended = listed.get("extends", ())
    declaration = Declaration(name.removeprefix(package + "."), kind, flags=facts.PUBLIC * ("public" in words))
    declaration.namespace = package
    declaration.type_parameters = type_parameters(bracket + generics) if bracket else ()
    declaration.bases = extended if kind == "class" else ()
    declaration.interfaces = listed.get("implements", ()) if kind == "class" else extended
    if extended and extended[0].startswith("java.lang.Enum<"):
        declaration.kind = "enum"
    seen = set()
    for line in lines:
        if "{}" in line or "$" in line.partition("(")[0]:  # static initialisers and the compiler's own methods
            continue
        member = read_member(line, name)
        key = member.name, member.role, member.parameters
        if member.flags & (facts.PUBLIC | facts.PROTECTED) and key not in seen:  # a repeat is a bridge method
            declaration.members.append(member)
        elif member.role == METHOD:
            declaration.complexity += 1  # here: the methods that are not listed, which ckjm counts
        seen.add(key)
    return declaration


def main(home: Path) -> None:
    modules = exported_packages(home)
    exported = {package for packages in modules.values() for package in packages}
    listing = output(home / "bin/jimage", "list", home / "lib/modules")
    names = [name.replace("/", ".") for name in re.findall(r"^\s+(\S+)\.class$", listing, re.MULTILINE)]
    names = sorted(name for name in names if name.rpartition(".")[0] in exported and not re.search(r"\$\d|-", name))
    classes: dict[str, Declaration] = {}
    for start in range(0, len(names), 1000):
        batch = names[start : start + 1000]
        text = output(home / "bin/javap", "-p", "-constants", *batch)
        blocks = re.findall(r"^(?!Compiled)\S.*\{\n(?:  .*\n)*", text, re.MULTILINE)
        for name, block in zip(batch, blocks, strict=True):
            classes[name.replace("$", ".")] = read_class(block, name.rpartition(".")[0])
    wanted = [name for name, declaration in classes.items() if declaration.flags & facts.PUBLIC]
    for name in wanted:
        parents = [text.partition("<")[0] for text in classes[name].bases + classes[name].interfaces]
        wanted += [other for other in (*parents, name.rpartition(".")[0]) if other in classes and other not in wanted]
    outlines: dict[str, Outline] = defaultdict(Outline)
    places: dict[str, int] = {}
    for name in sorted(wanted):
        declaration = classes[name]
        declarations = outlines[declaration.namespace].declarations
        declaration.outer = places.get(name.rpartition(".")[0], -1)
        declaration.name = name.rpartition(".")[2]
        places[name] = len(declarations)
        declarations.append(declaration)
    with zipfile.ZipFile(TABLE, "w") as table:
        for name, value in sorted({**outlines, "modules": modules}.items()):
            table.writestr(zipfile.ZipInfo(name), msgspec.json.encode(value), zipfile.ZIP_DEFLATED, 9)
    print(f"{len(wanted):,} types in {len(outlines)} packages, {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
