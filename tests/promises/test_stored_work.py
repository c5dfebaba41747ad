import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import wikiweave
from tests.promises.stored_work import STORED, contents
from wikiweave.links.run_folder import RUN_FORMAT
from wikiweave.sections.labels.schema import LABEL_FORMAT
from wikiweave.sections.labels.store import LabelStore
from wikiweave.workspace.builds import WORKSPACE_FORMAT
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.table import MANIFEST_FORMAT

# When the archives were made, a rule answered for these titles as they were asked for.
BY_RULE = {"References", "See also", "External links"}
BY_RULE |= {"Referencias", "Véase también", "Enlaces externos"}
# And a label did not count in reverse.
BY_RULE |= {"Galardones"}


@pytest.fixture(params=sorted(STORED.glob("*.tar.xz")), ids=lambda archive: archive.name)
def stored(request, tmp_path, monkeypatch):
    shutil.unpack_archive(request.param, tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("contents.json").read_text())


def test_todays_formats_are_archived():
    versions = f"workspace{WORKSPACE_FORMAT}-table{MANIFEST_FORMAT}-labels{LABEL_FORMAT}"
    assert (STORED / f"{versions}-run{RUN_FORMAT}.tar.xz").is_file()


def by_the_model(found):
    rows = [line.split("\t") for line in found["alignments"]]
    return found | {"alignments": [row for row in rows if row[1] not in BY_RULE]}


def test_stored_work_opens_whole_and_can_be_built_on(stored):
    assert all(stored.values())
    assert by_the_model(contents()) == by_the_model(stored)
    assert open_workspace("ws").stale_tables(by_version=False) == {}
    assert open_workspace("ws").settings["encoder"] == "none"
    assert wikiweave.compare_sections("Paris", "en", "es", "ws").present
    assert wikiweave.recommend_sections("París", "es", "ws").versions == {"en": "Paris"}
    (unseen,) = wikiweave.explain_titles("Histories", "en", "es", "ws")
    assert unseen.candidates[0].title == "Historia"
    assert wikiweave.explain_titles("History", "en", "es", "ws")[0].candidates[0].shared_articles
    assert wikiweave.export_alignments("ws", "vectors.parquet", format="vectors")
    before = open_workspace("ws")
    wikiweave.align_sections("ws", jobs=1)
    replaced = {table.name for table in set(before.tables()) - set(open_workspace("ws").tables())}
    assert not replaced & {"pages", "articles", "sections", "links", "concepts"}
    assert wikiweave.explain_titles("Histories", "en", "es", "ws")[0].candidates[0].features
    wikiweave.run("dumps", "ws", jobs=1)
    assert wikiweave.corpus_info("ws").stale == {}
    (found,) = wikiweave.lookup_titles("Awards", "en", "es", "ws")
    assert found.candidates[0] == wikiweave.Candidate("Galardones", 1, "label")


def test_the_first_label_format_opens_with_its_history(own_workspace):
    """The file was written by the first release."""
    store = LabelStore(own_workspace)
    shutil.copy(STORED / "labels1-with-history.sqlite", store.path)
    columns = "id, source_title, target_titles, verdict, labeller, time, undone"

    def rows():
        with closing(sqlite3.connect(store.path)) as database:
            return database.execute(f"SELECT {columns} FROM judgements").fetchall()

    def served():
        found = wikiweave.lookup_titles(asked, "en", "es", own_workspace, top=1)
        return [lookup.candidates[0].title for lookup in found]

    before, content, asked = (
        rows(),
        store.path.read_bytes(),
        ["History", "Climate", "Awards", "Culture"],
    )
    assert served() == ["Anales", "Meteorología", "Galardones", "Cultura"]
    assert sorted(record.judgement.id for record in store.records()) == [row[0] for row in before]
    assert store.path.read_bytes() == content
    store.undo(2, "name:ana")
    assert served() == ["Pasado", "Meteorología", "Galardones", "Cultura"]
    assert [row for row in rows() if row[0] != 2] == [row for row in before if row[0] != 2]
    assert len(before) == len(rows()) == 8
