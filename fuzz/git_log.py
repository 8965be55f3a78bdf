"""Fuzzes the parser of `git log` and the tracing of files: python fuzz/git_log.py -max_total_time=60"""

import sys

import atheris

with atheris.instrument_imports(include=["riftmap.git"]):
    from riftmap.git.intent import is_fix
    from riftmap.git.lineage import trace
    from riftmap.git.log import UnreadableLog, parse_log

START = b"\x01abc\x001600000000\x00Ada\x00ada@example.org\x00Fix\x00"
# A low byte stands for a whole field, so that the fuzzer soon gets past the framing.
FIELDS = (START, b"\n:1 1 a b M\0", b":1 1 a b R90\0", b":1 1 a b A\0", b":1 1 a b D\0", b"a\0", b"1\t2\t", b"b\0")


def one_input(data: bytes) -> None:
    output = START + b"".join(FIELDS[byte - 16] if 16 <= byte < 16 + len(FIELDS) else bytes([byte]) for byte in data)
    try:
        found = list(parse_log(output))
    except UnreadableLog:
        return
    commits, edits, paths = trace(found, ("a",), (), is_fix, has_lines=len(data) % 2 == 0)
    assert commits.height == len(found)
    assert all(commit < commits.height for commit in edits["commit"])
    assert not paths.select("path", "first").is_duplicated().any()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
