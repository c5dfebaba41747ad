"""Section-title alignment against the editors' labels, beside the paper and simpler rankers.

No model saw a label with its query's source language on either side.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import wikiweave
from benchmarks.command import argument_parser, print_parts
from benchmarks.published_titles import PAIR_COUNTS, Published, Study, with_asked_titles
from wikiweave.cli.printing import print_table
from wikiweave.languages import title_key
from wikiweave.sections.alignment.setup import RankingSetup
from wikiweave.sections.evaluation.held_out import Rankings, rankings_from
from wikiweave.sections.evaluation.lexicons import with_new_wiki
from wikiweave.sections.evaluation.metrics import Outcome, score
from wikiweave.sections.evaluation.other_systems import read_rankings
from wikiweave.sections.exports.alignments import ALIGNMENT_COLUMNS
from wikiweave.sections.labels.files import Answers, Label, answers_of, read_label_file
from wikiweave.sections.ranking.feature_rows import by_name
from wikiweave.sections.ranking.features import FEATURES, TRANSLATIONS
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.ranking.synonyms import FEATURES as SYNONYM_FEATURES
from wikiweave.sections.ranking.synonyms import SynonymEvidence
from wikiweave.sections.ranking.training import LabelledWikis
from wikiweave.sections.settings import LOCAL, AlignSettings
from wikiweave.tabular import write_tsv
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.workspace.pairs import Pair

Row = Sequence[object]
PAPER_COLUMNS = ("paper_mlt_p1", "paper_ltc_p1", "paper_gtc_nosyn_p1", "paper_gtc_p1")
SETTING_HEADER = (
    *("setting", "hit@1", "95% interval", "hit@5", "pooled hit@1", "confident half", "ECE"),
    "spreadsheet hit@1",
)
FEATURE_GROUPS = {"pivot features": "pivot", "the features of words": "word"}
SAME_MEANING = ("identique", "synonym")


@dataclass(frozen=True)
class Benchmark:
    data: Path

    @cached_property
    def published(self) -> Published:
        return Published(self.data / "sections")

    @cached_property
    def study(self) -> Study:
        """The one to quote, which never reads the pair counts."""
        return Study(self.published, Encoder(LABSE), self.published.lexicons(Encoder(LABSE)))

    def outcomes(self, rankings: Rankings, flag: str = "in_paper") -> dict[Pair, list[Outcome]]:
        found: dict[Pair, list[Outcome]] = {}
        for pair, key in self.published.scored(flag):
            answers = self.published.answers.get(pair, {}).get(key, ())
            found.setdefault(pair, []).append(
                Outcome.of(rankings.get(pair, {}).get(key, []), answers)
            )
        return found

    def setting(self, name: str, rankings: Rankings) -> Row:
        """Hit@k is averaged over the pairs, as in Table III."""
        by_pair, sheet = self.outcomes(rankings), self.outcomes(rankings, "in_spreadsheet")
        pooled = score([outcome for outcomes in by_pair.values() for outcome in outcomes])
        random = np.random.default_rng(0)
        resampled = [random.binomial(len(o), hit(o), 2000) / len(o) for o in by_pair.values()]
        interval = "{:.2f} to {:.2f}".format(*np.quantile(np.mean(resampled, 0), [0.025, 0.975]))
        first, fifth = (float(np.mean([hit(o, k) for o in by_pair.values()])) for k in (1, 5))
        return (
            *(name, first, interval, fifth, pooled.hit_at_1),
            *(pooled.confident_half, pooled.calibration_error),
            float(np.mean([hit(outcomes) for pair, outcomes in sheet.items() if pair in by_pair])),
        )


def hit(outcomes: Sequence[Outcome], within: int = 1) -> float:
    return float(np.mean([outcome.rank <= within for outcome in outcomes]))


def nearest_titles(study: Study, queries: Sequence[Label]) -> Rankings:
    """The baseline: the encoder's cosine alone."""
    rankings: Rankings = {}
    for pair in sorted({query.pair for query in queries}):
        target = study.lexicons[pair[1]]
        titles = [query.source_title for query in queries if query.pair == pair]
        cosines = study.encoder.encode(list(map(encoder_text, titles))) @ target.vectors.T
        rankings[pair] = {
            title_key(title): [(target.keys[row], np.nan) for row in rows]
            for title, rows in zip(titles, np.argsort(-cosines)[:, :5], strict=True)
        }
    return rankings


def write_predictions(benchmark: Benchmark, out: Path) -> None:
    study, rankings = benchmark.study, benchmark.study.rankings()

    def rows() -> Iterator[Sequence[str]]:
        for query in benchmark.published.queries:
            target = study.lexicons[query.target_lang]
            best = rankings[query.pair][title_key(query.source_title)][:5]
            for rank, (key, probability) in enumerate(best, 1):
                yield *query[:3], target.titles[target.index[key]], f"{probability:.4f}", str(rank)

    print(f"Wrote {write_tsv(out, ALIGNMENT_COLUMNS, rows(), titles=[3]):,} rows to {out}\n")


def pairs(benchmark: Benchmark) -> None:
    """Hit@1 without pair counts, beside Table III."""
    rankings, reported = (
        benchmark.study.rankings(),
        benchmark.published.rows("reported_results.tsv"),
    )
    paper = {(row["source_lang"], row["target_lang"]): row for row in reported}
    rows = [
        ("-".join(pair), len(found), *(float(paper[pair][c]) for c in PAPER_COLUMNS), hit(found))
        for pair, found in sorted(benchmark.outcomes(rankings).items())
    ]
    means = np.mean([row[2:] for row in rows], axis=0).tolist()
    header = "pair", "queries", "translation", "paper local", "no synonyms", "paper global", "ours"
    print_table(header, [*rows, ("mean", sum(row[1] for row in rows), *means)])
    print_table(SETTING_HEADER, [benchmark.setting("ours", rankings)])


def settings(benchmark: Benchmark) -> None:
    """With pair counts the figures are optimistic: only the authors' top five have one."""
    published, study = benchmark.published, benchmark.study
    found = {
        "the authors' output": read_rankings(published.folder / "authors_top10.tsv.gz"),
        "LaBSE cosine alone": nearest_titles(study, published.queries),
        "ours": study.rankings(),
    }
    bands = published.lexicons(study.encoder, ranks=False)
    found["ours, without exact ranks"] = Study(published, study.encoder, bands).rankings()
    for name, encoder in (("ours", study.encoder), ("ours, MiniLM", Encoder(MINILM))):
        lexicons = published.lexicons(encoder)
        if name not in found:
            found[name] = Study(published, encoder, lexicons).rankings()
        if (published.folder / PAIR_COUNTS).exists():
            counted = Study(published, encoder, lexicons, published.pair_counts(lexicons))
            found[f"{name}, with pair counts"] = counted.rankings()
    print_table(SETTING_HEADER, [benchmark.setting(*entry) for entry in found.items()])


def ablation(benchmark: Benchmark) -> None:
    """The global model over our local classifier, and that with less. No pair counts."""
    kinds = LOCAL, "global-no-synonyms", "global"
    study = benchmark.study
    rows = [benchmark.setting(kind, study.rankings(kind)) for kind in kinds]
    for name, word in FEATURE_GROUPS.items():
        kept = {feature: way for feature, way in FEATURES.items() if word not in feature.__name__}
        translations = replace(TRANSLATIONS, directions=by_name(kept))
        features = replace(study.features, translations=translations)
        with patch.dict(FEATURES, kept, clear=True):
            reduced = Study(benchmark.published, study.encoder, study.lexicons, features=features)
            rows.append(benchmark.setting(f"local, without {name}", reduced.rankings()))
    print_table(SETTING_HEADER, rows)


def synonyms(benchmark: Benchmark) -> None:
    """AUC for telling synonyms from related and different titles."""
    study, rows = benchmark.study, benchmark.published.rows("synonym_labels_sample.tsv")
    asked = [Label(r["lang"], r[side], "", "") for r in rows for side in ("title_a", "title_b")]
    wikis = with_asked_titles(study.labelled.wikis, asked, study.encoder)
    usages = {lang: SynonymEvidence(wikis, lang) for lang in {row["lang"] for row in rows}}
    scores = []
    for row in rows:
        usage = usages[row["lang"]]
        both = np.array([usage.lexicon.index[title_key(row[s])] for s in ("title_a", "title_b")])
        measured = usage.rows(both, both[::-1], SYNONYM_FEATURES)
        probability = (
            study.rankers[row["lang"]].score((row["lang"],) * 2, measured).probability.mean()
        )
        scores.append((probability, usage.lexicon.vectors[both].prod(axis=0).sum()))
    is_same = np.array([row["relation"].strip().lower() in SAME_MEANING for row in rows])
    gaps = np.array(scores)[is_same, None] - np.array(scores)[None, ~is_same]
    areas = ((np.sign(gaps) + 1) / 2).mean(axis=(0, 1)).tolist()
    header = "pairs", "synonyms", "classifier's AUC", "cosine's AUC"
    print_table(header, [(len(rows), int(is_same.sum()), *areas)])


def other_sources(benchmark: Benchmark) -> None:
    """Other people's translations into English, where the published lexicon has an answer."""
    study, english = benchmark.study, benchmark.study.lexicons["en"].index
    odia = read_label_file(benchmark.published.folder / "content_translation_en_or.tsv")
    odia = [Label("or", label.target_title, "en", label.source_title) for label in odia]
    kyoto = [
        Label("ja", r["ja"], "en", r["en"]) for r in benchmark.published.rows("kyoto_ja_en.tsv.gz")
    ]
    # Odia joins as a new wiki, whose titles have no known frequencies.
    wikis = with_new_wiki(study.labelled.wikis, "or", (a.source_title for a in odia), study.encoder)
    with_odia = LabelledWikis(wikis, study.features, [], {})
    odia, kyoto = (
        [a for a in labels if title_key(a.target_title) in english] for labels in (odia, kyoto)
    )
    bundled = RankingSetup(AlignSettings(encoder=LABSE), []).bundled_ranker()
    from_odia = rankings_from("or", with_odia, bundled, LOCAL, answers_of(odia))
    rows = []
    for name, labels, ours in (
        ("Odia", odia, from_odia),
        ("Kyoto", kyoto, study.rankings(asked=kyoto)),
    ):
        found, baseline = (
            _pooled(r, answers_of(labels)) for r in (ours, nearest_titles(study, labels))
        )
        rows.append((name, len(found), hit(found), hit(found, 5), hit(baseline), hit(baseline, 5)))
    print_table(("titles", "queries", "hit@1", "hit@5", "cosine hit@1", "cosine hit@5"), rows)


def _pooled(rankings: Rankings, answers: Answers) -> list[Outcome]:
    return [Outcome.of(rankings[p][key], keys) for p in answers for key, keys in answers[p].items()]


def slice_queries(benchmark: Benchmark) -> None:
    """The product itself, on real articles. Seconds are for aligning all pairs."""
    _on_slice(benchmark, {"default": {"encoder": LABSE}, "--encoder none": {"encoder": "none"}})


def slice_methods(benchmark: Benchmark) -> None:
    """The same with the global model, and with the paper's method."""
    methods = {
        "--inference global": {"encoder": LABSE, "inference": "global"},
        "--preset paper": {"preset": "paper"},
        "--preset paper --inference local": {"preset": "paper", "inference": "local"},
    }
    _on_slice(benchmark, methods)


def _on_slice(benchmark: Benchmark, methods: dict[str, dict[str, str]]) -> None:
    """`served` is the bundled ranker, which learned from these labels."""
    folder, rows = benchmark.published.folder, []
    with TemporaryDirectory() as workspace:
        wikiweave.build_corpus(benchmark.data / "slice", workspace)
        for name, options in methods.items():
            started = time.perf_counter()
            wikiweave.align_sections(workspace, **options)
            seconds = round(time.perf_counter() - started)
            lexicon = None if "preset" in options else folder / "lexicon.tsv.gz"
            found = wikiweave.evaluate_sections(
                folder / "editor_labels.tsv", workspace, lexicon=lexicon
            )
            for model, s in ("held out", found.overall), ("served", found.served.overall):
                interval = "{:.2f} to {:.2f}".format(*s.intervals["hit@1"])
                figures = s.hit_at_1, interval, s.hit_at_5, s.coverage, s.calibration_error
                rows.append((name, model, s.queries, *figures, seconds))
    header = "method", "model", "queries", "hit@1", "95% interval", "hit@5", "coverage", "ECE"
    print_table((*header, "seconds"), rows)


PARTS: dict[str, Callable[[Benchmark], None]] = {
    "pairs": pairs,
    "settings": settings,
    "synonyms": synonyms,
    "ablation": ablation,
    "others": other_sources,
    "slice": slice_queries,
    "methods": slice_methods,
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--only", choices=PARTS, nargs="*", default=list(PARTS), help="these tables"
    )
    parser.add_argument("--predictions", type=Path, help="first write every query's top five here")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.data)
    if arguments.predictions:
        write_predictions(benchmark, arguments.predictions)
    print_parts(map(PARTS.__getitem__, arguments.only), benchmark)


if __name__ == "__main__":
    main()
