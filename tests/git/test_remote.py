import pytest

from riftmap.git.remote import web_address
from riftmap.report.build.source_host import source_url

AZURE = "https://dev.azure.com/acme/My%20Shop/_git/till"
LEGACY = "https://acme.visualstudio.com/Shop/_git/till"
ADDRESSES = {
    "https://me:secret@example.org/a/b.git": "https://example.org/a/b",
    "https://me:se/cr@et@example.org:8443/a/b/?token=secret": "https://example.org:8443/a/b",
    "git@example.org:a/b.js.git": "https://example.org/a/b.js",
    "ssh://git@example.org:2222/a/b/c.git": "https://example.org/a/b/c",
    "git@GitHub.com:/a/b.git/": "https://github.com/a/b",
    "ssh://git@ssh.github.com:443/a/b.git": "https://github.com/a/b",
    "ssh://git@altssh.gitlab.com:443/a/b/c.git": "https://gitlab.com/a/b/c",
    "ssh://git@altssh.bitbucket.org:443/a/b.git": "https://bitbucket.org/a/b",
    "git@github.com-work:a/b.git": "https://github.com/a/b",
    "git@gitlab.com_me:a/b.git": "https://gitlab.com/a/b",
    "git@work.github.com:a/b.git": "https://github.com/a/b",
    "git@git.sr.ht:~a/b": "https://git.sr.ht/~a/b",
    "git@ssh.gitlab.gnome.org:a/b.git": "https://gitlab.gnome.org/a/b",
    "git@github.example.org:a/b.git": "https://github.example.org/a/b",
    "https://acme@dev.azure.com/acme/My%20Shop/_git/till": AZURE,
    "https://dev.azure.com/acme/My Shop/_git/_optimized/till": AZURE,
    "git@ssh.dev.azure.com:v3/acme/My%20Shop/till": AZURE,
    "ssh://git@ssh.dev.azure.com:22/v3/acme/My%20Shop/till": AZURE,
    "acme@vs-ssh.visualstudio.com:v3/acme/My%20Shop/till": AZURE,
    "git@azure-work:v3/acme/My%20Shop/till": AZURE,
    "https://dev.azure.com/acme/_git/till.git": "https://dev.azure.com/acme/_git/till.git",
    "https://acme.visualstudio.com/Shop/_git/till": LEGACY,
    "ssh://acme@vs-ssh.visualstudio.com:22/Shop/_ssh/till": LEGACY,
    "ssh://acme@acme.visualstudio.com:22/Shop/_git/till": LEGACY,
    "http://tfs:8080/tfs/Main/Shop/_git/till": "http://tfs:8080/tfs/Main/Shop/_git/till",
    "ssh://code.example.org:22/Main/Shop/_git/till": "https://code.example.org/Main/Shop/_git/till",
}
NO_PAGE = [
    "/home/me/b.git",
    "file:///home/me/b.git",
    "C:/code/b",
    "javascript:alert(1)",
    'https://example.org/a"><b',
    "git@work:a/b.git",
    "git@github-work:a/b.git",
    "git@github.personal:a/b.git",
    "git@github.com.work:a/b.git",
    "git@example.org-work:a/b.git",
    "git@ssh.example.org:a/b.git",
    "git@10.0.0.5:a/b.git",
    "me@example.org:/srv/git/b.git",
    "me@example.org:b.git",
    "ssh://me@review.example.org:29418/a/b",
    "ssh://git-codecommit.eu-west-1.amazonaws.com/v1/repos/b",
]


@pytest.mark.parametrize(("remote", "address"), ADDRESSES.items())
def test_a_remote_leads_to_its_web_page_without_credentials(remote, address):
    assert web_address(remote) == address


@pytest.mark.parametrize("remote", NO_PAGE)
def test_a_local_path_or_a_doubtful_host_gives_no_page(remote):
    assert web_address(remote) is None


@pytest.mark.parametrize("site", [AZURE, LEGACY, "http://tfs:8080/tfs/Main/Shop/_git/till"])
def test_azure_devops_takes_the_file_as_a_query_under_any_host_name(site):
    assert source_url(site, "abc", "a b/") == site + "?version=GCabc&path=/a%20b/{path}&line={line}"
