"""What is known of one file before any other is looked at. Compact, language-neutral and cacheable."""

from typing import Final

from msgspec import Struct

# Roles of members, in the order of `model.kinds.ROLES`.
FIELD, METHOD, CONSTRUCTOR = range(3)

# Flags of members, declarations and imports.
PUBLIC: Final = 1
PROTECTED: Final = 2
PRIVATE: Final = 4
STATIC: Final = 8
ABSTRACT: Final = 16  # declared here without a body
VARIADIC: Final = 32
CONSTANT: Final = 64
PROPERTY: Final = 128  # a method that is used like a field
EXTENSION: Final = 256  # a static method that is called on its first parameter
PARTIAL: Final = 512
LOCAL: Final = 1024  # an anonymous or local class, which belongs to the entity around it
TYPE_ONLY: Final = 2048
DEFERRED: Final = 4096
EXPORTED: Final = 8192
IMPLIED: Final = 16384  # the language supplies it; nobody wrote it
ALIAS: Final = 32768  # another name for a type
MACRO: Final = 65536
REQUIRED: Final = 131072  # imported the CommonJS way


class Needs(Struct, frozen=True):
    """The optional parts of a reading."""

    words: bool = False  # and the columns of the promise dialect that need no facts of their own
    promise: bool = False


class Member(Struct, array_like=True, gc=False):
    """A field, method or function. Types are text, in the notation of the language's linker."""

    name: str
    role: int
    flags: int = 0
    type: str = ""
    parameters: tuple[str, ...] = ()
    type_parameters: tuple[str, ...] = ()
    complexity: int = 0
    optional: int = 0  # parameters that a call may leave out
    depends: tuple[str, ...] = ()  # the types that a method throws, or the names in a constant's value
    arity: int = 0  # the parameters that are written, without `self`
    signature: str = ""  # what tells it from its overloads, where `parameters` are not as they were written
    # From here on, and `complexity`, are no concern of other files.
    line: int = 0
    end_line: int = 0
    loc: int = 0
    cognitive: int = 0
    nesting: int = 0
    digest: int = 0  # of its code, without comments and indents


class Declaration(Struct, array_like=True, gc=False):
    """A class-like type, or the module or file that owns the code outside classes."""

    name: str
    kind: str
    outer: int = -1
    line: int = 0
    end_line: int = 0
    flags: int = 0
    namespace: str = ""
    bases: tuple[str, ...] = ()
    interfaces: tuple[str, ...] = ()
    type_parameters: tuple[str, ...] = ()
    members: list[Member] = []
    complexity: int = 0  # decisions outside its methods


class Import(Struct, array_like=True, gc=False):
    """Binds `alias` to `name` of `module`. An empty name is the module itself, and `*` is all that it has."""

    module: str
    name: str
    alias: str
    line: int
    flags: int = 0
    scope: str = ""


class Outline(Struct, array_like=True, gc=False):
    """What other files can see of a file."""

    declarations: list[Declaration] = []
    imports: list[Import] = []
    package: str = ""
    exports: list[str] | None = None


class Unit(Struct, array_like=True, gc=False):
    """A function or another stretch of code. Each time it uses an expression, it has an item in `uses` and `lines`.

    `scope` counts the file's declarations and `member` that one's members. Code outside functions has a negative one.
    """

    scope: int
    member: int
    uses: list[int]
    lines: list[int]
    bytecode: tuple[int, ...] = ()  # estimates for the promise dialect


class WordCounts(Struct, array_like=True, gc=False):
    words: str
    counts: list[int]


class FileWords(Struct, array_like=True, gc=False):
    """An item for each declaration."""

    identifiers: list[WordCounts]
    comments: list[WordCounts]


class Damage(Struct, array_like=True, gc=False):
    """The words on the lines of a file's small syntax errors, and those of them that lie outside any function."""

    words: list[str]
    outside_functions: list[str]


class Text(Struct, array_like=True, gc=False):
    """What it takes to count a file's words without parsing it again.

    `comments` are byte ranges of the source, which is `mended` if that is not empty.
    """

    comments: list[tuple[int, int]]
    import_lines: list[tuple[int, int]]
    mended: bytes


class FileFacts(Struct, array_like=True, gc=False):
    """`outline`, `body`, `text` and `words` stay encoded until they are wanted. `content` is git's id of the file.

    `own_loc` has an item for each declaration. `detail` says why it is `skipped`, or where its first error is.
    """

    skipped: str = ""
    detail: str = ""
    outline: bytes = b""
    body: bytes = b""
    loc: int = 0
    own_loc: list[int] = []
    text: bytes = b""
    words: bytes = b""
    damage: Damage | None = None
    content: str = ""
    is_marked: bool = False  # it says that it is generated
