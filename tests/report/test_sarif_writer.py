import pytest
from jsonschema import ValidationError
from sarif_schema import validate_sarif

from riftmap.report.sarif import Place, Result, Rule, to_sarif

RULES = [Rule("size", "Too large"), Rule("cycle", "A cycle", "Cut it.")]


def only_result(result, **options):
    return validate_sarif(to_sarif(RULES, [result], **options))["runs"][0]["results"][0]


def test_a_log_without_results_is_valid_and_says_so():
    assert validate_sarif(to_sarif([], [], notes=["No baseline."]))["runs"][0]["results"] == []


def test_the_validator_rejects_a_wrong_log():
    with pytest.raises(ValidationError):
        only_result(Result("size", "Large", None, level="fatal"))


def test_a_result_names_its_rule_line_and_related_places():
    same = Place("b.py", 2, "closes the cycle")
    result = only_result(Result("cycle", "a uses b", Place("a.py", 7), "error", "a b", [same, same]))
    assert (result["ruleIndex"], result["level"]) == (1, "error")
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": 7}
    assert [place["id"] for place in result["relatedLocations"]] == [1, 2]


def test_a_path_becomes_a_relative_uri_from_the_repository_root():
    result = only_result(Result("size", "Large", Place("c:d/é #1.py")), folder="my app")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20app/c%3Ad/%C3%A9%20%231.py"


def test_names_become_neither_placeholders_nor_links():
    assert only_result(Result("size", "{0} [a](1)", None))["message"]["text"] == r"{{0}} \[a\](1)"


def test_the_fingerprint_follows_the_identity_and_not_the_line():
    first, moved, other = (
        only_result(Result("size", "Large", Place("a.py", line), identity=identity))["partialFingerprints"]
        for line, identity in [(1, "A"), (9, "A"), (1, "B")]
    )
    assert first == moved != other
