"""A source file's bytes in the one form that every reader works on."""

from riftmap.support.text import decode


def plain_source(data: bytes) -> bytes | None:
    """UTF-8 with bare line feeds, or None for a binary file."""
    text = decode(data)
    if text is None:
        return None
    source = text.removeprefix("\ufeff").encode(errors="replace")
    return source.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in source else source
