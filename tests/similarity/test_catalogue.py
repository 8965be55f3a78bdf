import hashlib
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import msgspec
import pytest
from made_tables import save_project

import riftmap
from riftmap import Analysis, RiftmapError
from riftmap.model.releases import project_key
from riftmap.similarity import catalogue
from riftmap.similarity.catalogue import BUILT_IN, MARK, Source, built_in

ORIGINAL = b"loc,bug\n1,0\n" * 100


@pytest.fixture
def own(tmp_path):
    for number, name in enumerate(["ash", "birch", "cedar"]):
        save_project(tmp_path / "tables" / f"{name}.csv", number)
    riftmap.build_catalogue(tmp_path / "tables", tmp_path / "own.catalogue")
    return tmp_path / "own.catalogue"


def test_the_built_in_catalogue_is_small_and_credits_every_data_set():
    listed = riftmap.datasets()
    assert BUILT_IN.stat().st_size < 2_000_000
    assert Counter(listed["family"]) == {
        "jureczko": 71,
        "jira": 23,
        "aeeem": 5,
        "aeeem_change": 5,
        "nasa_promise": 5,
        "nasa_mdp": 13,
        "softlab": 5,
        "relink": 3,
    }
    assert listed["credit"].str.len_chars().min() > 10
    assert listed["address"].str.contains("^https://.*/[0-9a-f]{40}/").all()
    for dataset in built_in().datasets:
        assert dataset.profile().counts.sum(axis=(1, 2)).max() == dataset.rows


def test_data_sets_are_chosen_by_name_project_family_or_pattern(cli_rows):
    assert cli_rows("datasets", "ant-1.7").select("rows", "defective").rows() == [(745, 166)]
    assert [riftmap.datasets(name).height for name in ("ant", "softlab", "nasa_mdp/PC*", "jm1")] == [5, 5, 5, 2]
    with pytest.raises(RiftmapError, match="Did you mean 'jureczko'"):
        riftmap.datasets("jureczco")


def test_releases_belong_to_their_project():
    names = ["ant-1.7", "groovy-1_6_BETA_1", "xerces-init", "e-learning", "PC1", "my_app_v2"]
    assert list(map(project_key, names)) == ["ant", "groovy", "xerces", "e-learning", "pc1", "my_app"]


@pytest.mark.parametrize("method", ["pairs", "overlap"])
def test_a_users_catalogue_finds_what_its_tables_find(own, tmp_path, method):
    analysis = Analysis(save_project(tmp_path / "query.csv", 1, seed=5))
    packed, plain = (analysis.similar(to, method) for to in (own, tmp_path / "tables"))
    assert packed["dataset"][0] == plain["dataset"][0]
    assert packed["similarity"].to_list() == pytest.approx(plain["similarity"].to_list(), abs=0.05)
    assert analysis.lessons(own, nearest=1).equals(analysis.lessons(tmp_path / "tables", nearest=1))


def test_a_catalogue_holds_no_class_name_and_is_the_same_each_time(own, tmp_path, cli_rows):
    first = own.read_bytes()
    assert cli_rows("datasets", tmp_path / "tables", "--build", own)["dataset"].to_list() == ["ash", "birch", "cedar"]
    assert own.read_bytes() == first
    assert b"Class" not in first and str(tmp_path).encode() not in first


def test_a_catalogue_of_format_1_still_opens_whole(tmp_path):
    saved, analysis = Path(__file__).with_name("format-1.catalogue"), Analysis(save_project(tmp_path / "q.csv", 1))
    assert riftmap.datasets(catalogue=saved)["dataset"].to_list() == ["ash", "birch"]
    for method in ("pairs", "overlap"):
        assert analysis.similar(saved, method).select("dataset", "similarity").row(0) == ("birch", 1)
    assert "rfc > " in analysis.lessons(saved)["rule"][0]


def test_building_never_overwrites_a_table(own, tmp_path):
    table = tmp_path / "tables" / "ash.csv"
    with pytest.raises(RiftmapError, match="is not a catalogue"):
        riftmap.build_catalogue(tmp_path / "tables" / "birch.csv", table)
    assert table.read_text().startswith("name,")


def test_a_damaged_or_later_catalogue_is_refused(own, tmp_path):
    whole = own.read_bytes()
    query = save_project(tmp_path / "query.csv", 1)
    at = whole.index(catalogue.load(own).datasets[0].pairs) + 40
    for content, message in [
        (whole[:-9], "damaged"),
        (whole[:at] + b"broken" + whole[at + 6 :], "damaged"),
        (MARK + msgspec.msgpack.encode({"format": 2}), "later release"),
    ]:
        own.write_bytes(content)
        with pytest.raises(RiftmapError, match=message):
            Analysis(query).similar(own)


def test_a_method_that_needs_rows_says_how_to_get_them(tmp_path):
    with pytest.raises(RiftmapError, match="datasets --download"):
        Analysis(save_project(tmp_path / "query.csv", 1)).similar(method="li")


@pytest.fixture
def server(monkeypatch):
    """A server on loopback, and a built-in catalogue whose one data set lies on it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            local.asked.append(self.path)
            self.send_response(local.status)
            self.send_header("Content-Length", str(local.length or len(local.content)))
            self.end_headers()
            self.wfile.write(local.content)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.asked, local.status, local.content, local.length = [], 200, ORIGINAL, None
        local.address = f"http://127.0.0.1:{local.server_port}"
        source = Source("ant.csv", f"{local.address}/pinned/ant.csv", hashlib.sha256(ORIGINAL).hexdigest(), "Us", "MIT")
        dataset = msgspec.structs.replace(built_in().datasets[0], source=source)
        monkeypatch.setattr(catalogue, "built_in", lambda: catalogue.Catalogue({}, (dataset,)))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=local.serve_forever, args=(0.01,)).start()
        yield local
        local.shutdown()


def test_an_original_is_downloaded_once(server, tmp_path):
    for _ in range(2):
        assert riftmap.download_datasets(tmp_path) == [tmp_path / "jureczko" / "ant.csv"]
    assert (tmp_path / "jureczko" / "ant.csv").read_bytes() == ORIGINAL
    assert server.asked == ["/pinned/ant.csv"]


def test_a_mirror_is_asked_in_place_of_the_pinned_address(server, tmp_path):
    riftmap.download_datasets(tmp_path, mirror=f"{server.address}/copy/")
    assert server.asked == ["/copy/jureczko/ant.csv"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"content": ORIGINAL + b"2,1\n"}, "pinned SHA-256"),
        ({"content": ORIGINAL[:50], "length": len(ORIGINAL)}, "Cannot download"),
        ({"status": 404}, "Cannot download"),
    ],
)
def test_a_wrong_checksum_or_a_broken_transfer_leaves_no_file(server, tmp_path, fault, message):
    vars(server).update(fault)
    with pytest.raises(RiftmapError, match=message):
        riftmap.download_datasets(tmp_path)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_download_never_replaces_a_users_file(server, tmp_path):
    (tmp_path / "jureczko").mkdir()
    (tmp_path / "jureczko" / "ant.csv").write_text("mine")
    with pytest.raises(RiftmapError, match="is not the original"):
        riftmap.download_datasets(tmp_path)
    assert (tmp_path / "jureczko" / "ant.csv").read_text() == "mine"
    assert server.asked == []
