"""Entity linking: the concept that a link model predicts for a given mention."""

from collections.abc import Sequence

from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import tokenise
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.run_folder import LinkRun


class MentionLinker:
    def __init__(self, run: LinkRun) -> None:
        self._model, self.labels = load_model(run), run.labels()

    def __call__(
        self, texts: Sequence[tuple[str, Sequence[tuple[int, int]]]]
    ) -> list[tuple[str, float]]:
        """Return each mention's most probable concept, and that concept's probability."""
        model, concepts = self._model, list(self.labels)
        paragraphs = [
            Paragraph(text, [Anchor(*span, 0) for span in spans]) for text, spans in texts
        ]
        tokenised = tokenise(paragraphs, model.tokenizer, model.config.max_length)
        rows = model.log_probabilities([window for _, windows in tokenised for window in windows])
        return [(concepts[int(row.argmax())], float(row.max().exp())) for row in rows]
