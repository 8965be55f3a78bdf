"""How Rust is said in an outline and in the steps of the nominal engine. The reader and the linker share this.

Paths and types are kept as they are written. A file is its declaration 0, and an `Import.scope` is the number of the
declaration that holds it. The steps of a generic function have for their scope `~n`, where `n` is the function's unit.

    TypeStep       a type, or by its kind the name of a macro, a derive or an attribute
    NameStep       a path that stands for a value
    CallStep       a method, or without a receiver a path. A macro's path ends in `!`, and a closure has no name.
    NewStep        `Point { .. }`, whose `created` is a `CaseStep` without a selector
    CaseStep       a path in a pattern. Its value is the struct, or what the variant holds.
    ComponentStep  a part of that or of a tuple, or what `?` gives
"""

from typing import Final

# The kinds of declaration. The first five are entities, unless they are in a function.
MODULE: Final = "module"
STRUCT: Final = "struct"
ENUM: Final = "enum"
UNION: Final = "union"
TRAIT: Final = "trait"
IMPL: Final = "impl"  # `bases` has its type, and `interfaces` its trait
# Also an associated type. `bases` has what it stands for and `interfaces` its bounds. Its parameters have their
# defaults in place of bounds.
TYPE_ALIAS: Final = "alias"
BLOCK: Final = "block"  # one that holds items

# Flags of a member, a declaration or an import.
UNLIKELY: Final = 1 << 26  # its `cfg` does not hold in the usual build, so a namesake goes first
EXPOSED: Final = 1 << 27  # it has some form of `pub`
MACRO_USE: Final = 1 << 28  # a module or a crate with `#[macro_use]`, or a macro with `#[macro_export]`

# Flags of a member.
UNWRAPS: Final = 1 << 29  # a macro that does what `?` does
FROM_MACRO: Final = 1 << 30  # a name that is given to a macro, which may well declare it
PINNED_SELF: Final = 1 << 31  # a method that takes `self: Pin<&mut Self>`

# Flags of a declaration.
IS_VALUE: Final = 1 << 29  # a tuple struct or a unit struct, whose name is a value too

# Flags of an import. Of the first three, `module` is a path from the folder of the file, without an extension.
DECLARES_MODULE: Final = 1 << 29  # `mod x;`. Its `name` is the folder that the file's own name stands for, if any.
EXACT_PATH: Final = 1 << 30  # ... with `#[path]`, whose extension stays
INCLUDES_FILE: Final = 1 << 31  # `include!`
EXTERN_CRATE: Final = 1 << 32

# The kinds of `TypeStep` that are no kinds of reference: paths among tokens, which need not mean anything.
LOOSE_PATH: Final = -1
LOOSE_CALL: Final = -2

# The name of the `CallStep` that makes a sequence of its first argument.
SEQUENCE: Final = "[]"
# The name of the one for `**receiver`. References are left out, so only this surely goes through a smart pointer.
POINTEE: Final = "**"
