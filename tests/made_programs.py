"""Random small programs that use each other's names, spelt in each language, and random edits to them."""

from dataclasses import dataclass, field

CLASSES = ("Ant", "Bee", "Cow", "Doe", "Elk")
MEMBERS = ("bite", "climb", "dig", "eat", "fly", "graze")


@dataclass
class Method:
    """It returns an object of the class `result`, or what its `calls` on such an object give."""

    name: str
    result: str
    calls: list[str]
    is_field: bool = False


@dataclass
class Class:
    name: str
    folder: str
    base: str = ""
    blank_lines: int = 0
    methods: list[Method] = field(default_factory=list)
    borrowed: dict[str, str] = field(default_factory=dict)  # names that it imports from another class's file


def some_method(random):
    calls = random.choices(MEMBERS, k=random.randrange(4))
    return Method(random.choice(MEMBERS), random.choice(CLASSES), calls, random.random() < 0.2)


def some_class(random, name):
    base = random.choice(["", "", *(other for other in CLASSES if other != name)])
    return Class(name, "zoo", base, 0, [some_method(random) for _ in range(random.randrange(4))])


def some_program(random):
    return [some_class(random, name) for name in CLASSES]


def edit(random, program):
    """Changes a function, a member, an import, a class's head or the set of files."""
    cls = random.choice(program)
    method = random.choice(cls.methods or [some_method(random)])
    match random.randrange(15):
        case 0 | 1:
            method.calls = some_method(random).calls
        case 2 | 3:
            method.result = random.choice(CLASSES)
        case 4:
            method.name = random.choice(MEMBERS)
        case 5 | 6:
            cls.methods.insert(random.randrange(len(cls.methods) + 1), some_method(random))
        case 7:
            cls.methods = [other for other in cls.methods if other is not method]
        case 8:
            cls.blank_lines += 1
            random.shuffle(cls.methods)
        case 9:
            cls.base = some_class(random, cls.name).base
        case 10:
            cls.folder = random.choice(["zoo", "farm"])
        case 11 | 12:
            cls.borrowed[random.choice(CLASSES)] = random.choice(CLASSES)
        case 13:
            cls.borrowed.clear()
        case _ if len(program) == len(CLASSES):
            program.remove(cls)
        case _:
            program.append(some_class(random, min(set(CLASSES) - {each.name for each in program})))


def _calls(method, dot="."):
    return "".join(f"{dot}{name}()" for name in method.calls)


def _java(cls):
    members = [
        f"{m.result} {m.name};" if m.is_field else f"{m.result} {m.name}() {{ return new {m.result}(){_calls(m)}; }}"
        for m in cls.methods
    ]
    base = f" extends {cls.base or 'java.util.ArrayList<String>'}"
    imports = " ".join(f"import {source.lower()}.{name};" for name, source in cls.borrowed.items())
    return {
        f"{cls.name}.java": [
            f"package zoo; import java.util.List; {imports}",
            f"class {cls.name}{base} {{",
            *members,
            "}",
        ]
    }


def _csharp(cls):
    _, _, *members, _ = _java(cls)[f"{cls.name}.java"]
    start = f"partial class {cls.name}{f' : {cls.base}' * bool(cls.base)} {{"
    aliases = "using System;" + "".join(f" using {name} = Zoo.{source};" for name, source in cls.borrowed.items())
    parts = {"": members[::2], ".More": members[1::2]}
    return {
        f"{cls.name}{name}.cs": [aliases, "namespace Zoo;", start, *[f"public {m}" for m in own], "}"]
        for name, own in parts.items()
    }


def _python(cls):
    lines = [f"from .{cls.borrowed.get(other, other)} import {other}" for other in CLASSES if other != cls.name]
    lines += [f"class {cls.name}({cls.base}):", "    pass"]
    for m in cls.methods:
        value = f"{m.result}(){_calls(m)}"
        lines.append(f"    {m.name} = {value}" if m.is_field else f"    def {m.name}(self): return {value}")
    return {f"{cls.name}.py": lines}


def _typescript(cls):
    lines = [
        f"import {{ {other} }} from './{cls.borrowed.get(other, other)}';" for other in CLASSES if other != cls.name
    ]
    lines += [f"export {{ {name} }};" for name in cls.borrowed if name != cls.name]
    lines.append(f"export class {cls.name}{f' extends {cls.base}' * bool(cls.base)} {{")
    for m in cls.methods:
        value = f"new {m.result}(){_calls(m)}"
        lines.append(f"{m.name} = {value};" if m.is_field else f"{m.name}() {{ return {value}; }}")
    return {f"{cls.name}.ts": [*lines, "}"]}


def _cpp(cls):
    includes = [f'#include "{other}.hpp"' for other in CLASSES]
    declared = [f"{m.result}* {m.name}{'' if m.is_field else '()'};" for m in cls.methods]
    defined = [
        f"{m.result}* {cls.name}::{m.name}() {{ {m.result}* it; return it{_calls(m, '->')}; }}"
        for m in cls.methods
        if not m.is_field
    ]
    head = f"struct {cls.name}{f' : {cls.base}' * bool(cls.base)} {{"
    return {f"{cls.name}.hpp": [*includes, head, *declared, "};"], f"{cls.name}.cpp": includes + defined}


SPELLINGS = {"java": _java, "csharp": _csharp, "python": _python, "typescript": _typescript, "cpp": _cpp}


def spell(program, language):
    """The program as {path: text}."""
    return {
        f"{cls.folder}/{name}": "\n" * cls.blank_lines + "\n".join(lines) + "\n"
        for cls in program
        for name, lines in SPELLINGS[language](cls).items()
    }
