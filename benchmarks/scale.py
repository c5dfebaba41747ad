"""How `build` and `sections align` grow, with articles and with languages."""

import argparse
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.planted_wikis import Wiki, World
from benchmarks.usage import Usage, folder_bytes, measured
from wikiweave.cli.printing import print_table
from wikiweave.engine.pool import ordered_map, worker_count
from wikiweave.languages import wiki_codes
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_workspace

PARTS = ("articles", "languages")
SHARED_ARTICLES = 10
GROWTH = 10
NEW_WIKI_SHARE = 0.5
CODES = [code for code in wiki_codes("100") if len(code) == 2]


@dataclass
class Trial:
    """A workspace of planted wikis."""

    folder: Path
    world: World
    flags: Sequence[str]
    encoder: str

    def __post_init__(self) -> None:
        self.workspace, self.wikis, self.dump_bytes = self.folder / "ws", dict[str, Wiki](), 0

    def add(self, codes: Sequence[str], share: float = 1, pairs: str = "") -> tuple[Usage, Usage]:
        """What building and aligning cost."""
        dumps = self.folder / "dumps"
        dumps.mkdir(parents=True, exist_ok=True)
        write = partial(_write_wiki, World(self.world.articles), share, dumps)
        list(ordered_map(write, codes, worker_count(None)))
        self.wikis |= {code: Wiki(self.world, code, share) for code in codes}
        self.dump_bytes += folder_bytes(dumps)
        build = measured("build", dumps, "-w", self.workspace, *self.flags)
        shutil.rmtree(dumps)
        chosen = ("--pairs", pairs) if pairs else ()
        align = "sections", "align", "--encoder", self.encoder, *chosen
        return build, measured(*align, "-w", self.workspace, *self.flags)

    def rows(self, name: str) -> int:
        return sum(table.manifest.rows for table in open_workspace(self.workspace).tables(name))

    def recovered(self) -> tuple[int, int]:
        """Of the planted pairs that share enough articles: those ranked first, and all."""
        right = planted = 0
        index = TitleIndex(open_workspace(self.workspace), tables_in_memory=2)
        for pair in index.aligned_pairs():
            source, target = (self.wikis[code] for code in pair)
            rows = index.table(pair, top=1).select(["source_title", "target_title"]).to_pydict()
            best = dict(zip(*rows.values(), strict=True))
            topics = np.flatnonzero(source.shared_articles(target) >= SHARED_ARTICLES)
            right += sum(best.get(source.headings[t]) == target.headings[t] for t in topics)
            planted += len(topics)
        return right, planted


def growing_articles(folder: Path, articles: int, flags: Sequence[str], encoder: str) -> None:
    print("Six wikis, and all their pairs")
    totals = []
    for size in articles, GROWTH * articles:
        trial = Trial(folder / str(size), World(size), flags, encoder)
        totals.append(_report(f"6 × {size:,}", trial, *trial.add(CODES[:6])))
        if size == articles:
            added = trial.add(CODES[6:7], NEW_WIKI_SHARE)
            _report(f"adding a seventh, of {round(NEW_WIKI_SHARE * size):,}", trial, *added)
        shutil.rmtree(trial.folder)
    _print_growth(f"{GROWTH}× the articles", *totals)


def growing_languages(
    folder: Path, articles: int, flags: Sequence[str], encoder: str, all_pairs: bool
) -> None:
    hub = "" if all_pairs else CODES[0]
    print("All pairs" if all_pairs else "One hub, aligned with each other wiki")
    totals = []
    for count in 6, 60:
        trial = Trial(folder / f"{count}-wikis", World(articles), flags, encoder)
        totals.append(_report(f"{count} × {articles:,}", trial, *trial.add(CODES[:count], 1, hub)))
    _report("adding a 61st, half as large", trial, *trial.add(CODES[60:61], NEW_WIKI_SHARE, hub))
    _print_growth("10× the languages", *totals)


def _write_wiki(world: World, share: float, folder: Path, code: str) -> None:
    Wiki(world, code, share).write(folder)


def _report(name: str, trial: Trial, build: Usage, align: Usage) -> Usage:
    articles, (right, planted) = trial.rows("articles"), trial.recovered()
    print(
        f"\n{name}: {trial.rows('alignments'):,} candidates for {trial.rows('headings'):,} titles. "
        f"An article has {trial.dump_bytes / articles:,.0f} bytes, "
        f"{trial.rows('outlines') / articles:.1f} sections and "
        f"{trial.rows('links') / articles:.1f} links."
    )
    steps = {"build": build, "align": align, "both": build + align}
    print_table(
        ("", "seconds", "CPU seconds", "peak MB"),
        (
            (n, round(u.seconds), round(u.cpu_seconds), u.peak_bytes // 10**6)
            for n, u in steps.items()
        ),
    )
    print(
        f"Workspace: {folder_bytes(trial.workspace) // 10**6:,} MB. Of {planted:,} planted pairs "
        f"with {SHARED_ARTICLES} or more articles, {right / max(planted, 1):.2%} are recovered.",
        flush=True,
    )
    return steps["both"]


def _print_growth(name: str, small: Usage, large: Usage) -> None:
    wall, cpu = large.seconds / small.seconds, large.cpu_seconds / small.cpu_seconds
    print(f"\n{name}: {wall:.1f}× the time, and {cpu:.1f}× the CPU time.\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--articles", type=int, default=30_000, help="of each of the smaller six")
    parser.add_argument("--few-articles", type=int, default=500, help="of each of the 6 and 60")
    parser.add_argument("--all-pairs", action="store_true", help="of the 6 and 60, and not one hub")
    parser.add_argument("--encoder", default="none")
    parser.add_argument("--memory", help="passed on to the commands")
    parser.add_argument("--scratch", help="a folder with 10 GB free")
    arguments = parser.parse_args()
    flags = ("--memory", arguments.memory) if arguments.memory else ()
    with TemporaryDirectory(dir=arguments.scratch) as folder:
        if "articles" in arguments.only:
            growing_articles(Path(folder), arguments.articles, flags, arguments.encoder)
        if "languages" in arguments.only:
            growing_languages(
                Path(folder), arguments.few_articles, flags, arguments.encoder, arguments.all_pairs
            )


if __name__ == "__main__":
    main()
