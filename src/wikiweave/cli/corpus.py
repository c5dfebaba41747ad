"""`fetch`, `build`, `parse` and `info`."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import (
    AccessTokenFlag,
    AllowPartialFlag,
    ContactFlag,
    DateFlag,
    EngineFlag,
    JobsFlag,
    JsonFlag,
    LangFlag,
    MasterFlag,
    MemoryFlag,
    MirrorFlag,
    NoPublishFlag,
    PartnerApiFlag,
    PartnersFlag,
    ReplaceFlag,
    TemplatesFlag,
    WorkspaceFlag,
    listed,
)
from wikiweave.cli.printing import counted, print_dumps, print_json, print_table
from wikiweave.errors import InputError

TEMPLATES_PRINTED = 8


def fetch(
    *wikis: str,
    to: Path,
    partners: PartnersFlag = None,
    date: DateFlag = None,
    mirror: MirrorFlag = None,
    api_url: PartnerApiFlag = None,
    contact: ContactFlag = None,
    access_token: AccessTokenFlag = None,
    dry_run: bool = False,
    as_json: JsonFlag = False,
) -> None:
    """Download wikis' articles and concept tables. Repeat it to resume.

    Parameters
    ----------
    wikis
        Codes such as ltg, or the hyperlink paper's sets 15 and 100.
    to
        The folder for the files.
    dry_run
        Only list the files and their sizes. A partner's is an estimate.
    """
    files = wikiweave.fetch_dumps(
        wikis,
        to,
        partners=listed(partners),
        date=date,
        mirror=mirror,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
        dry_run=dry_run,
    )
    if as_json:
        print_json({"files": files})
    else:
        rows = [(str(file.path), file.size) for file in files]
        print_table(("file", "bytes"), [*rows, ("in all", sum(file.size for file in files))])


def build(
    *inputs: str,
    workspace: WorkspaceFlag,
    lang: LangFlag = None,
    templates: TemplatesFlag = None,
    allow_partial: AllowPartialFlag = False,
    replace: ReplaceFlag = False,
    no_publish: NoPublishFlag = False,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    engine: EngineFlag = "duckdb",
    master: MasterFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn dumps and concept tables into articles, sections and links.

    Parameters
    ----------
    inputs
        Dumps, concept tables, or folders of them.
    """
    corpus = wikiweave.build_corpus(
        inputs,
        workspace,
        lang=lang,
        templates=templates,
        allow_partial=allow_partial,
        replace=replace,
        publish=not no_publish,
        jobs=jobs,
        memory=memory,
        engine=engine,
        master=master,
    )
    print_json(corpus) if as_json else print_corpus(corpus)


def parse(
    dump: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    lang: Annotated[
        str | None, Parameter(help="The wiki's code. For standard input, en by default.")
    ] = None,
    title: str = "",
    templates: TemplatesFlag = None,
    no_templates: bool = False,
    siteinfo: str | None = None,
    allow_partial: AllowPartialFlag = False,
    jobs: JobsFlag = None,
    as_json: Annotated[bool, Parameter(name="--json", show=False)] = True,
) -> None:
    """Print a JSON line for each article of a dump, or for the wikitext on standard input.

    Parameters
    ----------
    dump
        A dump, or a folder of them.
    title
        The title of the page on standard input.
    no_templates
        Do not expand the dump's own templates. Only the rules apply, which is quicker.
    siteinfo
        The wiki's siteinfo, as JSON, to use instead of the bundled facts.
    """
    from wikiweave.corpus.inputs import find_inputs
    from wikiweave.corpus.parsing import json_line, map_articles, read_wikitext

    if dump is None or dump == "-":
        wikitext = read_wikitext(sys.stdin.buffer)
        article = wikiweave.parse_wikitext(
            wikitext, lang or "en", title=title, templates=templates, siteinfo=siteinfo
        )
        print(article.to_json())
    elif dump.lower().endswith((".txt", ".wiki", ".wikitext")):
        raise InputError(f"{dump}: is not a dump. For one page's wikitext, use `parse < {dump}`.")
    else:
        inputs = find_inputs(dump, lang, templates, siteinfo)
        lines = map_articles(json_line, inputs, allow_partial, jobs, not no_templates)
        sys.stdout.buffer.writelines(lines)


def info(*, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """Show what a workspace holds, what was dropped and what is out of date."""
    corpus = wikiweave.corpus_info(workspace)
    print_json(corpus) if as_json else print_corpus(corpus)


def print_corpus(corpus: "wikiweave.CorpusInfo", *, reasons: bool = True) -> None:
    print_table(
        ("wiki", "articles", "with concept", "sections", "links", "resolved"),
        (
            (lang, i.articles, i.articles_with_concept, i.sections, i.links, i.share_resolved)
            for lang, i in corpus.languages.items()
        ),
    )
    excerpts = {lang: i.excerpt for lang, i in corpus.languages.items() if i.excerpt}
    if excerpts:
        print(
            "\nExcerpts:",
            *(f"  {lang}: {_described(e)}" for lang, e in excerpts.items()),
            sep="\n",
        )
    _print_reasons("Subjects left out", {lang: e.left_out for lang, e in excerpts.items()})
    if reasons:
        print_dumps(corpus.dumps)
        languages = corpus.languages.items()
        _print_reasons("Pages dropped", {lang: i.dropped for lang, i in languages})
        _print_reasons(
            "Links without a concept", {lang: i.unresolved_links for lang, i in languages}
        )
        _print_reasons(
            "Commonest templates dropped from running text (--templates can keep them)",
            {
                lang: dict(islice(i.dropped_templates.items(), TEMPLATES_PRINTED))
                for lang, i in languages
            },
        )
    if corpus.stale:
        print("\nStale, until their command is repeated, with --pairs all if it leaves them out:")
        stages: dict[tuple[str, str], list[str]] = {}
        for key, reason in corpus.stale.items():
            name, _, shard = key.partition("/")
            stages.setdefault((name, reason), []).append(shard)
        for (name, reason), shards in stages.items():
            which = ", ".join(shards) if len(shards) <= 6 else f"{len(shards)} tables"
            print(f"  {name} ({which}): {reason}")


def _described(excerpt: "wikiweave.Excerpt") -> str:
    origin = "the dump of" if excerpt.source == "dump" else "the API on"
    return (
        f"an excerpt of {excerpt.articles_on_subjects:,} articles on the subjects of "
        f"{', '.join(excerpt.wikis)} and {excerpt.sampled_articles:,} others, "
        f"from {origin} {excerpt.date}"
    )


def _print_reasons(heading: str, by_language: dict[str, dict[str, int]]) -> None:
    lines = [f"  {lang}: {counted(counts)}" for lang, counts in by_language.items() if counts]
    if lines:
        print(f"\n{heading}:", *lines, sep="\n")
