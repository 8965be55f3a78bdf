import json

import pytest

import riftmap
from riftmap import RiftmapError

INVOICE = "src/main/java/shop/billing/Invoice.java"


def test_a_story_has_risk_history_metrics_users_and_cycles(shop_report):
    story = riftmap.explain(shop_report, "Invoice")
    assert (story.subject.name, story.subject.rank, story.flagged) == ("shop.billing.Invoice", 1, True)
    assert {each.metric: each.value for each in story.metrics}["wmc"] == 60
    assert {each.metric: each.value for each in story.history}["fixes"] == 1
    assert ("shop.stock.Forklift", 4) in [(link.name, link.line) for link in story.users]
    assert len(story.uses) == {each.metric: each.value for each in story.metrics}["ce"] == 7
    assert story.cycles[0].members == ["shop.billing", "shop.stock"]


@pytest.mark.parametrize("name", ["shop.billing.Invoice", "billing::Invoice", "invoice", f"{INVOICE}:2"])
def test_a_class_is_found_by_its_name_its_ending_or_its_place(shop_report, name):
    assert [part.name for part in riftmap.explain(shop_report, name).parts] == ["shop.billing.Invoice"]


@pytest.mark.parametrize("name", [INVOICE, f"./{INVOICE}", "Invoice.java", r"billing\Invoice.java"])
def test_a_file_has_all_its_classes_with_the_riskiest_first(shop_report, name):
    parts = riftmap.explain(shop_report, name).parts
    assert [part.name for part in parts] == ["shop.billing.Invoice", "shop.billing.Invoice.Line"]


def test_a_path_may_count_from_the_current_folder(shop):
    assert riftmap.explain(shop, str(shop / INVOICE), workers=1).file == INVOICE


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Invoyce", "Did you mean shop.billing.Invoice"),
        ("shop.web.Warehouse", "Did you mean shop.stock.Warehouse"),
        ("Line", "Give one of: shop.billing.Invoice.Line, shop.billing.Receipt.Line"),
        ("InvoiceTest", r"left out \(test: in a folder named test\). Add --with-tests"),
        ("shop.stock", "is a package"),
        ("zzzzzz", "lists the names"),
    ],
)
def test_a_name_that_fits_none_or_several_gets_a_way_forward(shop_report, name, message):
    with pytest.raises(RiftmapError, match=message):
        riftmap.explain(shop_report, name)


def test_two_classes_of_one_name_are_told_apart_by_place(project):
    report = riftmap.Analysis(project({"one/A.java": "class A {}", "two/A.java": "class A {}"})).report()
    with pytest.raises(RiftmapError, match=r"one/A.java:1, two/A.java:1"):
        riftmap.explain(report, "A")
    assert riftmap.explain(report, "two/A.java:1").file == "two/A.java"


def test_classes_that_share_name_and_line_are_told_together(project):
    assert len(riftmap.explain(project({"A.java": "class A {} class A {}"}), "A").parts) == 2


def test_the_command_tells_the_story_as_text_or_json(cli, stored_report):
    text = cli("explain", stored_report, "Invoice").stdout
    expected = ["rank 1 of 3, flagged", "money > invoice-tax", "9  commits", "wmc > 20 → defective", "Shelf.java:7"]
    assert [each for each in expected if each not in text] == []
    story = json.loads(cli("explain", stored_report, "Tax", "--format", "json").stdout)
    assert story["moves"][0]["to"] == "billing"
