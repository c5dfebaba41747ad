"""The roles of a build's titles: stored for those that were counted, and guessed for any other."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from cachetools import LRUCache

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.roles import ROLES, Role, roles_from_titles
from wikiweave.sections.roles.model import likeliest_roles
from wikiweave.sections.titles.on_demand import TITLES_IN_MEMORY, OnDemandRanker
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.workspace.folder import Workspace


@dataclass(frozen=True)
class Appendix:
    title: str
    role: Role
    """The likeliest. The title is more likely to have some role than none."""
    probability: float
    """Of that role."""
    articles: int


def purpose(role: Role | None) -> Role | None:
    """Wikis divide footnotes between notes and references as they like, so these count as one."""
    return "references" if role == "notes" else role


class TitleRoles:
    """Threads may share it. A build without `roles` tables has no appendices."""

    def __init__(self, ws: Workspace, on_demand: OnDemandRanker, wikis_in_memory: int) -> None:
        self._ws, self._on_demand = ws, on_demand
        self._stored = lru_cache(wikis_in_memory)(self._read)
        self._guessed, self._lock = LRUCache[str, Role | None](TITLES_IN_MEMORY), threading.Lock()

    def appendices(self, lang: str) -> dict[str, Appendix]:
        """By key, commonest first."""
        return self._stored(lang)[0]

    def of(self, lang: str, titles: Sequence[str]) -> list[Role | None]:
        """None for content. A title that was not counted is judged by its words alone."""
        (appendices, counted), keys = self._stored(lang), list(map(title_key, titles))
        unseen = {k: t for k, t in zip(keys, titles, strict=True) if k and k not in counted}
        guessed = self._guesses(unseen) if counted else {}
        return [appendices[key].role if key in appendices else guessed.get(key) for key in keys]

    def in_outline(self, outline: Outline) -> list[Role | None]:
        """For each section. Guessing runs the encoder, so it is not done for subsections."""
        lang, appendices = outline.lang, self.appendices(outline.lang)
        keys = (title_key(section.heading) for section in outline.version.sections)
        roles = [appendices[key].role if key in appendices else None for key in keys]
        for top, role in zip(outline.tops, self.of(lang, outline.headings), strict=True):
            roles[top] = role
        return roles

    def _guesses(self, titles: dict[str, str]) -> dict[str, Role | None]:
        with self._lock:
            found = {key: self._guessed[key] for key in titles if key in self._guessed}
        if new := {key: title for key, title in titles.items() if key not in found}:
            encoder = self._on_demand.encoder or Encoder(NO_ENCODER)
            probabilities = roles_from_titles(list(new.values()), np.zeros(len(new)), encoder)
            places = zip(new, likeliest_roles(probabilities), strict=True)
            found |= {key: ROLES[place] if place >= 0 else None for key, place in places}
            with self._lock:
                self._guessed.update(found)
        return found

    def _read(self, lang: str) -> tuple[dict[str, Appendix], frozenset[str]]:
        """The appendices, and the keys of all the titles that were counted."""
        if (table := self._ws.find("roles", lang)) is None:
            return {}, frozenset()
        rows = table.read()
        probabilities = np.column_stack([rows[role].to_numpy() for role in ROLES])
        places = likeliest_roles(probabilities)
        found = np.flatnonzero(places >= 0)
        titles = self._ws.table("titles", lang).read(["key", "title", "articles"]).take(found)
        best = probabilities[found].max(axis=1).tolist()
        appendices = {
            row["key"]: Appendix(row["title"], ROLES[place], round(own, 4), row["articles"])
            for row, place, own in zip(titles.to_pylist(), places[found], best, strict=True)
        }
        return appendices, frozenset(rows["key"].to_pylist())
