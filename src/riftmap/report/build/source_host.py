"""Links to a line of a file on the web site that hosts the repository."""

from urllib.parse import quote, urlsplit

# By a part of the host's name. GitHub's form comes last: self-hosted GitLab understands it too.
_FORMS = {
    "gitlab": "{site}/-/blob/{commit}/{file}#L{line}",
    "bitbucket.org": "{site}/src/{commit}/{file}#lines-{line}",
    "codeberg.org": "{site}/src/commit/{commit}/{file}#L{line}",
    "gitea": "{site}/src/commit/{commit}/{file}#L{line}",
    "forgejo": "{site}/src/commit/{commit}/{file}#L{line}",
    "git.sr.ht": "{site}/tree/{commit}/item/{file}#L{line}",
    "googlesource.com": "{site}/+/{commit}/{file}#{line}",
    "": "{site}/blob/{commit}/{file}#L{line}",
}
# Azure DevOps is known by its path, since its server edition runs under any name.
_AZURE_MARK = "/_git/"
_AZURE_FORM = "{site}?version=GC{commit}&path=/{file}&line={line}"


def source_url(site: str, commit: str, folder: str) -> str:
    """An address with `{path}` and `{line}` left to fill in, for the files under `folder` at `commit`."""
    host = urlsplit(site).hostname or ""
    form = _AZURE_FORM if _AZURE_MARK in site else next(form for part, form in _FORMS.items() if part in host)
    return form.format(site=site, commit=commit, file=quote(folder, errors="surrogateescape") + "{path}", line="{line}")
