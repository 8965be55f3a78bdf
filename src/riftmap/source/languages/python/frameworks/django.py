"""Django's models and modules that are named in strings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from riftmap.source.facts.outline import Declaration
from riftmap.source.facts.syntax import Node
from riftmap.source.languages.python.linking.modules import PythonModules
from riftmap.source.languages.python.vocabulary.literals import (
    NAMES_MODEL,
    LiteralCall,
    NamedInString,
    is_dotted_name,
    literal,
    spelt,
)
from riftmap.source.linking.chains.things import Outside, Space

# Libraries name their own relation fields after these, as `TreeForeignKey` is.
_TO_ONE = ("ForeignKey", "OneToOneField", "ParentalKey")
_TO_MANY = ("ManyToManyField", "GenericRelation")
_USER_MODEL = "AUTH_USER_MODEL"

SIGNS = tuple(word.encode() for word in (*_TO_ONE, *_TO_MANY, _USER_MODEL, "django", "AppConfig", "get_model"))


def named_by(call: LiteralCall) -> Iterator[NamedInString]:
    """The models and modules that a call names."""
    first = call.argument(0, "to")
    if _is_field(call, _TO_ONE + _TO_MANY):
        if call.name != "ForeignKey" or holds_one_model(call) or call.callee.startswith("django."):
            yield from _model(first, is_result=holds_one_model(call))  # and not SQLAlchemy's
        yield from _model(call.keywords.get("through"))
    elif call.callee.endswith("apps.get_model"):
        given = call.argument(0, "app_label"), call.argument(1, "model_name")
        label = ".".join(literal(part) for part in given if part is not None)
        if "." in label and is_dotted_name(label):
            yield NamedInString(label, given[0], NAMES_MODEL, is_result=True)
    elif call.callee.startswith("django.") and is_dotted_name(path := literal(first)):
        module, _, name = path.rpartition(".")
        if call.name == "include":
            yield NamedInString(path, first)
        elif call.name == "import_string" and module:
            yield NamedInString(module, first, name=name, is_result=True)


def holds_one_model(call: LiteralCall) -> bool:
    """Whether it makes a field whose value is an object of the model that it is given first."""
    return _is_field(call, _TO_ONE) and call.argument(1, "on_delete") is not None


def setting_in(holder: Declaration, name: str, value: Node) -> str:
    """The string that an assignment gives to a name which decides what a model's label means."""
    in_app_config = name == "label" and any(base.endswith("Config") for base in holder.bases)
    in_meta = name == "app_label" and holder.name == "Meta"
    return literal(value) if in_app_config or in_meta or name == _USER_MODEL else ""


def _is_field(call: LiteralCall, kinds: tuple[str, ...]) -> bool:
    """A generic foreign key is given the names of fields, not of a model."""
    return call.name.endswith(kinds) and not ("Generic" in call.name and call.name.endswith("ForeignKey"))


def _model(given: Node, is_result: bool = False) -> Iterator[NamedInString]:
    label = _USER_MODEL if spelt(given).endswith(_USER_MODEL) else literal(given)
    if label != "self" and is_dotted_name(label):
        yield NamedInString(label, given, NAMES_MODEL, is_result=is_result)


class DjangoApps:
    """An app is a package with a module `models` or `apps`. Its label is its last name, unless it states another."""

    def __init__(self, world: PythonModules) -> None:
        self._world = world

    def model(self, label: str, file: int) -> Space | None:
        """A label without an app means that of the file. The model's name may be in any letter case."""
        if label == _USER_MODEL:
            return self._user_model(file)
        app, _, name = label.rpartition(".")
        app = app or self._label_of(self._world.files[file][0].name)
        models = [
            cls for cls in self._classes.get(name.lower(), ()) if self._app_of(cls) == app and self._is_model(cls)
        ]
        return self._world.job.nearest(file, models, lambda cls: cls.file) if models else None

    def has_app(self, label: str) -> bool:
        """Whether the app in a model's label is one of the project's."""
        return label != _USER_MODEL and ("." not in label or label.rpartition(".")[0] in self._labels.values())

    def _user_model(self, file: int) -> Space | None:
        if not self._user_settings:
            return None
        settings = self._world.job.nearest(file, self._user_settings, lambda module: module.file)
        label = self._world.stated(settings, _USER_MODEL)
        return self.model(label, file) if "." in label else None

    @cached_property
    def _user_settings(self) -> list[Space]:
        return [spaces[0] for spaces in self._world.files if self._world.stated(spaces[0], _USER_MODEL)]

    def _is_model(self, cls: Space) -> bool:
        bases = (base for ancestor in self._world.lineage(cls) for base in self._world.bases(ancestor))
        in_models = "models" in cls.name.split(".")
        return in_models or any(type(base) is Outside and base.name.endswith("Model") for base in bases)

    def _app_of(self, cls: Space) -> str:
        meta = cls.names.get("Meta")
        return (isinstance(meta, Space) and self._world.stated(meta, "app_label")) or self._label_of(cls.name)

    def _label_of(self, name: str) -> str:
        while name and name not in self._labels:
            name = name.rpartition(".")[0]
        return self._labels.get(name, "")

    @cached_property
    def _labels(self) -> dict[str, str]:
        """By the name of each app's package."""
        labels: dict[str, str] = {}
        for name in self._world.modules:
            package, _, last = name.rpartition(".")
            if package and last in ("models", "apps") and "models" not in package.split(".")[1:]:
                labels.setdefault(package, package.rpartition(".")[2])
        for file, spaces in enumerate(self._world.files):
            for label in filter(None, (self._world.stated(cls, "label") for cls in spaces[1:])):
                labels[self._world.package_of(file)] = label
        return labels

    @cached_property
    def _classes(self) -> dict[str, list[Space]]:
        classes = defaultdict(list)
        for cls in self._world.top_classes():
            classes[cls.declaration.name.lower()].append(cls)
        return classes
