"""What keeps large wikis, and many of them, affordable."""

import numpy as np
import pytest

import wikiweave
from benchmarks.planted_wikis import Wiki, World
from benchmarks.scale import Trial
from tests.dumps import write, write_dump
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import open_workspace


def rebuilt(root):
    builds = Builds.of(root)
    return {
        name.rpartition("/")[0] for name in {*builds.current.tables} - {*builds.previous.tables}
    }


@pytest.mark.parametrize("flags", [("--encoder", "none"), ("--preset", "paper")], ids=" ".join)
def test_titles_below_the_floor_are_counted_and_left_out(flags, own_workspace, cli):
    align = "sections", "align", "-w", own_workspace, "--pairs", "en-es", "--jobs", 1, *flags
    assert "frequency floor" in cli(*align, "--max-titles", 20).err
    ws = open_workspace(own_workspace)
    every, kept = (ws.table(name, "en") for name in ("headings", "titles"))
    counts, rows = every.read()["articles"].to_pylist(), kept.manifest.rows
    assert 0 < rows <= 20 < sum(count >= counts[rows] for count in counts)
    assert counts[rows] < counts[rows - 1]
    assert kept.manifest.dropped == {"below the frequency floor": len(counts) - rows}
    assert ws.table("title_vectors", "en").manifest.rows == rows
    assert cli(*align).status == 0
    assert open_workspace(own_workspace).table("titles", "en") == kept


def test_a_title_below_the_floor_is_ranked_when_asked_for(own_workspace):
    wikiweave.align_sections(own_workspace, max_titles=20, pairs=["en-es"], jobs=1)
    rarest = open_workspace(own_workspace).table("headings", "en").read()["title"][-1].as_py()
    (found,) = wikiweave.lookup_titles([rarest], "en", "es", own_workspace)
    assert found.candidates


@pytest.mark.slow
def test_planted_titles_are_recovered_and_a_new_wiki_costs_only_its_own_pairs(tmp_path):
    trial, codes = Trial(tmp_path, World(80), (), "none"), ["de", "en", "es", "fr", "it", "nl"]
    trial.wikis = {code: Wiki(trial.world, code) for code in codes}
    (dumps := tmp_path / "dumps").mkdir()
    for wiki in trial.wikis.values():
        wiki.write(dumps)
    known = trial.wikis["en"].headings[0], trial.wikis["es"].headings[0]
    header = "source_lang,source_title,target_lang,target_title"
    labels = write(tmp_path / "labels.csv", f"{header}\nen,{known[0]},es,{known[1]}")
    settings = {"encoder": "none", "pairs": ["en"], "jobs": 1}
    wikiweave.run(dumps, trial.workspace, labels=labels, **settings)
    right, planted = trial.recovered()
    assert right >= 0.95 * planted > 10

    small = write_dump(tmp_path / "new", {"A": "a\n== Storia ==\nb"}, "la")
    wikiweave.run(small, trial.workspace, **settings)
    new = rebuilt(trial.workspace)
    assert "alignments/en.la" in new
    others = {key for key in new if "la" not in key.partition("/")[2].split(".")}
    assert others == {"page_props/none"}


@pytest.mark.slow
def test_steady_cooccurrence_outranks_a_chance_likeness_of_spelling(tmp_path):
    world, workspace = World(250), tmp_path / "ws"
    source, target = Wiki(world, "en"), Wiki(world, "es")
    topic = np.flatnonzero(source.shared_articles(target) >= 15)[-1]
    unrelated = np.bincount(world.outlines[target.has_section]).tolist().index(3)
    target.headings[unrelated] = source.headings[topic] + "s"
    (dumps := tmp_path / "dumps").mkdir()
    for wiki in source, target:
        wiki.write(dumps)
    wikiweave.run(dumps, workspace, encoder="none", jobs=1)
    (found,) = wikiweave.lookup_titles([source.headings[topic]], "en", "es", workspace)
    assert found.candidates[0].title == target.headings[topic]
