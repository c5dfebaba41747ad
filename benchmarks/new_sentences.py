"""Which sentences a paragraph adds to its counterpart, on X-PARADE, beside two baselines."""

from statistics import fmean

import numpy as np

from benchmarks.command import argument_parser
from benchmarks.x_parade import Paragraph, f1_by_direction, read_paragraphs
from wikiweave.cli.printing import print_table
from wikiweave.sections.novelty.detector import new_sentences
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE
from wikiweave.vectors.sentences import sentences_of
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.words import words_of

STEM_LETTERS = 4


def by_word_overlap(paragraph: Paragraph, least: float) -> np.ndarray:
    """A sentence is new if the premise has less than this share of its romanised stems."""

    def stems(text: str) -> list[str]:
        return [romanise(word)[:STEM_LETTERS] for word in words_of(text)]

    known, sentences = set(stems(paragraph.premise)), sentences_of(paragraph.text)
    shares = (fmean([stem in known for stem in stems(sentence)] or [0]) for sentence in sentences)
    return paragraph.within(
        [s for s, share in zip(sentences, shares, strict=True) if share < least]
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--encoders", nargs="+", default=[LABSE])
    arguments = parser.parse_args()
    dev, test = (read_paragraphs(arguments.data, split) for split in ("dev", "test"))

    def on_dev(least: float) -> float:
        return fmean(f1_by_direction(dev, [by_word_overlap(p, least) for p in dev]).values())

    least = max(np.arange(0.05, 0.6, 0.05), key=on_dev)
    marked = {
        "all new": [np.ones_like(p.is_new) for p in test],
        "word overlap": [by_word_overlap(p, least) for p in test],
    }
    for encoder in map(Encoder, arguments.encoders):
        found = (new_sentences([p.text], [p.premise], encoder)[0] for p in test)
        marked[encoder.name] = list(map(Paragraph.within, test, found))
    scores = {name: f1_by_direction(test, own) for name, own in marked.items()}
    print(f"Token F1 for `new`, on {len(test)} test paragraphs")
    rows = [(name, *own.values(), fmean(own.values())) for name, own in scores.items()]
    print_table(("system", *scores["all new"], "mean"), rows)


if __name__ == "__main__":
    main()
