"""A file's lines of code and its comments, and the declaration that owns each."""

from riftmap.source.facts import LOCAL, Declaration
from riftmap.source.syntax import Node, Parsed


def find_comments(parsed: Parsed) -> list[Node]:
    """Comments and docstrings in order. The tree is asked at each place where the text looks like one."""
    search, node_at = parsed.comment_start.search, parsed.root.descendant_for_byte_range
    source, comments, position = parsed.source, [], 0
    while match := search(source, position):
        position = match.end()
        node = node_at(position - 1, position)
        if node.is_extra and not node.is_error:
            comments.append(node)
            position = max(position, node.end_byte)
    return sorted(comments + parsed.docstrings, key=lambda node: node.start_byte) if parsed.docstrings else comments


def code_lines(source: bytes, comments: list[Node]) -> list[bytes]:
    """Each line without its comments, stripped."""
    pieces, position = [], 0
    for comment in comments:
        start, end = comment.byte_range
        pieces += source[position:start], b"\n" * source.count(b"\n", start, end) or b" "
        position = end
    pieces.append(source[position:])
    return list(map(bytes.strip, b"".join(pieces).split(b"\n")))


def own_spans(declarations: list[Declaration]) -> list[list[slice]]:
    """For each declaration, the slices of the file's lines that are in it but in no entity inside it."""
    spans: list[list[slice]] = [[] for _ in declarations]
    resume = [declaration.line - 1 for declaration in declarations]
    for declaration in declarations:
        if declaration.outer >= 0 and not declaration.flags & LOCAL:
            spans[declaration.outer].append(slice(resume[declaration.outer], declaration.line - 1))
            resume[declaration.outer] = max(resume[declaration.outer], declaration.end_line)
    for index, declaration in enumerate(declarations):
        if not declaration.flags & LOCAL:
            spans[index].append(slice(resume[index], declaration.end_line))
    return spans


def count_code(lines: list[bytes]) -> int:
    return len(lines) - lines.count(b"")
