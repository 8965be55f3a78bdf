import pytest

from riftmap import Analysis, RiftmapError
from riftmap.config.load import load_config
from riftmap.config.schema import Config
from riftmap.model.tree import Selection
from riftmap.source.folder import Folder


@pytest.fixture
def load(project):
    return lambda files: load_config(Folder(project(files)))


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"riftmap.toml": ""},
        {"pyproject.toml": "[project]\nname = 'riftmap'"},
        {"pyproject.toml": "another tool's [mistake"},
    ],
)
def test_without_settings_the_defaults_hold(load, files):
    assert load(files) == Config()


@pytest.mark.parametrize(
    "files",
    [
        {"riftmap.toml": "exclude = ['büro/']"},
        {"riftmap.toml": "version = 1\nexclude = 'büro/'"},
        {"riftmap.toml": "[tool.riftmap]\nexclude = ['büro/']"},
        {"pyproject.toml": "[tool.riftmap]\nexclude = ['büro/']"},
        {"riftmap.toml": "# Ours\r\nexclude = ['büro/']\r\n".encode("utf-8-sig")},
        {"pyproject.toml": "[tool.riftmap]\r\nexclude = ['büro/']\r\n".encode("utf-16")},
    ],
)
def test_settings_are_found_however_they_were_saved(load, files):
    assert load(files) == Config(exclude=("büro/",))


def test_one_table_or_word_stands_for_a_list_of_one(load):
    config = load({"riftmap.toml": "[layers]\norder = ['web', ['core', 'util']]"})
    assert config.layers[0].order == (("web",), ("core", "util"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("with_tests = true", "unknown key 'with_tests'. Did you mean 'with-tests'?"),
        ("[[forbidden]]\nform = 'a'", "unknown key 'form' in `forbidden[0]`. Did you mean 'from'?"),
        ("cycles = ['packages']", "Did you mean 'package'?"),
        ("[[limits]]\nmetric = 'wmc'", "missing required field `max` - at `limits[0]`"),
        ("[[exceptions]]\nrule = 'cycles'\nfrom = 'a'", "missing required field `reason`"),
        ("include = 3", "Expected `array`, got `int` - at `include`"),
        ("version = 2\nnovelty = 1", "Upgrade riftmap"),
        ("include = [", "not valid TOML"),
        ("include = " + "[" * 5000, "not valid TOML"),
        ("[tool.riftmpa]\ninclude = []", "unknown key 'tool'"),
        ("#" * 1_000_001, "the limit is 1,000,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_a_message_that_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(RiftmapError, match=r"^riftmap\.toml") as refusal:
        load({"riftmap.toml": text})
    assert message in str(refusal.value)


def test_settings_in_two_files_are_refused(load):
    with pytest.raises(RiftmapError, match="Keep one"):
        load({"riftmap.toml": "", "pyproject.toml": "[tool.riftmap]"})


def test_options_add_to_the_settings_but_include_replaces(project):
    root = project({"riftmap.toml": "include = 'src'\nexclude = 'old'\nwith-tests = true"})
    assert Analysis(root).selection == Selection(("src",), ("old",), with_tests=True)
    assert Analysis(root, include="lib", exclude="new").selection == Selection(("lib",), ("old", "new"), True)
