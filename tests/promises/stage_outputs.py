"""What each stage writes from the sample. `python -m tests.promises.stage_outputs` pins it."""

import json
import os
import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pytest

import wikiweave
from tests.dumps import dump_xml, page, page_props, sql_dump, write, write_dump
from tests.sections.wikis import features_by_pair
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.anchor_tables import anchor_tables, lead_table
from wikiweave.sections.roles.model import ROLES, likeliest_roles
from wikiweave.storage import PACKAGE, fingerprint
from wikiweave.vectors.arrays import from_column
from wikiweave.vectors.words import words_of
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.versions import STAGE_VERSIONS

PINNED = Path(__file__).with_suffix(".json")
# Processors round differently, which can swap two weak candidates. So these stages are compared
# by weighted sums alone, and the others by their exact rows too.
APPROXIMATE = {"nearest", "local_scores", "global_scores", "alignments", "synonyms"}
APPROXIMATE |= {"title_profiles", "section_matches", "name_dictionary", "text_dictionary"}
TOLERANCE = 3e-3


def pinned():
    return json.loads(PINNED.read_text(encoding="utf-8"))


def current(folder):
    """By scenario and stage: the versions behind the output, and a summary of it."""
    outputs = {}
    for scenario in (
        _default_method,
        _with_labels,
        _papers_method,
        _trained_words,
        _database_dumps,
    ):
        root = folder / scenario.__name__
        scenario(root)
        name, ws = scenario.__name__.strip("_"), open_workspace(root / "ws")
        outputs |= {f"{name}: {stage}": found for stage, found in _outputs_of(ws).items()}
    return outputs | _outside_workspace(folder / "_default_method")


def unversioned_changes(old, new):
    """The stages whose output has changed, though their versions and their inputs' have not."""

    def is_same(name):
        sums = pytest.approx(new[name]["sums"], rel=TOLERANCE)
        return (old[name]["rows"], old[name]["sums"]) == (new[name]["rows"], sums)

    comparable = (name for name in new if name in old)
    return [n for n in comparable if old[n]["versions"] == new[n]["versions"] and not is_same(n)]


def _two_wikis():
    return [f for f in wikiweave.sample_inputs() if f.name.startswith(("en", "es", "concepts"))]


def _default_method(root):
    inputs = wikiweave.sample_inputs()
    wikiweave.run(inputs, root / "ws", encoder="none", inference="global", jobs=1)


def _with_labels(root):
    """Each title is labelled with its first guess, which is enough to train on."""
    wikiweave.run(_two_wikis(), root / "ws", encoder="none", jobs=1)
    wikiweave.export_alignments(root / "ws", file := root / "labels.tsv", top=1)
    rows = [line.split("\t") for line in file.read_text().splitlines()]
    file.write_text("".join("\t".join(row[:4]) + "\n" for row in rows))
    wikiweave.align_sections(root / "ws", labels=file, jobs=1)
    assert open_workspace(root / "ws").tables("training_labels")


def _papers_method(root):
    """With random word vectors, since trained ones differ by processor."""
    wikiweave.build_corpus(_two_wikis(), root / "ws", jobs=1)
    files, random = {}, np.random.default_rng(0)
    for lang in ("en", "es"):
        sections = wikiweave.read_table(root / "ws", "sections", lang).to_pylist()
        texts = [f"{section['heading']} {section['text']}" for section in sections]
        words = sorted({word for text in texts for word in words_of(text)})
        lines = (f"{word} {' '.join(map(str, random.normal(size=4).round(3)))}" for word in words)
        files[lang] = write(root / f"{lang}.vec", "\n".join([f"{len(words)} 4", *lines]))
    wikiweave.train_vectors(root / "ws", files=files)
    wikiweave.align_sections(root / "ws", preset="paper", inference="local", jobs=1)


def _trained_words(root):
    wikiweave.build_corpus(_two_wikis(), root / "ws", jobs=1)
    wikiweave.train_vectors(root / "ws", languages="en", dimensions=4, epochs=1, jobs=1)


def _database_dumps(root):
    tables = {
        "page": ("page_id page_namespace page_title page_is_redirect", [(3, 0, "Lutra", 1)]),
        "redirect": ("rd_from rd_namespace rd_title rd_interwiki", [(3, 0, "Otter", "")]),
        "langlinks": ("ll_from ll_lang ll_title", [(2, "de", "See")]),
    }
    for name, (columns, rows) in tables.items():
        write(root / "in" / f"enwiki-{name}.sql", sql_dump(name, columns.split(), rows))
    write(root / "in" / "enwiki-page_props.sql", page_props("Q1"))
    write_dump(root / "in", {"Otter": "In a [[lake]].\n==A==", "Lake": "[[Lutra]] lives here."})
    own = page("Vole", "A {{Size|2}}."), page("Template:Size", "{{#expr:{{{1}}} * 5}} cm", ns=10)
    write(root / "in" / "enwiki-more.xml", dump_xml(own))
    write_dump(root / "in", {"See": "Ein [[See]].\n==A==", "Liste": "==B==\n" * 200}, "de")
    wikiweave.run(root / "in", root / "ws", encoder="none", jobs=1)


def _outputs_of(ws):
    by_id, versions, tables = {t.id: t for t in ws.tables()}, defaultdict(dict), defaultdict(list)
    for table in ws.tables():
        tables[table.name].append(table.read())
        waiting = [table]
        while waiting:
            made = waiting.pop()
            versions[table.name][made.name] = made.manifest.recipe.version
            inputs = map(by_id.get, made.manifest.recipe.inputs)
            waiting += [each for each in inputs if each.name not in versions[table.name]]
    if "model" in tables and "es" in ws.languages:
        # Trees smooth over a small change of a feature, so the features count as output too.
        for pair in ("en", "es"), ("en", "en"):
            features = features_by_pair(ws.root, *pair).items()
            rows = [{"titles": str(titles), **values} for titles, values in features]
            tables["local_scores"].append(pa.Table.from_pylist(rows))
    if "model" in tables:
        rankers = sorted(PACKAGE.glob("sections/**/rankers/*.json"), key=lambda file: file.name)
        tables["model"] = [pa.table({"json": [file.read_text() for file in rankers]})]
    if "roles" in tables:
        # Rounding can tip a tree, so the models and their choices stand in for probabilities.
        rows, files = (
            pa.concat_tables(tables["roles"]),
            PACKAGE.glob("sections/roles/models/*.json"),
        )
        chosen = likeliest_roles(np.column_stack([rows[role] for role in ROLES]))
        models = [file.read_text() for file in sorted(files)]
        tables["roles"] = [pa.table({"role": chosen}), pa.table({"json": models})]
    versioned = [name for name in tables if not name.endswith("labels")]
    return {name: _summary(name, versions[name], tables[name]) for name in versioned}


def _outside_workspace(root):
    ws = open_workspace(root / "ws")
    concepts, usage = anchor_tables(ws, "en", Split.training(validation=False))
    file = wikiweave.export_section_corpus(root / "ws", root / "a.parquet", pairs="en-es", jobs=1)
    tables = {
        "anchor_concepts": concepts.read(),
        "anchor_usage": usage.read(),
        "concept_leads": lead_table(ws, "en").read(),
        "section_corpus": pa.parquet.read_table(file.file),
        "worklist": pa.table(
            {"entry": list(map(str, wikiweave.section_worklist("es", ws.root, jobs=1)))}
        ),
    }
    versions = {table.name: table.manifest.recipe.version for table in ws.tables()}
    return {
        f"outside: {name}": _summary(name, versions | {name: STAGE_VERSIONS[name]}, [rows])
        for name, rows in tables.items()
    }


def _summary(stage, versions, tables):
    exact, sums = [], defaultdict(float)
    for table in tables:
        numbers = [f.name for f in table.schema if re.search("float|double|binary", str(f.type))]
        others = table.drop_columns(numbers)
        rows = list(map(str, others.to_pylist() if others.columns else range(len(table))))
        exact.append(sorted(rows))
        weights = np.array([zlib.crc32(row.encode()) / 2**32 for row in rows])
        for name in numbers if rows else ():
            sums[name] += float(_magnitudes(table[name]) @ weights)
    return {
        "versions": " ".join(f"{name}={n}" for name, n in sorted(versions.items()) if n > 1),
        "rows": None if stage in APPROXIMATE else fingerprint(exact),
        "sums": {name: float(f"{total:.6g}") for name, total in sums.items()},
    }


def _magnitudes(column):
    values = from_column(column) if column.type == "binary" else column.to_pylist()
    return np.array([np.nansum(np.abs(np.array(value, float))) for value in values])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["WIKIWEAVE_CACHE"] = f"{scratch}/cache"
        found = current(Path(scratch))
    if changed := unversioned_changes(pinned(), found):
        sys.exit(
            f"Changed: {', '.join(changed)}. Raise the version of the first of these stages. "
            f"If it is their input that you changed, delete their lines in {PINNED.name}."
        )
    lines = (f" {json.dumps(name)}: {json.dumps(found[name])}" for name in sorted(found))
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
