"""The real wikis that the role models are trained and measured on, and their labels."""

import tomllib
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wikiweave.corpus.inputs import find_inputs
from wikiweave.corpus.page_table import page_tables, parse_dumps
from wikiweave.engine.local import Engine
from wikiweave.languages import title_key
from wikiweave.sections.roles.contents import (
    CONTENTS,
    read_contents,
)
from wikiweave.sections.roles.model import ROLES

LABELS = tomllib.loads(Path(__file__).with_name("section_roles.toml").read_text(encoding="utf-8"))
FOLDERS = ("slice", "dumps", "linked", "berlin")
# Each of these files also holds the pages of other wikis.
MIXED = {("berlin", "ar"), ("berlin", "ms")}


@dataclass(frozen=True)
class Wiki:
    """The level-2 and level-3 sections of one wiki's dumps in one folder."""

    lang: str
    titles: list[str]
    title_of: np.ndarray
    """For each section, its place in `titles`."""
    contents: np.ndarray

    @cached_property
    def uses(self) -> np.ndarray:
        return np.bincount(self.title_of, minlength=len(self.titles))

    def column(self, name: str) -> np.ndarray:
        return self.contents[:, CONTENTS.index(name)]

    def means(self, sections: np.ndarray | slice = slice(None)) -> np.ndarray:
        sums, counts = np.zeros((2, len(self.titles), len(CONTENTS)))
        values = self.contents[sections].astype(np.float64)
        np.add.at(sums, self.title_of[sections], np.nan_to_num(values))
        np.add.at(counts, self.title_of[sections], np.isfinite(values).astype(np.float64))
        return (sums / np.where(counts, counts, np.nan)).astype(np.float32)

    @cached_property
    def labels(self) -> np.ndarray:
        """A column for each role. An appendix's row sums to 1."""
        listed = [set(map(title_key, LABELS.get(self.lang, {}).get(role, ()))) for role in ROLES]
        has = np.array([[key in keys for keys in listed] for key in map(title_key, self.titles)])
        return has / np.maximum(has.sum(axis=1, keepdims=True), 1)

    def steps(self) -> np.ndarray:
        """A sample, which spares the encoder: how many titles each stands for, or 0 if none."""
        means, uses = dict(zip(CONTENTS, self.means().T, strict=True)), self.uses
        is_closing = (means["prose_after"] < 0.05) & ~(means["is_prose"] >= 0.5)
        is_rare_subsection = (means["is_subsection"] == 1) & (uses == 1)
        step = np.select([uses >= 5, is_closing, uses >= 2], [1, 1, 4], 12)
        step = np.where(is_rare_subsection, 8 * step, step) if uses.max() > 5 else 1 + ~is_closing
        step[self.labels.any(axis=1)] = 1
        drawn = np.array([zlib.crc32(title.encode()) for title in self.titles]) % step == 0
        return drawn * step


def read_wikis(data: Path, work: Path) -> Iterator[Wiki]:
    engine = Engine(jobs=1)
    for folder in FOLDERS:
        files = sorted((data / folder).glob("*pages-articles*.xml*"))
        dumps = find_inputs(files, None, None).dumps_by_language()
        with engine.updating(work / folder, create=True) as ws:
            parse_dumps(ws, engine, dumps, allow_partial=True)
        for lang in sorted(lang for lang in dumps if (folder, lang) not in MIXED):
            found = list(read_contents(page_tables(ws, lang)))
            keys = [key for part in found for key in part.keys.to_pylist()]
            headings = [heading for part in found for heading in part.headings.to_pylist()]
            spellings = Counter(zip(keys, headings, strict=True)).most_common()
            titles = dict(spelling for spelling, _ in reversed(spellings))
            places = {key: place for place, key in enumerate(titles)}
            if titles:
                contents = np.concatenate([part.values for part in found])
                title_of = np.array([places[key] for key in keys])
                yield Wiki(lang, list(titles.values()), title_of, contents)
