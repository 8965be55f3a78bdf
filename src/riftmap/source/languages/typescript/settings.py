"""What `package.json` and `tsconfig.json` say."""

import re

from riftmap.source.settings import SettingsFiles

_NAMES = re.compile(r"package\.json|[tj]sconfig[\w.-]*\.json")


def read(files: SettingsFiles) -> dict[str, str]:
    texts = files.named(_NAMES).items()
    return {path.removeprefix(files.prefix): text for path, text in texts if path.startswith(files.prefix)}
