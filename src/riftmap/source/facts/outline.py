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


class WordCounts(Struct, array_like=True, gc=False):
    words: str
    counts: list[int]


class Damage(Struct, array_like=True, gc=False):
    """The words on the lines of a file's small syntax errors, and those of them that lie outside any function."""

    words: list[str]
    outside_functions: list[str]


class FileFacts(Struct, array_like=True, gc=False):
    """`outline` and `body` stay encoded until a linker wants them. The lists have an item for each declaration."""

    skipped: str = ""
    detail: str = ""
    outline: bytes = b""
    body: bytes = b""
    loc: int = 0
    own_loc: list[int] = []
    identifiers: list[WordCounts] = []
    comments: list[WordCounts] = []
    damage: Damage | None = None
