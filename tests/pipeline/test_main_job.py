import re
import signal
import subprocess
import sys
import time

import wikiweave
from wikiweave.vectors.models import MINILM


def modified_times(root):
    return {path: path.stat().st_mtime_ns for path in root.rglob("part-*.parquet")}


def test_a_second_run_rewrites_no_table(own_workspace, cli):
    before = modified_times(own_workspace)
    printed = cli("run", "--sample", "-w", own_workspace, "--encoder", "none")
    assert f"Report: {own_workspace / 'report.html'}" in printed.out
    assert modified_times(own_workspace) == before


def test_a_killed_run_resumes_to_the_same_result(sample_workspace, cli, tmp_path):
    root = tmp_path / "ws"
    arguments = ["run", "--sample", "-w", str(root), "--encoder", "none"]
    with subprocess.Popen([sys.executable, "-m", "wikiweave", *arguments]) as process:
        while not any(root.glob("tables/links/*/*/manifest.json")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGSTOP)
        assert cli(*arguments).is_refusal("locked")
        process.kill()
    finished = modified_times(root / "tables" / "pages")
    assert cli("info", "-w", root).is_refusal("has not finished")
    assert cli(*arguments).status == 0
    assert modified_times(root / "tables" / "pages") == finished
    for name, ws in (("resumed.tsv", root), ("whole.tsv", sample_workspace)):
        wikiweave.export_alignments(ws, tmp_path / name)
    assert (tmp_path / "resumed.tsv").read_bytes() == (tmp_path / "whole.tsv").read_bytes()


def test_an_unknown_model_is_refused_before_any_work(cli, tmp_path):
    for flag in ("--encoder", "--train-links"):
        printed = cli("run", "--sample", "-w", tmp_path / "ws", flag, tmp_path / "no" / "model")
        assert printed.is_refusal("no/model", "cannot be loaded")
        assert not (tmp_path / "ws").exists()


def test_the_report_is_complete_and_self_contained(own_workspace, tiny_model):
    inputs = wikiweave.sample_inputs()
    wikiweave.run(inputs, own_workspace, encoder="none", link_model=tiny_model)
    page = wikiweave.run(inputs, own_workspace, encoder="none").report.read_text(encoding="utf-8")
    for expected in (
        "other namespace (2)",
        "missing page (1)",
        "История",
        "<polyline",
        "After training",
    ):
        assert expected in page
    assert len(re.findall('href="#', page)) == 12
    assert not re.search(r'src=|url\(|href="[^#]|@import', page)


def test_the_main_job_on_part_of_the_slice(data, tmp_path):
    inputs = [*(data / "slice").glob("e[ls]wiki*"), *(data / "slice").glob("frwiki*")]
    inputs.append(data / "slice" / "concepts.tsv.gz")
    result = wikiweave.run(inputs, tmp_path, encoder=MINILM, pairs=["es-fr"], max_titles=400)
    articles = {lang: info.articles for lang, info in result.corpus.languages.items()}
    assert articles == {"el": 524, "es": 647, "fr": 688}
    found = wikiweave.lookup_titles(["Biografía", "Historia", "Economía"], "es", "fr", tmp_path)
    assert [f.candidates[0].title for f in found] == ["Biographie", "Histoire", "Économie"]

    config = wikiweave.TrainConfig(steps=40, batch_size=8, concepts=500, languages=("el",))
    held_out = wikiweave.train_links(tmp_path, MINILM, tmp_path / "run", config).held_out
    assert held_out["before"].visible.hit_at_1 > 0.4
    assert held_out["after"].masked.hit_at_10 > held_out["before"].masked.hit_at_10


def test_bad_settings_are_refused_before_any_download(cli, server, tmp_path):
    command = (
        "run",
        "--wikis",
        "lv,ltg",
        "--mirror",
        server.url,
        "-w",
        tmp_path,
        "--encoder",
        "none",
    )
    assert cli(*command, "--pairs", "lv-xx").is_refusal("lv-xx", "ltg, lv")
    assert cli(*command, "--templates", tmp_path / "no.toml").is_refusal("no.toml")
    assert cli(*command, "--labels", tmp_path / "no.tsv").is_refusal("no.tsv")
