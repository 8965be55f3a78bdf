"""Git repositories for tests, with fixed dates and authors."""

import os
import subprocess
from pathlib import Path

START = 1_600_000_000
DAY = 24 * 3600


class Clone:
    def __init__(self, root, *options):
        self.root, self.day = Path(root), 0
        self.root.mkdir(parents=True, exist_ok=True)
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main", *options)

    def git(self, *arguments, author="Ada <ada@example.org>"):
        name, _, email = author.rstrip(">").partition(" <")
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            date = f"{START + self.day * DAY} +0000"
            environment |= {f"GIT_{role}_NAME": name, f"GIT_{role}_EMAIL": email, f"GIT_{role}_DATE": date}
        command = ["git", "-C", self.root, *arguments]
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.strip()

    def write(self, files):
        """None deletes a file."""
        for path, content in files.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.unlink() if content is None else target.write_bytes(content.encode())

    def commit(self, files, message="Work", days=1, **who):
        self.day += days
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message, **who)
        return self.git("rev-parse", "HEAD")

    def copy(self, target, *options):
        """A clone of this one, through git's transport so that `--depth` and `--filter` apply."""
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "-q", *options, self.root.as_uri(), str(target))
        return Clone(target)


def java(name, methods=3, version=0, uses=()):
    fields = "".join(f"    {other} the{other};\n" for other in uses)
    body = "".join(f"    int {name.lower()}{i}() {{\n        return {i};\n    }}\n" for i in range(methods))
    return f"class {name} {{\n    int version = {version};\n{fields}{body}}}\n"
