"""The flags of an `Import` that only JavaScript's tools need."""

from typing import Final

# Its `module` has globs, one on a line. A `scope` such as `/\.js$/i` is a test that webpack's contexts add.
GLOB: Final = 1 << 26
BY_URL: Final = 1 << 27  # it names a file, from its own folder even without `./`, and that need not be code
AMD_ID: Final = 1 << 28  # RequireJS's settings apply to it
AS_DATA: Final = 1 << 29  # it binds what a bundler makes of the module, such as a worker or a text
