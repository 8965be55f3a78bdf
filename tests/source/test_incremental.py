"""After any edits, renames and deletions, a patched snapshot equals a fresh one."""

import shutil
from dataclasses import fields, replace
from random import Random

import polars as pl
import pytest
from made_programs import SPELLINGS, edit, some_program, spell
from polars.testing import assert_frame_equal

from riftmap.model.tree import Selection
from riftmap.source.folder import Folder
from riftmap.source.pipeline.snapshot import Resources, Snapshot
from riftmap.support.cache import Cache

STEPS = 25


def assert_same(model, expected):
    for field in fields(model):
        if isinstance(frame := getattr(model, field.name), pl.DataFrame):
            assert_frame_equal(frame, getattr(expected, field.name))
    assert_frame_equal(model.references.meanings, expected.references.meanings)
    assert_frame_equal(model.references.uses, expected.references.uses)
    assert model.coverage == expected.coverage


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("language", SPELLINGS)
def test_a_patched_snapshot_equals_a_fresh_one(project, language, seed):
    random = Random(seed)
    program = some_program(random)
    through_cache = words = seed % 2 == 0
    patched = None
    spared = 0
    for _ in range(STEPS):
        files = spell(program, language) | {"other.c": "int other;\n"}
        root = project(files)
        resources = Resources(Cache(through_cache), workers=1)
        patched = Snapshot(Folder(root), Selection(), resources, None if through_cache else patched)
        fresh = Snapshot(Folder(root), Selection(), Resources(Cache(False), workers=1))
        assert_same(patched.model(words=words), fresh.model(words=words))
        spared += len(patched.effort.linked) < len(files) - 1
        for _ in range(random.choice([1, 1, 1, 2, 3])):
            edit(random, program)
        shutil.rmtree(root)
    assert spared


@pytest.mark.parametrize("language", SPELLINGS)
def test_class_edges_are_the_references_summed_up(project, language):
    root = project(spell(some_program(Random(7)), language))
    model = Snapshot(Folder(root), Selection(), Resources(Cache(False), workers=1)).model()
    to_classes = replace(
        model.references, meanings=model.references.meanings.with_columns(member=pl.lit(None, pl.Int32))
    )
    rows = to_classes.between_symbols()
    rows = rows.with_columns(source=model.symbols["entity"].gather(rows["source"]), line=pl.col("lines").list.min())
    summed = [
        frame.filter(pl.col("source") != pl.col("target"))
        .group_by("source", "target", "kind", "file")
        .agg(pl.sum("count"), pl.min("line"))
        for frame in (rows, model.edges)
    ]
    assert not model.edges.is_empty()
    assert_frame_equal(*summed, check_row_order=False)
