"""Whole wikis as real MediaWiki renders them, with their own templates and modules."""

import bz2
import gzip
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.dump_pages import pages_of
from benchmarks.mediawiki import SETTINGS, serving_mediawiki
from wikiweave.corpus.dumps.template_pages import day_of
from wikiweave.corpus.inputs import find_inputs
from wikiweave.progress import progress
from wikiweave.storage import replacing
from wikiweave.workspace.table import new_tally

RENDER = Path(__file__).with_name("mediawiki_render.php")
# Wikimedia's extensions that Debian lacks, or that need services. They show no prose.
TAGS = (
    "math chem ce timeline graph score hiero mapframe maplink templatestyles templatedata".split()
)
TAGS += "inputbox categorytree charinsert section source syntaxhighlight".split()


def rendered_articles(dump: Path, work: Path) -> dict[str, str]:
    """The HTML of each article, by title. It is kept in `work`."""
    kept = work / f"{dump.name.partition('.')[0]}.jsonl.gz"
    if not kept.exists():
        with replacing(kept) as scratch, gzip.open(scratch, "wb", 1) as out:
            out.writelines(_render(dump))
    with gzip.open(kept) as lines:
        return {page["title"]: page["html"] for page in map(json.loads, lines)}


def _render(path: Path) -> Iterator[bytes]:
    (dump,) = find_inputs(path).dumps
    site, xml = dump.site, bz2.decompress(path.read_bytes()).decode()
    named = re.findall(r'<namespace key="(-?\d+)"[^>]*>([^<]+)<', xml)
    namespaces = {
        name.replace(" ", "_"): int(key) for key, name in named if int(key) in range(-2, 16)
    }
    settings = {
        "project": next(name for name, key in namespaces.items() if key == 4),
        "namespaces": namespaces | {n: 828 for key, n in named if key == "828"},
        "languages": sorted(site.languages),
        "interwikis": sorted(site.interwikis),
        "today": int(day_of([dump], new_tally()).timestamp()),
        "tags": TAGS,
    }
    articles = [
        (title, text) for ns, title, text, redirect in pages_of(path) if not (ns or redirect)
    ]
    with TemporaryDirectory() as name, serving_mediawiki(folder := Path(name)) as wikis:
        wikis.environment["WIKIMEDIA"] = json.dumps(settings)
        (folder / "dump.xml").write_text(_without_articles_text(xml), "utf-8")
        wikis.import_dump(site.lang, folder / "dump.xml", "--no-updates")
        asked = (json.dumps({"title": title, "wikitext": text}) + "\n" for title, text in articles)
        (folder / "asked.jsonl").write_text("".join(asked))
        with (
            (folder / "asked.jsonl").open() as lines,
            subprocess.Popen(
                ["php", "-d", "opcache.enable_cli=1", RENDER, "--conf", SETTINGS],
                env=wikis.environment | {"WIKI_LANG": site.lang},
                stdin=lines,
                stdout=subprocess.PIPE,
            ) as php,
            progress(f"Rendering {path.name}", len(articles)) as advance,
        ):
            for line in php.stdout:
                yield line
                advance(1)
        if php.returncode:
            raise RuntimeError(f"MediaWiki could not render {path}")


def _without_articles_text(xml: str) -> str:
    """Articles need only exist, and are far quicker to import so."""

    def shortened(page: re.Match[str]) -> str:
        if "<ns>0</ns>" not in page[0] or "<redirect" in page[0]:
            return page[0]
        return re.sub(r"<text[^>]*(?<!/)>[^<]*</text>", "<text>.</text>", page[0])

    return re.sub(r"<page>.*?</page>", shortened, xml, flags=re.DOTALL)
