"""What `--since` takes for a change."""

import pytest
from gate_code import commit, git

from riftmap import check

STEP = "    def step{0}(self, x):\n        if x:\n            x += {0}\n            self.x = x\n        return x\n"
MOTOR = "class Motor:\n" + "".join(map(STEP.format, range(15)))
SMALL = {f"bolt{n}.py": f"class Bolt{n}:\n    size = {n}\n" for n in range(10)}


@pytest.mark.parametrize(
    ("edited", "is_touched"),
    [
        (MOTOR.removesuffix(STEP.format(14)), True),
        (MOTOR.replace("            self.x", "        self.x", 1), True),
        (MOTOR.replace("+= 3", "-= 3"), True),
        (MOTOR.replace("    ", "  "), False),
        (MOTOR.replace("return x\n", "return x  \n\n"), False),
        ("LIMIT = 1\n" + MOTOR, False),
    ],
    ids=["last method deleted", "dedent", "edit", "narrower indents", "spacing", "edit outside"],
)
def test_a_risky_class_is_listed_if_its_meaning_may_have_changed(project, edited, is_touched):
    commit(root := project(SMALL | {"motor.py": MOTOR}))
    change = check(project({"motor.py": edited}), since="main").change
    assert (root.name, change.files) == ("project", ("motor.py",))
    assert ("motor.Motor" in [one.name for one in change.risky]) == is_touched


@pytest.mark.parametrize(("committed", "checked_out"), [(b"\r\n", b"\r\n"), (b"\n", b"\r\n")])
def test_line_ends_are_no_change(project, committed, checked_out):
    commit(project({"a.py": b"x = 1" + committed}))
    assert check(project({"a.py": b"x = 1" + checked_out}), since="main").change.files == ()


def test_an_edit_to_a_tracked_file_that_is_ignored_is_a_change(project):
    commit(project({"a.py": "x = 1\n"}))
    assert check(project({"a.py": "x = 2\n", ".gitignore": "a.py"}), since="main").change.files == ("a.py",)


def test_a_submodule_and_ignored_settings_are_no_change(project):
    commit(library := project({"net/__init__.py": "import requests\ndef get(): ...\n"}, "library"))
    database = '[{"directory": "/p", "file": "main.c", "command": "cc -Iwin -c main.c"}]'
    headers = dict.fromkeys(["unix/os.h", "win/os.h"], "int os;\n")
    files = {
        "app.py": "import net\nnet.get()\n",
        "main.c": '#include "os.h"\n',
        "build/compile_commands.json": database,
    }
    commit(root := project(files | headers | {".gitignore": "build/"}))
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", library, "libs")
    commit(root)
    change = check(root, since="main").change
    assert (change.files, change.dependencies) == ((), ())
