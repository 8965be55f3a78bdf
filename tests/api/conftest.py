import subprocess

import pytest


@pytest.fixture
def commit():
    """Commits all that is in a folder, under a tag."""

    def run(root, tag, date="2024-01-10"):
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        moment = f"{date}T12:00:00Z"
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GIT_AUTHOR_DATE", moment)
            patch.setenv("GIT_COMMITTER_DATE", moment)
            for arguments in (["init"], ["add", "-A"], ["commit", "-m", tag], ["tag", tag]):
                subprocess.run([*git, *arguments], cwd=root, check=True, capture_output=True)

    return run
