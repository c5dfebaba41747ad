"""Telling a wiki's appendices by their titles, in any workspace and without an encoder."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.page_table import page_tables
from wikiweave.languages import title_key
from wikiweave.sections.roles import ROLES, roles_from_titles
from wikiweave.sections.roles.contents import mean_contents
from wikiweave.sections.roles.model import likeliest_roles, role_probabilities
from wikiweave.sections.roles.wording import prototypes
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.workspace.folder import Workspace

WIKIS_IN_MEMORY = 64
TITLES_JUDGED = 2_000


class Appendices:
    def __init__(self, ws: Workspace) -> None:
        self._ws, self._encoder = ws, Encoder(NO_ENCODER)
        self._judged = lru_cache(WIKIS_IN_MEMORY)(self._judge)

    def among(self, lang: str, titles: Sequence[str]) -> list[str]:
        """Return those that are appendices. One that the wiki lacks is judged by its spelling."""
        judged, typical = self._judged(lang), {t for kind, t in prototypes() if kind in ROLES}
        guesses = likeliest_roles(roles_from_titles(titles, np.zeros(len(titles)), self._encoder))
        return [
            title
            for title, guess in zip(titles, guesses, strict=True)
            if title_key(title) in typical or judged.get(title_key(title), guess >= 0)
        ]

    def _judge(self, lang: str) -> dict[str, bool]:
        if table := self._ws.find("roles", lang):
            rows = table.read()
            keys, found = rows["key"].to_pylist(), np.column_stack([rows[role] for role in ROLES])
        elif lang in self._ws.languages and (counts := self._commonest(lang)):
            # A workspace that was only built, and not aligned, has no roles yet.
            keys, articles = list(counts), np.array(list(counts.values()))
            contents = mean_contents(page_tables(self._ws, lang), pa.array(keys))
            found = role_probabilities(keys, articles, contents, self._encoder)
        else:
            return {}
        return dict(zip(keys, (likeliest_roles(found) >= 0).tolist(), strict=True))

    def _commonest(self, lang: str) -> dict[str, int]:
        keys = self._ws.table("sections", lang).read(["key"], pc.field("level").isin([2, 3]))["key"]
        counts = Counter({row["values"]: row["counts"] for row in keys.value_counts().to_pylist()})
        return dict(counts.most_common(TITLES_JUDGED))
