"""What went wrong in a build. It is read from the tables, so it outlasts a command's warnings."""

from collections.abc import Mapping
from typing import NamedTuple

from wikiweave.corpus.info import CorpusInfo
from wikiweave.errors import first_few
from wikiweave.language_names import language_name
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.table import Table


class Problem(NamedTuple):
    what: str
    where: str
    remedy: str


def problems_of(
    index: TitleIndex, corpus: CorpusInfo, shared: Mapping[Pair, int | None]
) -> list[Problem]:
    ws, wikis, stale = index.ws, corpus.languages, corpus.stale
    found = [
        (
            "Damaged tables",
            [key for key in stale if stale[key] == "damaged"],
            "Repeat the command that built them.",
        ),
        (
            "Tables that are out of date",
            [key for key in stale if stale[key] != "damaged"],
            "They give their earlier answers until you repeat wikiweave run.",
        ),
        (
            "Dumps that were read only in part",
            [_wiki_of(table) for table in ws.tables("pages") if _is_partial(table)],
            "Download them again.",
        ),
        (
            "No article has a concept",
            [language_name(lang) for lang in wikis if not wikis[lang].articles_with_concept],
            "Nothing ties their articles to other wikis. Add a concept table.",
        ),
        (
            "Not aligned",
            [language_name(lang) for lang in wikis if not index.partners(lang)],
            "Run wikiweave sections align, with at least two wikis.",
        ),
        (
            "No section titles",
            [_wiki_of(table) for table in ws.tables("titles") if not table.manifest.rows],
            "There is nothing to align.",
        ),
        (
            "No shared articles with sections",
            ["–".join(map(language_name, pair)) for pair in shared if shared[pair] == 0],
            "Answers rest on the titles' words and on other wikis. Add a concept table for both.",
        ),
        (
            "Articles with too many sections",
            [
                f"{_wiki_of(t)} ({n:,})"
                for t in ws.tables("long_articles")
                if (n := t.manifest.rows)
            ],
            "Their titles are not counted.",
        ),
    ]
    return [Problem(what, first_few(names), remedy) for what, names, remedy in found if names]


def _wiki_of(table: Table) -> str:
    return language_name(table.shard.partition(".")[0])


def _is_partial(pages: Table) -> bool:
    counts = pages.manifest.counts
    return bool(counts.get("damaged at byte") or not counts.get("read", {}).get("footers"))
