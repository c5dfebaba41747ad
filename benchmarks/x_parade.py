"""X-PARADE, by Rodriguez, Erk and Durrett: paragraphs whose new words people have marked."""

import json
import tarfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

# How far past the last token the next may be found. The tokeniser changed a few.
MAX_SKIPPED_CHARACTERS = 30


@dataclass(frozen=True)
class Paragraph:
    direction: str
    subject: int
    premise: str
    text: str
    tokens: list[str]
    starts: np.ndarray
    """Of the tokens, in `text`."""
    is_new: np.ndarray

    def within(self, sentences: Collection[str]) -> np.ndarray:
        """For each token, whether it stands in one of these sentences."""
        is_inside = np.zeros(len(self.tokens), np.bool_)
        for sentence in sentences:
            start = self.text.index(sentence)
            is_inside |= (start <= self.starts) & (self.starts < start + len(sentence))
        return is_inside


def read_paragraphs(data: Path, split: str) -> list[Paragraph]:
    with tarfile.open(data / "outside" / "x-parade.tar.xz") as archive:
        files = {
            Path(member.name).name[:5]: json.load(archive.extractfile(member))
            for member in archive
            if member.name.endswith(f"-adj-{split}.json")
        }
    return [_paragraph(name, record) for name in sorted(files) for record in files[name]]


def f1_by_direction(
    paragraphs: Sequence[Paragraph], marked: Sequence[np.ndarray]
) -> dict[str, float]:
    """Over tokens. One that can be inferred is not new."""
    counts: dict[str, np.ndarray] = {}
    for paragraph, is_marked in zip(paragraphs, marked, strict=True):
        own = np.sum([is_marked & paragraph.is_new, is_marked, paragraph.is_new], axis=1)
        counts[paragraph.direction] = counts.get(paragraph.direction, 0) + own
    return {name: 2 * right / (found + wanted) for name, (right, found, wanted) in counts.items()}


def _paragraph(direction: str, record: dict) -> Paragraph:
    # The first token only names the language.
    numbers, tokens = zip(*list(record["tokens"].items())[1:], strict=True)
    text, starts, end = record["text"], [], 0
    for token in tokens:
        start = text.find(token, end, end + len(token) + MAX_SKIPPED_CHARACTERS)
        starts.append(max(start, end))
        end = end if start < 0 else start + len(token)
    is_new = np.isin(list(map(int, numbers)), record["labels"]["new"])
    subject = int(record["pageid"])
    return Paragraph(
        direction, subject, record["premise"], text, [*tokens], np.array(starts), is_new
    )
