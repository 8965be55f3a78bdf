"""The names that Go code can use without declaring them, and the names of its standard library."""

# A use of these is not even noted. No package in its right mind declares them anew.
BASIC_TYPES = frozenset(
    """bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16
    uint32 uint64 uintptr""".split()
)
BUILT_IN_FUNCTIONS = frozenset(
    "append cap clear close complex copy delete imag len make max min new panic print println real recover".split()
)

# The first elements of the import paths of the standard library.
STANDARD_ROOTS = frozenset(
    """C archive bufio builtin bytes cmp compress container context crypto database debug embed encoding errors expvar
    flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime simd slices
    sort strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak""".split()
)


def is_standard(import_path: str) -> bool:
    """Whether the path can be one of the standard library's."""
    return import_path.partition("/")[0] in STANDARD_ROOTS


def is_exported(name: str) -> bool:
    """Whether other packages can use it."""
    return name[:1].isupper()
