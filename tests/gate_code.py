"""Small Java programs and repositories for the tests of the gate."""

import os
import subprocess


def java(**classes):
    """`web_Page="core.Order"` is the class web.Page, which uses core.Order on line 3, and any next name below."""
    files = {}
    for key, used in classes.items():
        *package, name = key.split("_")
        fields = "".join(f"    {other} field{index};\n" for index, other in enumerate(used.split()))
        files["/".join([*package, name]) + ".java"] = (
            f"package {'.'.join(package)};\npublic class {name} {{\n{fields}}}\n"
        )
    return files


def entries(findings):
    return sorted(f"{finding.entry.rule}: {finding.entry}" for finding in findings)


def git(root, *arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "init.defaultBranch=main")
    settings = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-C", str(root), *identity, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env=settings)


def commit(root):
    if not (root / ".git").exists():
        git(root, "init")
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "Change")
