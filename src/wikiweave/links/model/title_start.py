"""Initialising the link head from the vectors of the concepts' titles."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import Window, tokenise
from wikiweave.links.model.link_model import LinkModel
from wikiweave.progress import progress

SCALES = tuple(2 ** (power / 4) for power in range(4, 25))
MAX_TITLE_TOKENS = 32
MAX_CALIBRATION_LINKS = 512
TITLES_PER_STEP = 1024


def title_rows(model: LinkModel, titles: Sequence[dict[int, str]]) -> Tensor:
    """Return a unit vector for each concept, from its titles in some wikis.

    The first wiki has a title for every row.
    """
    distinct = list(dict.fromkeys(title for wiki in titles for title in wiki.values()))
    vectors, position = _encoded(model, distinct), {title: at for at, title in enumerate(distinct)}
    rows = vectors.new_zeros(len(titles[0]), vectors.shape[1])
    for wiki in filter(None, titles):
        wiki_vectors = vectors[[position[title] for title in wiki.values()]]
        # Subtract the wiki's mean, which encodes the language and not the concept.
        rows[list(wiki)] += nn.functional.normalize(wiki_vectors - wiki_vectors.mean(0), dim=1)
    return nn.functional.normalize(rows, dim=1)


def _encoded(model: LinkModel, titles: list[str]) -> Tensor:
    """Return each title's vector as an anchor.

    A qualifier, as in `Mercury (planet)`, is context.
    """
    paragraphs = (Paragraph(t, [Anchor(0, len(t.partition(" (")[0]), 0)]) for t in titles)
    windows = [window for _, (window,) in tokenise(paragraphs, model.tokenizer, MAX_TITLE_TOKENS)]
    order = sorted(range(len(windows)), key=lambda index: len(windows[index].tokens))
    vectors = torch.empty(len(titles), model.encoder.config.hidden_size, device=model.device)
    total = sum(len(window.tokens) for window in windows)
    with progress(f"Encoding {len(titles):,} titles", total) as advance:
        for first in range(0, len(order), TITLES_PER_STEP):
            chosen = order[first : first + TITLES_PER_STEP]
            parts = model.read_anchors([windows[index] for index in chosen])
            vectors[chosen] = torch.cat([states for states, _, _ in parts])
            advance(sum(len(windows[index].tokens) for index in chosen))
    return vectors


@torch.no_grad()
def start_from_titles(
    model: LinkModel, rows: Tensor, counts: Tensor, sample: Sequence[Window]
) -> None:
    """Set the head so that a concept scores its similarity to the anchor plus its log frequency.

    A `sample` of training windows sets the centre and the temperature, which differ by encoder.
    """
    parts = zip(*model.read_anchors(sample), strict=True)
    anchors, _, labels = (torch.cat(part)[:MAX_CALIBRATION_LINKS] for part in parts)
    head, centre = model.head, anchors.mean(0)
    padding = head.softmax.edges[-1] - len(rows)
    rows = nn.functional.pad(rows, (0, 0, 0, padding))
    prior = (nn.functional.pad(counts, (0, padding)) + 1).log().log_softmax(0)
    length = (anchors - centre).norm(dim=1).mean().clamp(min=1e-6)
    similarity = (anchors - centre) @ rows.T / length
    losses = [nn.functional.cross_entropy(scale * similarity + prior, labels) for scale in SCALES]
    scale = SCALES[int(torch.stack(losses).argmin())]
    head.scale.fill_(scale / length)
    identity = torch.eye(*head.projection.get_parameter("weight").shape)
    head.projection.load_state_dict({"weight": identity, "bias": -centre})
    common, *rare = (slice(*edges) for edges in pairwise(head.softmax.edges))
    gates = [(scale * similarity[:, part] + prior[part]).logsumexp(1).mean()[None] for part in rare]
    first = nn.functional.pad(rows[common], (0, 0, 0, len(rare)))
    head.softmax.first.load_state_dict(
        {"weight": first, "bias": torch.cat([prior[common], *gates])}
    )
    for tail, part in zip(head.softmax.tails, rare, strict=True):
        tail.load_state_dict({"weight": rows[part], "bias": prior[part]})
