"""The same programs in each language. A language has one module here, and java.py is the model.

FILE         the name under which they are saved
SHOP         two types with fields, methods and branches. Every language can say it, and all its metrics must agree.
HEIRS        inheritance, or what the language has in its place, and a comment in French
CALLERS      each type but the first two calls one kind of thing. Crate, Barrel and Failure are from a library.
DIFFERENCES  optional: the values for HEIRS (by metric) and CALLERS (by type) that differ by the language's nature,
             each with a comment that says why. None stands for what it cannot say at all.
WRAPPERS     optional: by file name, a function of `x` for a body that is written as in C
"""

from importlib import import_module
from pkgutil import iter_modules

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]

SHOPS = {module.FILE: module.SHOP for module in _MODULES}
HEIRS = {module.FILE: module.HEIRS for module in _MODULES}
CALLERS = {module.FILE: module.CALLERS for module in _MODULES}
DIFFERENCES = {module.FILE: getattr(module, "DIFFERENCES", {}) for module in _MODULES}
WRAPPERS = {name: text for module in _MODULES for name, text in getattr(module, "WRAPPERS", {}).items()}
