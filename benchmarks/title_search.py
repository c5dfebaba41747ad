"""Two shortcuts for large wikis, on the paper's titles: the approximate index, and int8 weights."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import numpy as np
import torch

from benchmarks.command import argument_parser, show_progress
from benchmarks.published_titles import Published
from wikiweave.cli.printing import print_table
from wikiweave.sections.evaluation.lexicons import lexicon_of
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.ranking.nearest import NEAREST, weights_for
from wikiweave.vectors.arrays import Indices, Vectors, chunks, unit_length
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.vectors.search import Search

Result = TypeVar("Result")
PARTS = ("index", "int8")
Titles = dict[str, dict[str, float]]
SEARCHED, ASKED = ("en", "fr", "ru"), "es"
QUERIES = 1_500
INT8_TITLES = 600


def timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def index_row(name: str, titles: Titles) -> tuple[object, ...]:
    """Three wikis' titles stand in for one large wiki's."""
    encoder, weights = Encoder(name), weights_for(trust=1)
    wikis = [lexicon_of(titles[lang], encoder) for lang in SEARCHED]
    vectors = np.concatenate([wiki.centred for wiki in wikis])
    bonus = (
        weights["frequency"]
        / weights["cosine"]
        * np.concatenate([wiki.frequency for wiki in wikis])
    )
    queries = lexicon_of(
        {t: titles[ASKED][t] for t in _some(titles[ASKED], QUERIES)}, encoder
    ).centred
    exact, indexed = Search(vectors, bonus, 1), Search(vectors, bonus, len(vectors))

    def found(search: Search, count: int) -> Indices:
        parts = chunks(np.arange(len(queries)), search.cells_per_query)
        return np.concatenate([search.nearest(queries[rows], count) for rows in parts])

    right, exact_seconds = timed(found, exact, NEAREST)
    near, first_seconds = timed(found, indexed, NEAREST)
    _, later_seconds = timed(found, indexed, NEAREST)
    # A wiki asks about as many titles as it searches, and the index is built once.
    times = len(vectors) / len(queries)
    ratio = times * exact_seconds / (first_seconds + (times - 1) * later_seconds)
    best = found(exact, 1)
    return name, len(vectors), _recall(best, near), _recall(right, near), f"{ratio:.1f}×"


def int8_row(name: str, titles: Titles) -> tuple[object, ...]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu")
    narrow = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, torch.qint8)
    texts = [encoder_text(t) for lang in ("en", "es") for t in _some(titles[lang], INT8_TITLES)]
    rankings, seconds = [], []
    for encode in model.encode, narrow.encode:
        vectors, spent = timed(encode, texts)
        source, target = map(_centred, np.split(unit_length(vectors), 2))
        rankings.append(np.argsort(-source @ target.T, axis=1))
        seconds.append(spent)
    kept = (_recall(rankings[0][:, :top], rankings[1][:, :top]) for top in (1, 5))
    return name, *kept, f"{seconds[0] / seconds[1]:.1f}×"


def _some(titles: Collection[str], count: int) -> list[str]:
    return list(titles)[:: len(titles) // count][:count]


def _centred(vectors: Vectors) -> Vectors:
    return unit_length(vectors - vectors.mean(axis=0))


def _recall(right: Sequence[Indices] | Indices, found: Sequence[Indices] | Indices) -> float:
    return float(np.mean([np.isin(a, b).mean() for a, b in zip(right, found, strict=True)]))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--encoders", nargs="+", default=[LABSE, MINILM, NO_ENCODER])
    arguments = parser.parse_args()
    show_progress()
    titles: Titles = {}
    for row in Published(arguments.data / "sections").rows("lexicon.tsv.gz"):
        titles.setdefault(row["lang"], {})[row["title"]] = 2.0 ** int(row["frequency_band"])
    if "index" in arguments.only:
        columns = "index", "titles", "recall of the nearest", f"of the nearest {NEAREST}", "as fast"
        print_table(columns, [index_row(name, titles) for name in arguments.encoders])
    if "int8" in arguments.only:
        rows = [int8_row(name, titles) for name in arguments.encoders if name != NO_ENCODER]
        print_table(("int8", "same first title", "same first five", "as fast"), rows)


if __name__ == "__main__":
    main()
