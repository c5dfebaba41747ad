"""The model's predictions for links, with their anchors visible and masked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from wikiweave.links.data.paragraphs import Kind, Paragraph
from wikiweave.links.data.windows import tokenise

if TYPE_CHECKING:
    from wikiweave.links.model.link_model import LinkModel

TOP_CONCEPTS = 10
PARAGRAPHS_PER_STEP = 128


@dataclass(frozen=True)
class LinkPrediction:
    """One link and its best concepts. A concept is given as its row in the vocabulary."""

    article: str | None
    kind: Kind
    anchor: str
    label: int
    visible: list[int]
    masked: list[int]


def predict_links(model: "LinkModel", paragraphs: Iterable[Paragraph]) -> Iterator[LinkPrediction]:
    def best(batch: list[Paragraph], masked: bool) -> list[list[int]]:
        tokenised = tokenise(batch, model.tokenizer, model.config.max_length, masked=masked)
        rows = model.log_probabilities([w for _, windows in tokenised for w in windows])
        return [row.topk(min(TOP_CONCEPTS, len(row))).indices.tolist() for row in rows]

    remaining = iter(paragraphs)
    while batch := list(islice(remaining, PARAGRAPHS_PER_STEP)):
        links = [(paragraph, anchor) for paragraph in batch for anchor in paragraph.anchors]
        predictions = best(batch, masked=False), best(batch, masked=True)
        for (paragraph, anchor), visible, masked in zip(links, *predictions, strict=True):
            words = paragraph.text[anchor.start : anchor.end]
            yield LinkPrediction(
                paragraph.article, paragraph.kind, words, anchor.label, visible, masked
            )
