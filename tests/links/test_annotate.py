import gzip
import io
import json

import pytest

import wikiweave

TEXTS = ["😀 Vienna is in Austria, and Austria is on the Danube.", "", "…", "They left Germany."]


@pytest.fixture
def annotate(link_run, sample_workspace, cli):
    def run(file, *flags):
        return cli(
            "links",
            "annotate",
            link_run.folder,
            file,
            "--lang",
            "en",
            "-w",
            sample_workspace,
            "--min-probability",
            0.2,
            *flags,
        )

    return run


def spans(lines):
    return [[(k["start"], k["end"], k["concept"]) for k in line["links"]] for line in lines]


def test_every_mention_is_found_and_each_line_gets_one(annotate, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    lines = annotate(tmp_path / "a.txt").json_lines
    found = [
        [t[k["start"] : k["end"]] for k in line["links"]]
        for t, line in zip(TEXTS, lines, strict=True)
    ]
    assert found == [["Vienna", "Austria", "Austria", "Danube"], [], [], ["Germany"]]
    assert list(lines[0]["links"][0]) == [
        "start",
        "end",
        "anchor",
        "concept",
        "title",
        "probability",
    ]
    (tmp_path / "b.txt").write_bytes("\r\n".join([*TEXTS, ""]).encode("utf-16"))
    records = "".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(TEXTS))
    (tmp_path / "c.jsonl.gz").write_bytes(gzip.compress(records.encode()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(records.encode())))
    for other in tmp_path / "b.txt", tmp_path / "c.jsonl.gz", "-":
        printed = annotate(other).json_lines
        assert spans(printed) == spans(lines)
    assert [line["id"] for line in printed] == [0, 1, 2, 3]


def test_an_interrupted_file_is_resumed_and_another_jobs_is_kept(annotate, tmp_path):
    (file := tmp_path / "a.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    out = tmp_path / "out.jsonl"
    assert annotate(file, "--out", out, "--json").json["lines"] == 4
    whole = out.read_bytes()
    out.write_bytes(whole[: whole.index(b"\n") + 5])
    assert "Resuming after line 1" in annotate(file, "--out", out).err
    assert spans(map(json.loads, out.read_bytes().splitlines())) == spans(
        map(json.loads, whole.splitlines())
    )
    assert annotate(file, "--out", file).is_refusal("exists")
    assert annotate(file, "--out", tmp_path).is_refusal("is a folder")
    file.write_text("\n".join([*TEXTS, "Austria"]), encoding="utf-8")
    assert "Resuming after line 4" in annotate(file, "--out", out).err
    file.write_text("Another text.")
    assert annotate(file, "--out", out).is_refusal("not from this input")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{", "not JSON"), ('{"body": "a"}', "no `text`"), ('{"text": "\\ud800"}', "Unicode")],
)
def test_a_bad_line_is_named_after_those_before_it_are_answered(line, cause, annotate, tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "Austria"}}\n{line}\n')
    printed = annotate(tmp_path / "a.jsonl")
    assert printed.is_refusal("line 2", cause)
    assert printed.out.count("\n") == 1


def test_a_concept_that_the_head_lacks_is_linked(sample_workspace, tiny_model, tmp_path):
    run = wikiweave.train_links(sample_workspace, tiny_model, tmp_path, {"steps": 0, "concepts": 2})
    annotator = wikiweave.LinkAnnotator(run.folder, sample_workspace)
    (links,) = annotator.annotate(["It was built in the Middle Ages."], "en", min_probability=0.2)
    assert [link.title for link in links if link.concept not in run.labels()] == ["Middle Ages"]
