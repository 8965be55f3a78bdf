"""Status 1 means a finding, and nothing else does."""

import os

import pytest
from running import run

FAULTS = {
    "ZeroDivisionError": "ZeroDivisionError()",
    "PanicException": "__import__('polars').exceptions.PanicException('oops')",
    "EOFError": "EOFError()",
    "BrokenPipeError": "BrokenPipeError(32, 'to a worker')",
}


def failing(fault):
    return f"import riftmap.api.inputs.subject as s\ndef fail(*_, **__): raise {fault}\ns.Subject.model = fail"


@pytest.mark.parametrize("command", ["check", "metrics"])
@pytest.mark.parametrize("name", FAULTS)
def test_an_internal_error_has_its_own_status_a_traceback_and_a_message(small, command, name):
    done = run(command, small, before=failing(FAULTS[name]))
    assert done.returncode == 3
    assert "Traceback" in done.stderr
    assert name in done.stderr
    assert done.stderr.splitlines()[-1].startswith("riftmap: An internal error")


@pytest.mark.parametrize(("options", "status"), [((), 1), (("--update-baseline",), 0), (("--since", "nowhere"), 2)])
@pytest.mark.parametrize("output", [(), ("-o", "/dev/stdout")])
def test_a_closed_pipe_leaves_the_verdict_as_it_is(small, options, status, output):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("check", small, *options, *output, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == status
