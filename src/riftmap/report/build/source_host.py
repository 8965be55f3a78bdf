"""Links to a line of a file, or to a commit, on the web site that hosts the repository."""

from typing import NamedTuple
from urllib.parse import quote, urlsplit


class _Forms(NamedTuple):
    line: str
    commit: str = "{site}/commit/{commit}"


_GITEA = _Forms("{site}/src/commit/{commit}/{file}#L{line}")
# By a part of the host's name. GitHub's form comes last: self-hosted GitLab understands it too.
_FORMS = {
    "gitlab": _Forms("{site}/-/blob/{commit}/{file}#L{line}", "{site}/-/commit/{commit}"),
    "bitbucket.org": _Forms("{site}/src/{commit}/{file}#lines-{line}", "{site}/commits/{commit}"),
    "codeberg.org": _GITEA,
    "gitea": _GITEA,
    "forgejo": _GITEA,
    "git.sr.ht": _Forms("{site}/tree/{commit}/item/{file}#L{line}"),
    "googlesource.com": _Forms("{site}/+/{commit}/{file}#{line}", "{site}/+/{commit}"),
    "": _Forms("{site}/blob/{commit}/{file}#L{line}"),
}
# Azure DevOps is known by its path, since its server edition runs under any name.
_AZURE_MARK = "/_git/"
_AZURE = _Forms("{site}?version=GC{commit}&path=/{file}&line={line}")


def source_url(site: str, commit: str, folder: str) -> str:
    """An address with `{path}` and `{line}` left to fill in, for the files under `folder` at `commit`."""
    file = quote(folder, errors="surrogateescape") + "{path}"
    return _forms_of(site).line.format(site=site, commit=commit, file=file, line="{line}")


def commit_url(site: str) -> str:
    """An address with `{commit}` left to fill in."""
    return _forms_of(site).commit.format(site=site, commit="{commit}")


def _forms_of(site: str) -> _Forms:
    host = urlsplit(site).hostname or ""
    return _AZURE if _AZURE_MARK in site else next(forms for part, forms in _FORMS.items() if part in host)
