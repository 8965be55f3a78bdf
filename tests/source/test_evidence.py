"""A name alone leaves nothing out where the code says otherwise."""

import pytest
from fates import CODE, fates, read_files

PYTEST = "import pytest\ndef test_it(): ...\n"
SPEC = 'it("works", () => {});\n'


def test_an_imported_app_named_like_tests_is_read_whole_but_for_its_tests(project):
    files = {
        "clinic/__init__.py": "",
        "clinic/visit.py": "from .lab_tests import models\n",
        "clinic/lab_tests/models.py": CODE,
        "clinic/lab_tests/admin.py": CODE,
        "clinic/lab_tests/test_models.py": PYTEST,
        "clinic/api_tests/test_api.py": PYTEST,
        "clinic/api_tests/helpers.py": CODE,
    }
    left_out = {path for path, fate in fates(project(files)).items() if fate == "test"}
    assert left_out == {
        "clinic/lab_tests/test_models.py",
        "clinic/api_tests/test_api.py",
        "clinic/api_tests/helpers.py",
    }


def test_a_doubtful_name_needs_a_test_behind_it(project):
    product = {
        "blood_tests/views.py": CODE,
        "helper/testing/client.ts": "export const client = 1;\n",
        "ab_test.py": CODE,
        "api-spec.ts": "export const paths = {};\n",
        "spec/rules.ts": "export const rules = [];\n",
        "testament.c": "int main(void) { return 0; }\n",
    }
    tests = {
        "blood_tests/tests.py": PYTEST,
        "helper/testing/client.test.ts": SPEC,
        "cart_test.py": PYTEST,
        "cart-spec.ts": SPEC,
        "testcart.c": "#include <assert.h>\nint main(void) { assert(1); }\n",
    }
    assert read_files(project(product | tests)) == set(product)


@pytest.mark.parametrize(
    ("user", "line", "imported"),
    [
        ("app/main.py", "from app.tests.panel import Panel", "app/tests/panel.py"),
        ("app/main.py", "from . import test_kit", "app/test_kit.py"),
        ("src/main.ts", 'import { a } from "./openapi.spec";', "src/openapi.spec.ts"),
        ("src/main.ts", 'import { a } from "@/tests/panel";', "src/tests/panel/index.ts"),
        ("src/main.js", 'require("./.internal/base.js");', "src/.internal/base.js"),
        ("src/main.c", '#include "test/probe.h"', "src/test/probe.c"),
        ("src/exam/Main.java", "import exam.test.Paper; class Main {}", "src/exam/test/Question.java"),
        ("Exam/Main.cs", "using School.Exam.Tests; class Main {}", "Exam/Tests/Paper.cs"),
    ],
)
def test_what_the_product_imports_is_product(project, user, line, imported):
    assert imported not in read_files(project({user: "", imported: ""}, "alone"))
    assert imported in read_files(project({user: line + "\n", imported: ""}))


def test_a_program_that_runs_a_test_project_does_not_make_it_product(project):
    files = {
        "Shop.Runner/Main.cs": "using Shop.Tests.Data; class Main {}",
        "Shop.Tests/Data/Cart.cs": "class Cart {}",
        "Shop.Tests/Carts.cs": "class Carts {\n[Fact] void Adds() {} }",
    }
    assert read_files(project(files)) == {"Shop.Runner/Main.cs"}


def test_an_imported_folder_named_tests_that_holds_none_is_read_whole(project):
    files = {"exam/main.py": "import exam.tests.paper\n", "exam/tests/paper.py": CODE, "exam/tests/views.py": CODE}
    assert read_files(project(files)) == set(files)


def test_what_that_imports_is_product_too_and_the_rest_of_the_tests_are_not(project):
    files = {"main.ts": 'import "./test/a";', "test/a.ts": 'import "./b";', "test/b.ts": "", "test/c.ts": SPEC}
    assert read_files(project(files)) == {"main.ts", "test/a.ts", "test/b.ts"}


@pytest.mark.parametrize(
    ("user", "line", "test", "text"),
    [
        ("vitest.config.ts", 'import "./test/setup";', "test/setup.ts", ""),
        ("examples/demo.py", "from tests import data", "tests/data.py", ""),
        ("app.py", "def selftest():\n    from tests import data", "tests/data.py", ""),
        ("run.py", "import tests.test_all", "tests/test_all.py", PYTEST),
        ("app.py", "import helpers", "tests/helpers.py", ""),
        ("app.py", "from django import test", "test/__init__.py", ""),
        ("app.ts", 'import "@playwright/test";', "test/index.ts", ""),
        ("cli.js", 'require("./dist/cli");', "dist/cli.js", ""),
    ],
)
def test_other_imports_bring_nothing_back(project, user, line, test, text):
    assert test not in read_files(project({"package.json": "{}", user: line + "\n", test: text}))


@pytest.mark.parametrize(
    "app",
    [
        {"shop/vendor/payouts.py": "from ..money import Money\n", "shop/vendor/urls.py": CODE},
        {"shop/vendor/models.py": "from django.db import models\nclass VendorProfile(models.Model): ...\n"},
        {"shop/third_party/stripe.py": "import shop.money\n"},
        {
            "Money.cs": "namespace Shop; class Money {}",
            "Vendor/Pay.cs": "namespace Shop.Vendor; class Pay { Money m; }",
        },
        {"include/coin.h": "", "lib/vendor/pay.c": '#include "coin.h"\n'},
        {"web/vendor/page.ts": 'import { sum } from "../money";\n'},
        {"src/shop/vendor/Payout.java": "package shop.vendor;\nimport shop.core.Money;\nclass Payout {}\n"},
    ],
)
def test_a_vendor_folder_that_belongs_to_the_product_is_read(project, app):
    product = dict.fromkeys(["shop/__init__.py", "shop/money.py", "web/money.ts", "src/shop/core/Money.java"], "")
    assert read_files(project(product | app)) == {*product, *app}


@pytest.mark.parametrize(
    "copy",
    [
        {"shop/_vendor/six.py": "import money\nfrom shop._vendor import idna\n", "shop/_vendor/idna.py": CODE},
        {"vendor/patched/LICENSE.txt": "", "vendor/patched/core.py": "import shop.money\n"},
        {"vendor/big/patched.py": "import shop.money\n"} | {f"vendor/big/m{n}.py": CODE for n in range(9)},
        {"deps/zip/zip.c": '#include "config.h"\n'},
    ],
)
def test_a_copy_of_a_library_stays_out(project, copy):
    product = {"shop/__init__.py": "", "shop/money.py": "from shop._vendor import six\n", "config.h": ""}
    assert read_files(project(product | copy)) == set(product)


def test_an_edit_to_a_left_out_file_is_noticed_through_the_cache(project):
    root = project({"shop/money.py": CODE, "shop/vendor/pay.py": "import os, shop.mines\n"})
    assert read_files(root) == {"shop/money.py"}
    (root / "shop/vendor/pay.py").write_text("import os, shop.money\n")
    assert read_files(root) == {"shop/money.py", "shop/vendor/pay.py"}
