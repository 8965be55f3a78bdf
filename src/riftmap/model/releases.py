"""Which data sets are releases of one project, going by their names."""

import re

_VERSION = re.compile(r"[-_ ](?:v?\d.*|init)$")


def project_of(dataset: str) -> str:
    """A data set's name without its version: `ant` for `ant-1.7`."""
    return _VERSION.sub("", dataset) or dataset


def project_key(dataset: str) -> str:
    """The same for all releases of a project, in whichever case a collection spells it."""
    return project_of(dataset.casefold())
