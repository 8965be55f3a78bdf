import pytest

TOPICS = {
    "billing": ["Invoice", "Payment", "Refund", "Ledger", "Tariff", "Receipt", "Credit", "Debit"],
    "render": ["Canvas", "Pixel", "Brush", "Shader", "Sprite", "Texture", "Palette", "Glyph"],
    "network": ["Socket", "Packet", "Router", "Channel", "Address", "Session", "Tunnel", "Frame"],
}


@pytest.fixture
def topics():
    return TOPICS


@pytest.fixture
def shop(project):
    """Three topics of eight Java classes that use each other. `place(topic, name)` gives each class's package."""

    def write(place=lambda topic, name: topic, uses=None, root=lambda package: "", name="shop"):
        package = {own: place(topic, own) for topic, names in TOPICS.items() for own in names}
        files = {}
        for names in TOPICS.values():
            for number, own in enumerate(names):
                used = [names[(number + step) % len(names)] for step in (1, 2, 3)] + (uses or {}).get(own, [])
                lines = [
                    f"package {package[own]};",
                    *(f"import {package[other]}.{other};" for other in used if package[other] != package[own]),
                    f"public class {own} {{",
                    *(f"    {other} the{other};" for other in used),
                    "}",
                ]
                files[f"{root(package[own])}{package[own].replace('.', '/')}/{own}.java"] = "\n".join(lines)
        return project(files, name)

    return write
