"""What Python code names in strings, and what scripts import."""

import pytest

from riftmap import Analysis

DJANGO = "from django.db import models\n"


def apps(**models):
    files = {f"{app}/__init__.py": "" for app in models}
    return files | {f"{app}/models.py": DJANGO + text for app, text in models.items()}


def model(name, *lines):
    return f"class {name}(models.Model):\n" + "".join(f"    {line}\n" for line in lines or ["pass"])


@pytest.mark.parametrize(
    "field",
    [
        'models.ForeignKey("crm.Client", on_delete=models.CASCADE)',
        "models.ForeignKey(on_delete=models.CASCADE, to='crm.client')",
        'models.OneToOneField("crm.Client", models.CASCADE)',
        'models.ManyToManyField("crm.Client")',
        'models.ManyToManyField("self", through="crm.Client")',
        'TreeForeignKey("crm.Client", on_delete=models.CASCADE)',
        'GenericRelation(to="crm.Client")',
        "models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)",
    ],
)
def test_a_django_relation_leads_to_the_model_of_that_app(link, field):
    files = apps(crm=model("Client"), other=model("Client"), shop=model("Order", f"client = {field}"))
    linked = link(files | {"settings.py": 'AUTH_USER_MODEL = "crm.Client"'})
    assert linked.kinds("shop.models.Order") == {("crm.models.Client", "relation")}
    assert linked.edge("shop.models.Order", "crm.models.Client")["line"] == 3
    assert not linked.kinds("shop.models")


def test_a_label_without_an_app_means_the_own_app_and_never_a_form(link):
    linked = link(
        {
            **apps(other=model("Line")),
            "shop/__init__.py": "",
            "shop/forms.py": "class Line: ...",
            "shop/models/__init__.py": "",
            "shop/models/models.py": DJANGO + model("Line"),
            "shop/models/orders.py": DJANGO + model("Order", 'lines = models.ManyToManyField("Line")'),
            "other/forms.py": 'line = ManyToManyField("shop.Line")',
        }
    )
    assert linked.uses("shop.models.orders.Order") == linked.uses("other.forms") == {"shop.models.models.Line"}


def test_an_app_may_state_its_label(link):
    fields = 'a = models.ManyToManyField("people.Client")', 'b = models.ManyToManyField("old.Card")'
    files = apps(crm=model("Client") + model("Card", "class Meta: app_label = 'old'"), shop=model("Order", *fields))
    files["crm/apps.py"] = "from django.apps import AppConfig\nclass Crm(AppConfig):\n    label = 'people'\n"
    assert link(files).uses("shop.models.Order") == {"crm.models.Client", "crm.models.Card"}


def test_a_missing_model_is_unresolved_and_that_of_a_library_is_not(link):
    fields = 'a = models.ManyToManyField("auth.Group")', 'b = models.ManyToManyField("shop.Gone")'
    fields += ('c = models.GenericForeignKey("kind", "key")',)
    linked = link(apps(shop=model("Order", *fields)))
    assert (linked.uses("shop.models.Order"), linked.unresolved) == (set(), {"shop.Gone"})


@pytest.mark.parametrize("to", ['"crm.Client"', "Client"])
def test_a_foreign_key_holds_an_object_of_its_model(link, to):
    order = model("Order", f"client = models.ForeignKey({to}, models.CASCADE)", "def f(self): self.client.greet()")
    linked = link(apps(crm=model("Client", "def greet(self): ..."), shop="from crm.models import Client\n" + order))
    calls = linked.analysis.deps("function").filter(kind="call")
    assert calls.select("source", "target").rows() == [("shop.models.Order.f", "crm.models.Client.greet")]


def test_relations_make_no_cycle_unless_deferred_ones_are_asked_for(link):
    linked = link(
        apps(
            crm=model("Client", 'orders = models.ManyToManyField("shop.Order")'),
            shop=model("Order", 'clients = models.ManyToManyField("crm.Client")'),
        )
    )
    assert linked.analysis.cycles() == ()
    assert [cycle.members for cycle in linked.analysis.cycles("package", deferred=True)] == [("crm", "shop")]


@pytest.mark.parametrize(
    ("call", "edge"),
    [
        ('apps.get_model("crm", "Client")', ("crm.models.Client", "relation")),
        ('apps.get_model("crm.Client")', ("crm.models.Client", "relation")),
        ('include("crm.models")', ("crm.models", "load")),
        ('import_string("crm.models.Client")', ("crm.models.Client", "load")),
    ],
)
def test_django_s_other_strings(link, call, edge):
    imports = "from django.apps import apps\nfrom django.urls import include\nfrom django.utils.module_loading import import_string\n"
    assert link(apps(crm=model("Client")) | {"site_urls.py": imports + call}).kinds("site_urls") == {edge}


ORM = {
    "db/__init__.py": "",
    "db/base.py": "from sqlalchemy.orm import DeclarativeBase\nclass Base(DeclarativeBase): ...",
    "db/child.py": "from db.base import Base\nclass Child(Base):\n    __tablename__ = 'kids'",
    "db/flask.py": "from app import db\nclass BlogPost(db.Model): ...",
    "db/links.py": "import sqlalchemy as sa\npairs = sa.Table('pairs', sa.MetaData())",
    "db/schemas.py": "from pydantic import BaseModel\nclass Child(BaseModel): ...",
}


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ('a = relationship("Child", back_populates="parent")', "db.child.Child"),
        ('a = orm.relationship("child.Child")', "db.child.Child"),
        ('a: Mapped[list["Child"]] = relationship()', "db.child.Child"),
        ('a: "Child | None" = Relationship()', "db.child.Child"),
        ('a = Column(Integer, ForeignKey("kids.id"))', "db.child.Child"),
        ('a = mapped_column(sa.ForeignKey("school.kids.id", ondelete="CASCADE"))', "db.child.Child"),
        ('a: int = Field(foreign_key="kids.id")', "db.child.Child"),
        ('a = ForeignKeyConstraint(["x"], ["kids.id"])', "db.child.Child"),
        ('a = db.Column(db.ForeignKey("blog_post.id"))', "db.flask.BlogPost"),
        ('a = relationship(Other, secondary="pairs")', "db.links"),
    ],
)
def test_sqlalchemy_s_strings_lead_to_mapped_classes_and_tables(link, line, target):
    linked = link(ORM | {"db/parent.py": f"class Parent:\n    {line}"})
    assert linked.kinds("db.parent.Parent") == {(target, "relation")}


MILL = {"mill/__init__.py": "", "mill/stone.py": "def grind(): ...", "mill/wheel/__init__.py": ""}


@pytest.mark.parametrize(
    "code",
    [
        'import importlib\nimportlib.import_module("mill.stone")',
        'from importlib import import_module as load\nload(name="mill.stone")',
        'from importlib import import_module\nimport_module(".stone", "mill")',
        'from importlib import import_module\nimport_module("..stone", package="mill.wheel")',
        'from importlib import import_module\nimport_module("..stone", __package__)',
        'from importlib import import_module\nimport_module("...stone", __name__)',
        '__import__("mill.stone")',
    ],
)
def test_a_literal_import_loads_its_module(link, code):
    linked = link(MILL | {"mill/wheel/axle.py": code})
    assert linked.kinds("mill.wheel.axle") == {("mill.stone", "load")}
    assert linked.edge("mill.wheel.axle", "mill.stone")["count"] == 1


@pytest.mark.parametrize("name", ['f"{__name__}.stone"', '__name__ + ".stone"', '".stone", __name__'])
def test_a_package_loads_a_module_below_its_own_name(link, name):
    linked = link(MILL | {"mill/__init__.py": f"import importlib\nimportlib.import_module({name})"})
    assert linked.kinds("mill") == {("mill.stone", "load")}


@pytest.mark.parametrize(
    "call",
    [
        'importlib.import_module(f"mill.{x}")',
        "importlib.import_module(x)",
        'own.import_module("mill.stone")',
        'importlib.import_module(".stone", x)',
    ],
)
def test_what_only_a_run_could_tell_loads_nothing(link, call):
    assert link(MILL | {"main.py": f"import importlib\n{call}"}).kinds("main") == set()


def test_a_load_makes_a_cycle_only_outside_functions(link):
    files = MILL | {"mill/stone.py": "import mill.loader\ndef grind(): ..."}
    load = 'importlib.import_module("mill.stone").grind()'
    at_once = link(files | {"mill/loader.py": f"import importlib\n{load}"})
    assert len(at_once.analysis.cycles("file")) == 1
    later = link(files | {"mill/loader.py": f"import importlib\ndef f(): {load}"})
    assert later.analysis.cycles() == ()
    assert ("mill.stone", "call") in later.kinds("mill.loader")


GUARD = '\nif __name__ == "__main__": ...\n'


def test_a_script_and_what_it_loads_see_their_neighbours(link):
    files = {"jobs/__init__.py": "", "jobs/run.py": "import ledger" + GUARD, "jobs/ledger.py": "import sums"}
    linked = link(files | {"jobs/sums.py": "", "sums.py": "", "jobs/other.py": "import ledger"})
    assert [linked.uses(f"jobs.{name}") for name in ("run", "ledger", "other")] == [
        {"jobs.ledger"},
        {"jobs.sums"},
        set(),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"app/run.py": "import yaml\nfrom . import x" + GUARD, "app/yaml.py": ""},
        {"app/run.py": "import yaml" + GUARD, "app/yaml.py": "import yaml"},
        {"app/run.py": "import yaml" + GUARD, "app/yaml.py": "", "app/io/__init__.py": "import yaml"},
    ],
    ids=["no script", "wraps the library", "the library is in use"],
)
def test_a_neighbour_with_a_library_s_name_is_not_the_library(link, files):
    assert "app.yaml" not in link({"app/__init__.py": ""} | files).uses("app.run")


def test_migrations_are_generated(link):
    linked = link(
        {
            "shop/migrations/0002_by_hand.py": "from django.db import migrations\nclass Migration(migrations.Migration): ...",
            "alembic/versions/1a_add.py": "revision = '1a'\ndown_revision = None\ndef upgrade(): ...",
            "shop/birds.py": "class Migration(Journey): ...",
        }
    )
    assert linked.model.files["path"].to_list() == ["shop/birds.py"]
    assert {left.reason for left in linked.model.coverage.skipped} == {"generated"}


def test_a_table_s_new_name_relinks_those_that_use_it(project):
    root = project(ORM | {"db/parent.py": 'class Parent:\n    a = ForeignKey("twins.id")'})
    assert Analysis(root).deps().filter(kind="relation").is_empty()
    (root / "db/links.py").write_text(ORM["db/links.py"].replace("'pairs'", "'twins'"))
    assert Analysis(root).deps().filter(kind="relation")["target"].to_list() == ["db.links"]
