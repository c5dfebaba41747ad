"""Section titles in languages that no encoder knows, through `run` and `lookup`.

Beside the default stand the last release and LaBSE's cosine alone.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import wikiweave
from benchmarks import section_roles
from benchmarks.command import argument_parser, print_parts
from benchmarks.disguise import Disguise, write_disguised_concepts, write_disguised_dump
from benchmarks.made_up_wikis import MadeUpWiki, Subjects
from benchmarks.systems import LAST_RELEASE, Checkout, nearest_by_cosine
from wikiweave.cli.printing import print_table
from wikiweave.languages import title_key
from wikiweave.sections.evaluation.metrics import Outcome, Ranking, score
from wikiweave.sections.labels.files import Answers, answers_of, read_label_file
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE

SMALL = ("csb", "fur", "ltg", "tn")
HEADER = ("queries", "count", "system", "hit@1", "confident", "of them right", "ECE")


@dataclass(frozen=True)
class Benchmark:
    data: Path
    scratch: Path
    checkouts: Mapping[str, Checkout]
    encoder: str
    shows_misses: bool

    def folder(self, name: str) -> Path:
        (self.scratch / name).mkdir(parents=True, exist_ok=True)
        return self.scratch / name

    def run(self, name: str, inputs: Sequence[Path], *flags: str) -> dict[str, Path]:
        """Each checkout's workspace, ours first."""
        workspaces = {system: self.folder(name) / system for system in self.checkouts}
        for system, checkout in self.checkouts.items():
            checkout.command(
                "run", *inputs, "-w", workspaces[system], "--encoder", self.encoder, *flags
            )
        return workspaces

    def compare(self, groups: Mapping[str, Answers], workspaces: Mapping[str, Path]) -> None:
        rows = []
        for group, answers in groups.items():
            for system in [*self.checkouts, "cosine"]:
                found = self._answered(system, answers, workspaces)
                outcomes = [Outcome.of(ranking, keys) for ranking, keys in found]
                scores = score(outcomes)
                sure = [r[0][0] in keys for r, keys in found if r and r[0][1] >= MIN_CONFIDENT]
                right = float(np.mean(sure)) if sure else None
                rows.append(
                    (
                        group,
                        len(found),
                        system,
                        scores.hit_at_1,
                        len(sure),
                        right,
                        scores.calibration_error,
                    )
                )
        print_table(HEADER, rows)

    def _answered(
        self, system: str, answers: Answers, workspaces: Mapping[str, Path]
    ) -> list[tuple[Ranking, set[str]]]:
        found = []
        for pair, queries in answers.items():
            if system == "cosine":
                rankings = nearest_by_cosine(
                    Encoder(self.encoder), workspaces["ours"], pair, [*queries]
                )
            else:
                rankings = self.checkouts[system].lookup(workspaces[system], pair, [*queries])
            for (key, keys), ranking in zip(queries.items(), rankings, strict=True):
                found.append((ranking, keys))
                if (
                    self.shows_misses
                    and system == "ours"
                    and not (ranking and ranking[0][0] in keys)
                ):
                    print(f"{'-'.join(pair)} {key}: {ranking[:1]}, not {sorted(keys)}")
        return found


def made_up(benchmark: Benchmark) -> None:
    """Two made-up wikis of 3,000 articles, whose sections share only a subject and some years."""
    wikis = [MadeUpWiki(Subjects(), lang) for lang in ("fur", "ltg")]
    for wiki in wikis:
        wiki.write(benchmark.folder("made-up inputs"))
    shared = wikis[0].shared_articles(wikis[1])
    bands = {"10 or more shared articles": shared >= 10, "3 to 9": (shared >= 3) & (shared < 10)}
    groups = {
        name: {
            (a.lang, b.lang): {
                title_key(a.headings[t]): {title_key(b.headings[t])} for t in np.flatnonzero(is_in)
            }
            for a, b in permutations(wikis)
        }
        for name, is_in in bands.items()
    }
    benchmark.compare(groups, benchmark.run("made-up", [benchmark.folder("made-up inputs")]))


def disguised(benchmark: Benchmark) -> None:
    """The slice's es and fr with each word replaced, on the editors' labels."""
    real, folder = benchmark.data / "slice", benchmark.folder("disguised inputs")
    disguises = {lang: Disguise(lang) for lang in ("es", "fr")}
    for lang, disguise in disguises.items():
        write_disguised_dump(next(real.glob(f"{lang}wiki-*")), folder, disguise)
    write_disguised_concepts(real / "concepts.tsv.gz", folder, disguises)
    workspaces = benchmark.run("disguised", [folder, *real.glob("enwiki-*")])
    labels = read_label_file(benchmark.data / "sections" / "editor_labels.tsv")
    answers = answers_of(
        label._replace(
            source_title=disguises.get(label.source_lang, str)(label.source_title),
            target_title=disguises.get(label.target_lang, str)(label.target_title),
        )
        for label in labels
        if set(label.pair) <= {"en", *disguises}
    )
    groups = {
        f"in {n} articles or more": in_corpus(answers, workspaces["ours"], n) for n in (3, 10)
    }
    benchmark.compare(groups, workspaces)


def real(benchmark: Benchmark) -> None:
    """Four real small wikis against the English slice, on model-labelled titles."""
    data = benchmark.data
    dumps = [dump for lang in SMALL for dump in data.glob(f"[ld]*/{lang}wiki-*.bz2")]
    inputs = [*dumps, *data.glob("slice/enwiki-*"), data / "linked" / "concepts.tsv.gz"]
    labels = read_label_file(data / "linked" / "titles_en.tsv")
    first: dict[tuple[str, str], str] = {}
    for label in labels:
        first.setdefault((label.source_lang, label.source_title), title_key(label.target_title))
    from_english: Answers = {}
    for label in labels:
        if (key := title_key(label.target_title)) in (
            a for (lang, _), a in first.items() if lang == label.source_lang
        ):
            queries = from_english.setdefault(("en", label.source_lang), {})
            queries.setdefault(key, set()).add(title_key(label.source_title))
    groups = {"to English": answers_of(labels), "from English": from_english}
    benchmark.compare(groups, benchmark.run("real", inputs, "--pairs", "en"))


def roles(benchmark: Benchmark) -> None:
    """Appendices' roles, with each wiki left out of training. The last release learned none."""
    section_roles.measure(
        benchmark.data, benchmark.folder("roles"), [benchmark.encoder], benchmark.shows_misses
    )


def in_corpus(answers: Answers, workspace: Path, min_articles: int) -> Answers:
    """The queries that head enough level-2 sections, and whose answer heads one."""
    rows = wikiweave.read_table(workspace, "sections", columns=["article", "level", "key"])
    used = {(r["lang"], r["key"], r["article"]) for r in rows.to_pylist() if r["level"] == 2}
    articles = Counter((lang, key) for lang, key, _ in used)
    chosen = {
        (a, b): {
            key: keys
            for key, keys in queries.items()
            if articles[a, key] >= min_articles and any(articles[b, k] for k in keys)
        }
        for (a, b), queries in answers.items()
    }
    return {pair: queries for pair, queries in chosen.items() if queries}


PARTS: dict[str, Callable[[Benchmark], None]] = {
    "made-up": made_up,
    "disguised": disguised,
    "real": real,
    "roles": roles,
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    parser.add_argument("--encoder", default=LABSE)
    parser.add_argument("--release", default=LAST_RELEASE, help="a git revision, or none")
    parser.add_argument("--scratch", type=Path, help="keep the workspaces here, and reuse them")
    parser.add_argument("--misses", action="store_true", help="also print our wrong answers")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch, checkouts = arguments.scratch or Path(temporary), {"ours": Checkout()}
        if arguments.release != "none":
            checkouts["release"] = Checkout.of_release(arguments.release, scratch / "release")
        benchmark = Benchmark(
            arguments.data, scratch, checkouts, arguments.encoder, arguments.misses
        )
        print_parts(map(PARTS.__getitem__, arguments.only), benchmark)


if __name__ == "__main__":
    main()
