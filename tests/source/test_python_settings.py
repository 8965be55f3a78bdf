import pytest

from riftmap import Analysis

CODE = {
    ".git/HEAD": "ref: refs/heads/main\n",
    "code/inner/cart.py": "from . import tax\n",
    "code/inner/tax.py": "RATE = 1\n",
}


def names(root):
    entities = Analysis(root, workers=1, cache=False).model().entities
    return set(entities["name"]) - {"setup"}


@pytest.mark.parametrize(
    ("file", "text", "package"),
    [
        ("pyproject.toml", '[tool.setuptools.package-dir]\n"big.shop" = "code/inner"', "big.shop"),
        ("pyproject.toml", '[tool.setuptools]\npackage-dir = {"" = "code"}', "inner"),
        ("pyproject.toml", '[tool.setuptools.packages.find]\nwhere = ["./code/"]', "inner"),
        ("pyproject.toml", '[tool.poetry]\npackages = [{include = "inner", from = "code", to = "a"}]', "a.inner"),
        ("pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["code/inner"]', "inner"),
        ("pyproject.toml", '[tool.hatch.build.sources]\n"code/inner" = "shop"', "shop"),
        ("pyproject.toml", '[tool.pdm.build]\npackage-dir = "code"', "inner"),
        ("pyproject.toml", "[tool]\nsetuptools = 3\npoetry = {packages = [1]}", "code.inner"),
        ("setup.cfg", "[options]\npackage_dir =\n    = other\n    shop = code", "shop.inner"),
        ("setup.cfg", "[options.packages.find]\nwhere = code", "inner"),
        ("setup.py", 'setup(package_dir={"shop": "code/inner"})', "shop"),
        ("setup.py", 'HOME = "code"\nDIRS = dict(shop=HOME)\nsetup(package_dir=DIRS)', "shop.inner"),
        ("setup.py", 'setup(packages=setuptools.find_packages("code"))', "inner"),
        ("setup.py", '# package_dir={"shop": "code"}\nsetup(package_dir=compute())', "code.inner"),
    ],
)
@pytest.mark.parametrize("folder", [".", "code/inner"])
def test_packaging_settings_name_the_modules_from_any_folder(project, file, text, package, folder):
    is_undeclared = package == "code.inner" and folder != "."
    wanted = {"cart", "tax"} if is_undeclared else {f"{package}.cart", f"{package}.tax"}
    assert names(project(CODE | {file: text}) / folder) == wanted


def test_imports_that_go_round_the_declared_root_still_resolve(project):
    files = {"setup.cfg": "[options]\npackage_dir = =lib", "lib/a.py": "from lib import b", "lib/b.py": ""}
    assert names(project(files)) == {"lib.a", "lib.b"}


def test_a_folder_inside_a_package_keeps_the_names_that_the_root_gives(project):
    root = project(CODE | {"code/__init__.py": "", "code/inner/__init__.py": ""})
    assert names(root / "code/inner") == names(root) - {"code"}


def test_imports_through_the_analysed_folder_name_it(project):
    root = project({".git/HEAD": "", "app/main.py": "from app.web import page", "app/web/page.py": ""})
    assert names(root / "app") == names(root) == {"app.main", "app.web.page"}


def test_a_malformed_setup_cfg_is_listed(project):
    skipped = Analysis(project(CODE | {"setup.cfg": "package_dir = code"})).model().coverage.skipped
    assert [(left.path, left.reason) for left in skipped] == [("setup.cfg", "unreadable")]
