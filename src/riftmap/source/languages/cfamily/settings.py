"""What `compile_commands.json` says."""

from riftmap.source.settings import SettingsFiles

# Build tools write it into folders that are usually ignored.
_PLACES = ("compile_commands.json", "build/compile_commands.json", "out/compile_commands.json")


def read(files: SettingsFiles) -> str:
    return next(filter(None, (files.text(files.prefix + place) for place in _PLACES)), "[]")
