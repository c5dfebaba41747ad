"""WiC, XL-WiC and MCL-WiC: does a word mean the same in two sentences?"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.tasks.examples import LanguageSplit, Span, WordPair
from wikiweave.tasks.formats.lines import (
    Line,
    cells_of,
    check_count,
    json_of,
    malformed,
    malformed_record,
    nonempty_lines,
)
from wikiweave.tasks.formats.scoring import Answers, Scoring, accuracy, tally_equal
from wikiweave.tasks.formats.text_pairs import YES_NO, label_in

WIC_COLUMNS, XL_WIC_COLUMNS = 5, 8


def read_xl_wic(paths: Sequence[Path], part: LanguageSplit) -> list[WordPair]:
    """Return the pairs.

    Labels are in the last column of the last file, which may be the only one.
    """
    lines, labels = nonempty_lines(paths[0]), read_xl_wic_gold(paths[-1], part)
    check_count(paths[0], [number for number, _ in lines], len(labels), "rows")
    return [
        _pair(paths[0], line, *label) for line, label in zip(lines, labels.items(), strict=True)
    ]


def read_xl_wic_gold(path: Path, part: LanguageSplit) -> Answers:
    last_cells = [
        (line[0], cells_of(path, line, 1, XL_WIC_COLUMNS + 1)[-1]) for line in nonempty_lines(path)
    ]
    return {str(index): label_in(path, line, YES_NO) for index, line in enumerate(last_cells)}


def _pair(path: Path, line: Line, key: str, label: str) -> WordPair:
    cells = cells_of(path, line, WIC_COLUMNS, XL_WIC_COLUMNS, XL_WIC_COLUMNS + 1)
    try:
        if len(cells) == WIC_COLUMNS:
            first, second = texts = cells[3:]
            targets = zip(texts, map(int, cells[2].split("-")), strict=True)
            one, other = (_token_span(text, index) for text, index in targets)
        else:
            first, second = cells[6:8]
            one, other = (int(cells[2]), int(cells[3])), (int(cells[4]), int(cells[5]))
        return WordPair(key, first, second, label, _inside([one], first), _inside([other], second))
    except (ValueError, IndexError) as error:
        raise malformed(path, line[0], "its offsets are not within its sentences") from error


def _token_span(text: str, index: int) -> Span:
    tokens = text.split(" ")
    start = sum(len(token) + 1 for token in tokens[:index])
    return start, start + len(tokens[index])


def _inside(spans: list[Span], text: str) -> list[Span]:
    if not all(0 <= start <= end and start <= len(text) for start, end in spans):
        raise ValueError(spans)
    return spans


def read_mcl_wic(paths: Sequence[Path], part: LanguageSplit) -> list[WordPair]:
    data, labels, pairs = paths[0], read_mcl_wic_gold(paths[1], part), []
    for record in _records(data):
        try:
            texts = record["sentence1"], record["sentence2"]
            spans = (_inside(_ranges(record, side), texts[side - 1]) for side in (1, 2))
            pairs.append(WordPair(record["id"], *texts, labels[record["id"]], *spans))
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            cause = f"lacks a sentence, its offsets, or its tag in {paths[1].name}"
            raise malformed_record(data, record, cause) from error
    return pairs


def _ranges(record: dict[str, Any], side: int) -> list[Span]:
    ranges = record.get(f"ranges{side}") or f"{record[f'start{side}']}-{record[f'end{side}']}"
    return [(int(start), int(end)) for start, end in (r.split("-") for r in ranges.split(","))]


def read_mcl_wic_gold(path: Path, part: LanguageSplit | None = None) -> Answers:
    tags = {}
    for record in _records(path):
        try:
            tags[str(record["id"])] = YES_NO[str(record["tag"]).lower()]
        except (KeyError, TypeError) as error:
            raise malformed_record(path, record, "needs an id, and a tag of T or F") from error
    return tags


def _records(path: Path) -> list[Any]:
    if not isinstance(records := json_of(path), list):
        raise malformed(path, 1, "is not a JSON list")
    return records


def _read_tags(path: Path, gold: Answers) -> Answers:
    tags = read_mcl_wic_gold(path)
    if missing := [key for key in gold if key not in tags]:
        raise InputError(
            f"{path}: has no tag for {len(missing):,} of the {len(gold):,} gold ids, such as "
            f"{missing[0]}. Give one for each, and check the language and the split."
        )
    return tags


def _write_tags(predicted: Answers, examples: Sequence[WordPair]) -> str:
    return json.dumps([{"id": k, "tag": "FT"[int(tag)]} for k, tag in predicted.items()], indent=1)


MCL_TAGS = Scoring(
    read=_read_tags,
    write=_write_tags,
    suffix=".json",
    tally=tally_equal,
    figures=accuracy,
    main="accuracy",
)
