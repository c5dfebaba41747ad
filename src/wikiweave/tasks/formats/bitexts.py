"""Tatoeba and BUCC: finding a sentence's translation."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wikiweave.tasks.examples import LanguageSplit, MinedSentence, TextPair
from wikiweave.tasks.formats.lines import check_count, malformed, nonempty_lines
from wikiweave.tasks.formats.scoring import Answers, Scoring, Tally, accuracy, f1, tally_equal
from wikiweave.tasks.formats.text_pairs import one_per_line


def read_tatoeba(paths: Sequence[Path], part: LanguageSplit) -> list[TextPair]:
    """Return pairs with English, the query, first. The gold answer is the line number, from 0."""
    english, other = map(nonempty_lines, paths)
    check_count(paths[1], [number for number, _ in other], len(english), "sentences")
    pairs = enumerate(zip(english, other, strict=True))
    return [TextPair(str(at), first, second, str(at)) for at, ((_, first), (_, second)) in pairs]


def read_tatoeba_gold(path: Path, part: LanguageSplit) -> Answers:
    return {str(index): str(index) for index in range(len(nonempty_lines(path)))}


def _read_line_numbers(path: Path, gold: Answers) -> Answers:
    lines = nonempty_lines(path)
    for number, line in lines:
        if line.strip() not in gold:
            raise malformed(path, number, f"is not a number from 0 to {len(gold) - 1}")
    check_count(path, [number for number, _ in lines], len(gold), "predictions")
    return dict(zip(gold, (line.strip() for _, line in lines), strict=True))


def read_bucc(paths: Sequence[Path], part: LanguageSplit) -> list[MinedSentence]:
    """Return all sentences.

    `paths` are the language's sentences, the English ones and the gold pairs.
    """
    gold, sentences = read_id_pairs(paths[2]), []
    for path, is_english in (paths[0], False), (paths[1], True):
        for number, line in nonempty_lines(path):
            key, has_text, text = line.partition("\t")
            if not has_text:
                raise malformed(path, number, "is not an id, a tab and a sentence")
            sentences.append(MinedSentence(key, text, is_english, gold.get(key, [])))
    return sentences


def read_id_pairs(path: Path, _: object = None) -> Answers:
    pairs = defaultdict(list)
    for number, line in nonempty_lines(path):
        ids = line.split()
        if len(ids) != 2 or sum(key.startswith("en-") for key in ids) != 1:
            raise malformed(path, number, "is not two ids, as in zh-000000057 and en-000008530")
        other, english = sorted(ids, key=lambda key: key.startswith("en-"))
        pairs[other].append(english)
    return dict(pairs)


def _write_id_pairs(predicted: Answers, examples: Sequence[MinedSentence]) -> str:
    return "".join(
        f"{key}\t{english}\n" for key, matches in predicted.items() for english in matches
    )


def _tally_pairs(gold: Answers, predicted: Answers, lang: str) -> Tally:
    tally: Tally = {}
    for key in sorted({*gold, *predicted}):
        guessed, expected = set(predicted.get(key, ())), set(gold.get(key, ()))
        if guessed or expected:
            tally[key] = [len(guessed & expected), len(guessed), len(expected)]
    return tally


LINE_NUMBERS = Scoring(
    read=_read_line_numbers,
    write=one_per_line,
    tally=tally_equal,
    figures=accuracy,
    main="accuracy",
)
ID_PAIRS = Scoring(
    read=read_id_pairs, write=_write_id_pairs, tally=_tally_pairs, figures=f1, main="f1"
)
