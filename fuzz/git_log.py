"""Fuzzes the parser of `git log` and the tracing of files: python fuzz/git_log.py -max_total_time=60"""

import sys

import atheris

with atheris.instrument_imports(include=["riftmap.git"]):
    from riftmap.git.commits import ReadLog
    from riftmap.git.intent import is_fix
    from riftmap.git.lineage import trace
    from riftmap.git.log import UnreadableLog, parse_log

START = b"\x01abc\x001600000000\x00Ada\x00ada@example.org\x00Fix\x00"
# A low byte stands for a whole field, so that the fuzzer soon gets past the framing.
FIELDS = (START, b"\n:1 1 a b M\0", b":1 1 a b R90\0", b":1 1 a b A\0", b":1 1 a b D\0", b"a\0", b"b\0")


def one_input(data: bytes) -> None:
    output = START + b"".join(FIELDS[byte - 16] if 16 <= byte < 16 + len(FIELDS) else bytes([byte]) for byte in data)
    try:
        found = list(parse_log(output, is_fix))
    except UnreadableLog:
        return
    log = ReadLog({str(number): commit for number, commit in enumerate(found)})
    lineage = trace(log, ("a",), (), has_lines=len(data) % 2 == 0)
    assert lineage.commits.height == sum(not commit.is_merge for commit in found)
    assert all(commit < lineage.commits.height for commit in lineage.edits["commit"])
    assert not lineage.paths.select("path", "first").is_duplicated().any()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
