"""The web page that belongs to the URL of a remote. Where that is in doubt, there is none."""

import re
from dataclasses import dataclass
from urllib.parse import quote

_USER = r"(?:(?P<user>.*)@)?"
_HOST = r"(?P<host>[\w-]+(?:\.[\w-]+)*)"
_PATH = r"(?P<path>/?[\w~%][\w.~%/+() -]*?)/*(?:[?#].*)?"
_URL = re.compile(rf"(?P<scheme>(?i:https?|ssh|git|git\+ssh|ssh\+git))://{_USER}{_HOST}(?P<port>:\d+)?/{_PATH}")
_SCP = re.compile(rf"(?P<scheme>)(?:(?P<user>[^/]*)@)?{_HOST}(?P<port>):{_PATH}")

_SERVICE = r"github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|git\.sr\.ht"
# A service under its name for SSH, such as ssh.github.com, or under an alias such as github.com-work.
_SERVICE_HOST = re.compile(rf"(?!gist\.)(?:[\w-]+\.)?({_SERVICE})(?:[-_][\w-]+)?")
_PUBLIC_NAME = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]+")
# Other aliases of a service, and names that serve only SSH or git.
_NO_WEB_HOST = re.compile(
    rf"{_SERVICE}|^(?:github|gitlab|bitbucket)\.\w+$|\b(?:alt|git)?ssh\b|^git-codecommit\.|\bheroku\.com$"
)
_OTHER_PAGE_PORTS = (":29418", ":7999")  # Gerrit and Bitbucket Data Center, whose pages have paths of their own

_AZURE_SSH = re.compile(r"v3/(?P<organisation>[^/]+)/(?P<project>[^/]+)/(?:_optimized/|_full/)?(?P<name>[^/]+)")
_AZURE_MARK = re.compile(r"(^|/)_(?:git|ssh)/(?:_optimized/|_full/)?")


@dataclass(frozen=True)
class _Remote:
    """`port` is empty or starts with a colon. `path` starts with a slash only if it is absolute on the server."""

    scheme: str
    user: str
    host: str
    port: str
    path: str


def web_address(url: str) -> str | None:
    """The web page of a remote's URL, without credentials. None for a local path or an unknown form."""
    found = _URL.fullmatch(url) or _SCP.fullmatch(url)
    if not found:
        return None
    remote = _Remote(
        scheme=found["scheme"].lower(),
        user=found["user"] or "",
        host=found["host"].lower(),
        port=found["port"] or "",
        path=quote(found["path"], safe="/%+"),
    )
    if address := _azure_service(remote):
        return address
    site = _site(remote)
    if site is None:
        return None
    path, marks = _AZURE_MARK.subn(r"\1_git/", remote.path.lstrip("/"), count=1)
    return f"{site}/{path if marks else path.removesuffix('.git')}"  # in Azure DevOps, `.git` is part of the name


def _azure_service(remote: _Remote) -> str | None:
    """The forms for SSH, in which the organisation is the path's second part or else the user."""
    if re.search("azure|visualstudio", remote.host) and (parts := _AZURE_SSH.fullmatch(remote.path.lstrip("/"))):
        return "https://dev.azure.com/{organisation}/{project}/_git/{name}".format_map(parts.groupdict())
    if remote.host == "vs-ssh.visualstudio.com" and re.fullmatch("[A-Za-z0-9-]+", remote.user):
        return web_address(f"https://{remote.user}.visualstudio.com/{remote.path}")
    return None


def _site(remote: _Remote) -> str | None:
    if remote.scheme in ("http", "https"):
        return f"{remote.scheme}://{remote.host}{remote.port}"
    if service := _SERVICE_HOST.fullmatch(remote.host):
        return f"https://{service[1]}"
    host = re.sub(r"^ssh\.(?=gitlab\.)", "", remote.host)  # as in ssh.gitlab.gnome.org
    has_pages = _PUBLIC_NAME.fullmatch(host) and not _NO_WEB_HOST.search(host) and remote.port not in _OTHER_PAGE_PORTS
    is_plain_folder = remote.path.startswith(("/", "~")) or "/" not in remote.path
    return f"https://{host}" if has_pages and not is_plain_folder else None
