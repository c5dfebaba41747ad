"""Do the concepts that a link run predicts in a section help to match it, or to align its title?"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import log
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.matched_pairs import read_pairs, scores
from benchmarks.resampling import interval, resamples
from benchmarks.section_matching import links_of
from scripts.train_matchers import decoys_of, fit, lessons
from wikiweave.corpus.articles.version import Version
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import plan_job
from wikiweave.engine.sql import Query
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.run_folder import open_run
from wikiweave.links.suggestions.reading import Reading as WordReading
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.gaps import Pairing
from wikiweave.sections.evaluation import evaluate
from wikiweave.sections.evaluation.metrics import Outcome
from wikiweave.sections.matching.content import _passages
from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.matcher import match_probabilities
from wikiweave.sections.matching.reading import Reader, Reading
from wikiweave.sections.stages import statistics
from wikiweave.vectors.words import word_spans
from wikiweave.workspace.folder import Workspace, open_workspace, update_workspace
from wikiweave.workspace.recipe import Recipe

LEAST = log(0.3)
LABELLED, UNLINKED = ("en", "es", "fr", "ja"), {"es", "fr"}
LINKS = pa.schema({"article": pa.string(), "section": pa.int32(), "target_concept": pa.string()})


class Predictions:
    def __init__(self, run: Path) -> None:
        self._run, self._file = open_run(run), run / "passages.jsonl"
        self._concepts = self._run.vocabulary()["concept"].to_pylist()
        self._file.touch()
        self._known = dict(map(json.loads, self._file.read_text().splitlines()))

    def prepare(self, passages: Iterable[str]) -> None:
        new = [p for p in dict.fromkeys(passages) if p not in self._known and word_spans(p)]
        if not new:
            return
        model, remaining = load_model(self._run), iter(new)
        with progress(f"Reading {len(new):,} passages", len(new)) as advance:
            while some := list(islice(remaining, 64)):
                spans, offset = [], 0
                for passage in some:
                    spans.append([(a + offset, b + offset) for a, b in word_spans(passage)])
                    offset += len(passage) + 1
                words = [span for own in spans for span in own]
                best = iter(WordReading.of(model, "\n".join(some), words).best_by_word())
                with self._file.open("a") as file:
                    for passage, own in zip(some, spans, strict=True):
                        self._known[passage] = [(r, round(p, 2)) for r, p in islice(best, len(own))]
                        print(json.dumps([passage, self._known[passage]]), file=file)
                advance(len(some))

    def concepts(self, passages: Iterable[str]) -> set[str]:
        found = (entry for passage in passages for entry in self._known.get(passage, ()))
        return {self._concepts[row] for row, chance in found if chance >= LEAST}


class PredictingReader(Reader):
    def __init__(self, ws: Workspace, predictions: Predictions | None, passages: bool) -> None:
        super().__init__(ws)
        self._predictions, self._passages = predictions, passages

    def read(self, version: Version, *, passages: bool = True) -> Reading:
        reading = super().read(version, passages=self._passages)
        if self._predictions is None:
            return reading
        concepts = [
            linked | Counter(self._predictions.concepts(_passages(section.text)))
            for linked, section in zip(reading.content.concepts, version.sections, strict=True)
        ]
        return replace(reading, content=replace(reading.content, concepts=concepts))


def matching(ws: Workspace, predictions: Predictions, passages: bool) -> None:
    """The matcher is trained again for each system."""
    advisor = Advisor(ws)
    train, test = (list(read_pairs(split, advisor.stored)) for split in ("train", "test"))
    versions = [version for pair in train + test for version in (pair.source, pair.target)]
    predictions.prepare(p for v in versions for s in v.sections for p in _passages(s.text))
    counts, decoys = [], decoys_of(train)
    for own in None, predictions:
        advisor.reader, taught = PredictingReader(ws, own, passages), []
        with progress("Reading the pairs", len(train)) as advance:
            for seed, pair in enumerate(train):
                taught += lessons(pair, advisor, decoys, seed)
                advance(1)
        trees, read = fit(taught), advisor.reader.read
        evidence = [Evidence.of(read(p.source), read(p.target), advisor.titles) for p in test]
        found = [links_of(Pairing(e, match_probabilities(e, trees))) for e in evidence]
        counts.append(np.array([p.counts(links) for p, links in zip(test, found, strict=True)]))
    unlinked = np.array([bool({p.source.lang, p.target.lang} & UNLINKED) for p in test])
    for name, chosen in ("all", np.ones_like(unlinked)), ("es or fr", unlinked):
        before, after = (own[chosen] for own in counts)
        gains = [scores(after[d])[2] - scores(before[d])[2] for d in resamples(len(before))]
        print(
            f"Matching, {name}, {len(before)} pairs: F1 {scores(before)[2]:.3f} "
            f"to {scores(after)[2]:.3f}, a gain of {interval(gains)}",
            flush=True,
        )


def openings(ws: Workspace, lang: str) -> list[tuple[str, int, str]]:
    """The first passage under each title, in the articles that another labelled wiki has."""
    others = (ws.table("sections", other).read(["concept"]) for other in {*LABELLED} - {lang})
    shared = {concept for table in others for concept in table["concept"].to_pylist()} - {None}
    first = {}
    for row in ws.table("sections", lang).read().to_pylist():
        if row["text"] and row["top_section"] and row["concept"] in shared:
            place = row["article"], row["section"], _passages(row["text"])[0]
            first.setdefault((row["article"], row["top_section"]), place)
    return list(first.values())


def stored(rows: pa.Table, _: object) -> Iterator[pa.RecordBatch]:
    yield from rows.to_batches()


def outcomes(ws: Workspace, folder: Path) -> tuple[np.ndarray, np.ndarray]:
    with patch.object(evaluate, "system_scores", wraps=evaluate.system_scores) as scoring:
        labels, lexicon = folder / "editor_labels.tsv", folder / "lexicon.tsv.gz"
        wikiweave.evaluate_sections(labels, ws.root, lexicon=lexicon)
    rankings, answers = scoring.call_args.args
    rows = [
        (Outcome.of(rankings.get(pair, {}).get(key, []), keys).rank == 1, bool({*pair} & UNLINKED))
        for pair, queries in answers.items()
        for key, keys in queries.items()
    ]
    return tuple(np.array(rows).T)


def titles(ws: Workspace, predictions: Predictions, folder: Path, encoder: str) -> None:
    """The ranker is trained again for each system, without each source language."""
    places = {lang: openings(ws, lang) for lang in LABELLED}
    predictions.prepare(passage for own in places.values() for *_, passage in own)
    before, unlinked = outcomes(ws, folder)
    with update_workspace(ws.root) as update:
        jobs = []
        for lang, own in places.items():
            rows = [
                {"article": article, "section": section, "target_concept": concept}
                for article, section, passage in own
                for concept in sorted(predictions.concepts([passage]))
            ]
            real = ws.table("links", lang).read(LINKS.names).cast(LINKS)
            table = pa.concat_tables([real, pa.Table.from_pylist(rows, LINKS)])
            recipe = Recipe.of([], [ws.table("links", lang)], {"least": LEAST})
            jobs.append(plan_job(update, "predicted_links", lang, recipe, table, 1))
        Engine(jobs=1).run_jobs("Storing predictions", stored, LINKS, jobs)
    ws = open_workspace(ws.root)

    def query(file: str, views: dict) -> Query:
        if "links" in views and (table := ws.find("predicted_links", views["links"].shard)):
            views = {**views, "links": table}
        return Query(file, views)

    with patch.object(statistics, "Query", query):
        wikiweave.align_sections(ws.root, encoder=encoder, jobs=1)
    after, _ = outcomes(ws, folder)
    for name, chosen in ("all", np.ones_like(unlinked)), ("es or fr", unlinked):
        gains = after[chosen].astype(float) - before[chosen]
        gain = interval(gains[resamples(len(gains))].mean(1))
        print(
            f"Titles, {name}, {len(gains)} queries: hit@1 {before[chosen].mean():.3f} to "
            f"{after[chosen].mean():.3f}, a gain of {gain}",
            flush=True,
        )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("workspace", type=Path, help="of the slice. It is changed")
    parser.add_argument("run", type=Path)
    parser.add_argument("--encoder", default="sentence-transformers/LaBSE")
    parser.add_argument("--no-passages", action="store_true")
    parser.add_argument("--only", nargs="+", default=["matching", "titles"])
    arguments = parser.parse_args()
    show_progress()
    wikiweave.align_sections(arguments.workspace, encoder=arguments.encoder, jobs=1)
    ws, predictions = open_workspace(arguments.workspace), Predictions(arguments.run)
    if "matching" in arguments.only:
        matching(ws, predictions, not arguments.no_passages)
    if "titles" in arguments.only:
        titles(ws, predictions, arguments.data / "sections", arguments.encoder)


if __name__ == "__main__":
    main()
