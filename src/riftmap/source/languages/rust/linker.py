"""Links Rust files."""

from functools import cache
from pathlib import Path

from riftmap.source.facts.outline import Needs, Outline
from riftmap.source.languages.rust.linking.members import RustWorld
from riftmap.source.languages.rust.linking.order import CargoWriter
from riftmap.source.languages.rust.linking.record import link_file
from riftmap.source.languages.rust.syntax import read
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.linking.job import Job
from riftmap.source.linking.writer import Writer
from riftmap.support.cache import digest


def link(job: Job) -> Writer:
    """Links the files whose bodies the job has."""
    world = RustWorld(job, _library())
    writer = CargoWriter(world.register, world.tree, world.build_order)
    for file in job.bodies:
        writer.enter_package_of(file)
        link_file(world, file, writer)
    writer.links.premises = _premises(world)
    world.close()
    return writer


@cache
def _library() -> Outline:
    return read("library.rs", Path(__file__).with_name("library.txt").read_bytes(), Needs()).outline


def _premises(world: RustWorld) -> str:
    """What a file's links can depend on although it writes none of the names.

    That is the tree of modules, the imports that other imports run through, the traits in scope, and those with code.
    """
    files = range(len(world.job.paths))
    imports = [(file, line) for file in files for line in world.register.outline(file).imports]
    traits = [cls for classes in world.register.files for cls in classes if cls.kind == facts.TRAIT]
    names = {name for _, line in imports for name in line.module.split("::")}
    names.update(trait.declaration.name for trait in traits)
    names.update(impl.trait.cls.name.rpartition(".")[2] for impl in world.impls.values() if impl.trait)
    far_reaching = (
        f"{file} {line.module} {line.name} {line.alias} {line.flags} {line.scope}"
        for file, line in imports
        if line.flags & (facts.DECLARES_MODULE | facts.EXTERN_CRATE) or line.name in names or line.alias in names
    )
    modules = (classes[0].name for classes in world.register.files)
    return digest(*modules, *far_reaching, *(str(trait.id) for trait in traits if world.has_code(trait)))
