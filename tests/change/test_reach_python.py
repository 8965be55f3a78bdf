"""What a Python test reaches."""


def test_calls_and_values_are_followed_and_the_nearest_comes_first(analysed):
    code = analysed(
        {
            "shop.py": """
                def rate(): ...
                def tax(): return rate()
                def totals(prices): return map(tax, prices)
                TABLE = {"all": totals}
                def unused(): ...
            """,
            "tests/test_a.py": "import shop\ndef test_table(): shop.TABLE['all']([])\ndef test_idle(): ...\n",
            "tests/test_b.py": "import shop\ndef test_far(): shop.totals([])\ndef test_near(): shop.tax()\n",
        }
    )
    assert code.impact("rate").select("file", "case", "line", "distance", "path").rows() == [
        ("tests/test_b.py", "test_near", 3, 2, ["shop.tax", "shop.rate"]),
        ("tests/test_b.py", "test_far", 2, 4, ["shop.totals", "shop.tax", "shop.rate"]),
        ("tests/test_a.py", "test_table", 2, 7, ["shop.TABLE", "shop.totals", "shop.tax", "shop.rate"]),
    ]
    assert code.impact("unused").is_empty()


SHAPES = """
    class Shape:
        def area(self): ...
    class Round(Shape):
        def area(self): ...
        def __eq__(self, other): ...
        @property
        def width(self): ...
        @property
        def label(self): ...
    class Square(Shape):
        def area(self): ...
    class Unmade(Shape):
        def area(self): ...
    def typed(shape: Shape): return shape.area()
    def untyped(shape): return shape.width
"""


def test_an_overrider_or_a_namesake_runs_only_for_files_that_make_its_class(reaching):
    cases = reaching(
        {
            "shapes.py": SHAPES,
            "tests/test_round.py": """
                from shapes import *
                def test_typed(): typed(Round())
                def test_untyped(): untyped(Round())
            """,
            "tests/test_square.py": "from shapes import *\ndef test_square(): typed(Square()); untyped(Square())\n",
        }
    )
    assert cases("Round.area") == ["test_typed"]
    assert cases("Square.area") == ["test_square"]
    assert cases("Round.width") == ["test_untyped"]
    assert cases("Round.__eq__") == cases("Round.label") == ["test_typed", "test_untyped"]


def test_a_way_that_any_test_could_take_counts_only_where_there_is_no_other(analysed):
    code = analysed(
        {
            "shapes.py": SHAPES,
            "setting.py": "def compute(): ...\ndef both(): ...\nVALUE = compute() + both()\ndef other(): ...\n",
            "tests/test_a.py": "import setting, shapes\ndef test_other(): setting.other(); shapes.typed(None)\n",
            "tests/test_b.py": "import setting\ndef test_both(): setting.both()\n",
        }
    )
    assert sorted(code.impact("compute")["case", "evidence"].rows()) == [
        ("test_both", "loose"),
        ("test_other", "loose"),
    ]
    assert code.impact("both")["case", "evidence"].rows() == [("test_both", "references")]
    assert code.impact("Unmade.area")["case", "evidence"].rows() == [("test_other", "loose")]


def test_fixtures_are_found_by_name_in_the_nearest_place(reaching):
    cases = reaching(
        {
            "app.py": "".join(f"def {name}(): ...\n" for name in "outer inner own deep each named marked idle".split()),
            "tests/conftest.py": """
                import app, pytest
                @pytest.fixture
                def db(engine): app.outer()
                @pytest.fixture(scope="session")
                def engine(): app.deep()
                @pytest.fixture(name="user")
                def make_user(): app.named()
                @pytest.fixture
                def clean(): app.marked()
                @pytest.fixture
                def spare(): app.idle()
            """,
            "tests/sub/conftest.py": """
                import app, pytest
                @pytest.fixture
                def db(): app.inner()
                @pytest.fixture(autouse=True)
                def always():
                    app.each()
                    original = app.idle
            """,
            "tests/test_top.py": """
                import pytest
                @pytest.mark.parametrize("size", [1, 2])
                def test_top(
                    size,
                    db,
                ): ...
                @pytest.mark.usefixtures("clean")
                def test_user(user): ...
            """,
            "tests/sub/test_sub.py": "def test_sub(db): ...\n",
            "tests/test_own.py": "import app, pytest\n@pytest.fixture\ndef db(): app.own()\ndef test_own(db): ...\n",
        }
    )
    expected = {
        "outer": "top",
        "deep": "top",
        "inner": "sub",
        "each": "sub",
        "own": "own",
        "named": "user",
        "marked": "user",
    }
    assert {name: cases(f"app.{name}") for name in expected} == {
        name: [f"test_{case}"] for name, case in expected.items()
    }
    assert cases("app.idle") == []


def test_set_up_and_cases_are_inherited(analysed):
    code = analysed(
        {
            "app.py": "def start(): ...\ndef shared(): ...\ndef made(): ...\ndef helped(): ...\n",
            "tests/bases.py": """
                import app
                class Base:
                    def setUp(self): app.start()
                    def test_shared(self): app.shared(); self.make()
                    def make(self): ...
            """,
            "tests/test_a.py": """
                import app
                from bases import Base
                class TestA(Base):
                    def make(self): app.made()
                    def helper(self): app.helped()
                    def test_own(self): self.helper()
            """,
            "tests/test_b.py": "from bases import Base\nclass TestB(Base):\n    def test_shared(self): ...\n",
        }
    )
    assert sorted(code.impact("start")["case"]) == ["TestA.test_own", "TestA.test_shared", "TestB.test_shared"]
    assert code.impact("app.shared")["file", "case", "line"].rows() == [("tests/test_a.py", "TestA.test_shared", 3)]
    assert code.impact("app.made")["case"].to_list() == ["TestA.test_shared"]
    assert code.impact("helped")["case"].to_list() == ["TestA.test_own"]


def test_what_libraries_and_computed_names_call(reaching):
    cases = reaching(
        {
            "app.py": """
                import logging, typing
                class Handler(logging.Handler):
                    def emit(self, record): ...
                class Plain:
                    def emit(self, record): ...
                class Visitor:
                    def visit(self, node): getattr(self, f"visit_{node.kind}")(node)
                    def visit_leaf(self, node): ...
                    def other(self): ...
                class Sink(typing.Protocol):
                    def put(self): ...
                class Pipe:
                    def put(self): ...
                def drain(sink: Sink): sink.put()
                class Runner:
                    def run(self): self.step()
                    def step(self): ...
                class Quick:
                    def step(self): ...
                class Both(Quick, Runner): ...
                class Plugin:
                    def __init__(self): ...
            """,
            "tests/test_app.py": """
                from app import *
                def test_log(): logging.getLogger().addHandler(Handler()); Plain()
                def test_visit(): Visitor().visit(1)
                def test_drain(): drain(Pipe())
                def test_mixin(): Both().run()
                def test_spelt(): print({"plugin": "app.Plugin"})
            """,
        }
    )
    assert cases("Handler.emit") == ["test_log"]
    assert cases("visit_leaf") == ["test_visit"]
    assert cases("Pipe.put") == ["test_drain"]
    assert cases("Quick.step") == ["test_mixin"]
    assert cases("Plugin.__init__") == ["test_spelt"]
    assert cases("Plain.emit") == cases("Visitor.other") == []


def test_registries_requests_and_programs(reaching):
    cases = reaching(
        {
            "tool.py": """
                import flask, typer
                cli = typer.Typer()
                web = flask.Flask("web")
                HOOKS = {}
                @cli.command()
                def build(): ...
                @web.route("/")
                def home(): ...
                def hook(): ...
                HOOKS["a"] = hook
                def fire(): HOOKS["a"]()
                def start(): ...
                if __name__ == "__main__":
                    start()
            """,
            "tests/test_tool.py": """
                import subprocess, sys, tool
                def test_cli(runner): runner.invoke(tool.cli)
                def test_web(client): client.get("/")
                def test_fire(): tool.fire()
                def test_program(): subprocess.run([sys.executable, "tool.py"])
            """,
        }
    )
    assert [cases(name) for name in ("build", "home", "hook", "start")] == [
        ["test_cli"],
        ["test_web"],
        ["test_fire"],
        ["test_program"],
    ]


def test_a_frameworks_test_base_may_lie_in_the_product_and_its_apps_start_by_themselves(analysed):
    code = analysed(
        {
            "checks.py": """
                from django.test import TestCase
                class PageChecks(TestCase):
                    def test_page(self): self.client.get(self.address)
            """,
            "views.py": "import checks\ndef home(request): ...\n",
            "urls.py": "import views\nurlpatterns = [('', views.home)]\n",
            "apps.py": "from django.apps import AppConfig\nclass Site(AppConfig):\n    def ready(self): ...\n",
            "tests/test_home.py": "from checks import PageChecks\nclass Home(PageChecks):\n    address = '/'\n",
        }
    )
    assert code.impact("views.home")["case", "evidence"].rows() == [("Home.test_page", "references")]
    assert code.impact("ready")["case", "evidence"].rows() == [("Home.test_page", "loose")]
