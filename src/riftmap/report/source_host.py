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
    "dev.azure.com": "{site}?version=GC{commit}&path=/{file}&line={line}",
    "": "{site}/blob/{commit}/{file}#L{line}",
}


def source_url(site: str, commit: str, folder: str) -> str:
    """An address with `{path}` and `{line}` left to fill in, for the files under `folder` at `commit`."""
    form = next(form for part, form in _FORMS.items() if part in (urlsplit(site).hostname or ""))
    return form.format(site=site, commit=commit, file=quote(folder, errors="surrogateescape") + "{path}", line="{line}")
