"""The labelled wikis that the bundled rankers learn from: real, disguised and made up.

Spanish and French are never disguised here, since `benchmarks.small_wikis` tests on that.
"""

import bz2
import csv
import random
import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from benchmarks.disguise import Disguise, disguised_dump, write_disguised_concepts
from benchmarks.made_up_wikis import MadeUpWiki, Subjects
from wikiweave.corpus.build import build_corpus
from wikiweave.corpus.tables import read_table
from wikiweave.languages import title_key
from wikiweave.sections.labels.files import Answers

Disguises = Mapping[str, Disguise | None]

LABELS = Path(__file__).with_name("title_labels") / "labels.tsv"
ROLE_LABELS = Path(__file__).with_name("section_roles.toml")
MIN_APPENDIX_USES = 5
_STRANGE = {"de": Disguise("de"), "it": Disguise("it", related=0.55), "nl": Disguise("nl", 0.3)}
_RELATED = {"de": None, "el": None, "it": Disguise("it", related=0.9), "nl": Disguise("nl", 0.8)}


class Neighbours(NamedTuple):
    """The wikis that stand beside English."""

    disguises: Disguises
    known_concepts: float
    kept_articles: float = 1


DISGUISED = {
    "disguised": Neighbours(_STRANGE, 1.0),
    "small": Neighbours(_STRANGE, 0.08),
    "related": Neighbours(_RELATED, 0.1),
    "tiny": Neighbours(_STRANGE, 0.3, kept_articles=0.3),
    "tiny related": Neighbours(_RELATED, 0.2, kept_articles=0.2),
    "tiniest": Neighbours(_STRANGE | {"el": None}, 0.2, kept_articles=0.1),
}
# Small wikis copy English articles, and leave some headings as they were.
UNTRANSLATED_TITLES = 0.3
UNTRANSLATED_USES = 0.1, 0.6
# A title below the floor has its counterpart below the floor too, more often than not.
FLOORED, FLOORED_TITLES = ("de", "en", "it", "concepts"), 200
MADE_UP = {
    "shuffled": Subjects(count=1_500, topics=700, seed=1),
    "ordered": Subjects(count=400, topics=700, is_ordered=True, kept_years=0.3, seed=1),
    "without years": Subjects(count=2_500, topics=700, kept_years=0, seed=1),
    "sampled": Subjects(count=3_000, topics=700, seed=1),
}
# Of two large wikis, only a sample of the articles is matched.
MATCHED_ARTICLES = {"sampled": 120}
MADE_UP_QUERIES = 150
FALSE_FRIENDS = 90


@dataclass(frozen=True)
class LabelledCorpus:
    workspace: Path
    answers: Answers
    """Complete: a title without an answer in the target wiki has no counterpart there."""
    max_titles: int | None = None
    matched_articles: int | None = None


def labelled_corpora(slice_folder: Path, scratch: Path) -> dict[str, LabelledCorpus]:
    """Builds those that `scratch` does not hold yet."""
    real = _built(scratch / "slice", lambda folder: [slice_folder])
    answers = model_labels(real)
    for pair, queries in _appendix_labels(real).items():
        answers[pair] = answers.get(pair, {}) | queries
    corpora = {"slice": LabelledCorpus(real, answers)}
    for name, neighbours in DISGUISED.items():
        ws = _built(scratch / name, partial(_disguised, slice_folder, neighbours, answers))
        corpora[name] = LabelledCorpus(ws, _disguised_answers(answers, neighbours.disguises))
    floored = _built(
        scratch / "floored",
        lambda folder: [file for name in FLOORED for file in slice_folder.glob(f"{name}*")],
    )
    corpora["floored"] = LabelledCorpus(floored, answers, FLOORED_TITLES)
    return corpora | dict(_made_up(scratch))


def model_labels(workspace: Path) -> Answers:
    rows = read_table(workspace, "sections", columns="key").group_by(["lang", "key"]).aggregate([])
    keys = {
        (lang, f"{zlib.crc32(key.encode()):08x}"): key
        for lang, key in zip(*rows.to_pydict().values(), strict=True)
    }
    answers: Answers = {}
    with LABELS.open(encoding="utf-8", newline="") as lines:
        for source, title, target, named in list(csv.reader(lines, delimiter="\t"))[1:]:
            known = {keys[target, code] for code in named.split() if (target, code) in keys}
            answers.setdefault((source, target), {})[keys[source, title]] = known
    return answers


def _appendix_labels(workspace: Path) -> Answers:
    """A common appendix is answered by the other wiki's usual titles for its role."""
    listed, uses = (
        tomllib.loads(ROLE_LABELS.read_text(encoding="utf-8")),
        Counter[tuple[str, str]](),
    )
    uses.update(
        zip(*read_table(workspace, "sections", columns="key").to_pydict().values(), strict=True)
    )

    def usual(lang: str, role: str, share: float) -> set[str]:
        counts = {key: uses[lang, key] for key in map(title_key, listed[lang].get(role, ()))}
        least = max(share * max(counts.values(), default=0), MIN_APPENDIX_USES)
        return {key for key, count in counts.items() if count >= least}

    answers: Answers = {}
    for a, b in permutations(sorted({lang for lang, _ in uses}), 2):
        for role in listed[a]:
            for key in usual(a, role, 0.1) if (named := usual(b, role, 0.4)) else ():
                answers.setdefault((a, b), {}).setdefault(key, set()).update(named)
    return answers


def _built(folder: Path, write_inputs: Callable[[Path], list[Path]]) -> Path:
    if not (folder / "ws" / "current").exists():
        (folder / "inputs").mkdir(parents=True, exist_ok=True)
        build_corpus(write_inputs(folder / "inputs"), folder / "ws")
    return folder / "ws"


def _disguised(
    slice_folder: Path, neighbours: Neighbours, answers: Answers, folder: Path
) -> list[Path]:
    disguises, share, kept_articles = neighbours
    for lang, disguise in disguises.items():
        (dump,) = slice_folder.glob(f"{lang}wiki-*")
        xml = _sampled(bz2.decompress(dump.read_bytes()).decode(), kept_articles)
        if disguise:
            xml = disguised_dump(xml, disguise, _untranslating(answers[lang, "en"], disguise))
        (folder / dump.stem).write_text(xml, encoding="utf-8")

    def is_kept(concept: str, lang: str) -> bool:
        is_drawn = zlib.crc32(f"{lang} {concept}".encode()) % 1000 < 1000 * share
        return lang == "en" or (lang in disguises and is_drawn)

    write_disguised_concepts(slice_folder / "concepts.tsv.gz", folder, disguises, is_kept)
    return [folder, *slice_folder.glob("enwiki-*")]


def _sampled(xml: str, share: float) -> str:
    drawn = random.Random(share)
    return re.sub(r"(?s)<page>.*?</page>", lambda page: page[0] * (drawn.random() < share), xml)


def _untranslating(english: Mapping[str, set[str]], disguise: Disguise) -> Callable[[str], str]:
    drawn = random.Random(0)
    copied = {
        title_key(disguise(key)): (min(keys).capitalize(), drawn.uniform(*UNTRANSLATED_USES))
        for key, keys in sorted(english.items())
        if keys and drawn.random() < UNTRANSLATED_TITLES
    }

    def heading(disguised: str) -> str:
        original, share = copied.get(title_key(disguised), (disguised, 0))
        return original if drawn.random() < share else disguised

    return heading


def _disguised_answers(answers: Answers, disguises: Disguises) -> Answers:
    def key_in(lang: str, key: str) -> str:
        return title_key((disguises.get(lang) or str)(key))

    return {
        (a, b): {key_in(a, key): {key_in(b, k) for k in keys} for key, keys in queries.items()}
        for (a, b), queries in answers.items()
        if {a, b} <= {"en", *disguises}
    }


def _plant_false_friends(wikis: list[MadeUpWiki], topics: list[int], drawn: random.Random) -> None:
    """Among many titles, some look like an unrelated one of the other wiki."""
    chosen = drawn.sample(sorted(set(topics)), 2 * FALSE_FRIENDS)
    for topic, unrelated in zip(chosen[::2], chosen[1::2], strict=True):
        heading = wikis[0].headings[topic]
        alike = drawn.choice([heading, f"{heading}s", heading[:-1], f"{heading[:-1]}ja"])
        if alike not in wikis[1].headings:
            wikis[1].headings[unrelated] = alike


def _made_up(scratch: Path) -> Iterator[tuple[str, LabelledCorpus]]:
    for name, subjects in MADE_UP.items():
        wikis = [MadeUpWiki(subjects, lang) for lang in ("kg", "ty")]

        def write(folder: Path, wikis: list[MadeUpWiki] = wikis) -> list[Path]:
            for wiki in wikis:
                wiki.write(folder)
            return [folder]

        topics = random.Random(name).sample(range(2 * subjects.topics), 2 * MADE_UP_QUERIES)
        _plant_false_friends(wikis, [*range(30), *topics], random.Random(name))
        answers: Answers = {
            (a.lang, b.lang): {
                title_key(a.headings[t]): {title_key(b.headings[t])}
                if t < subjects.topics
                else set()
                for t in {*range(30), *topics}
            }
            for a, b in permutations(wikis)
        }
        yield (
            name,
            LabelledCorpus(
                _built(scratch / name, write), answers, None, MATCHED_ARTICLES.get(name)
            ),
        )
