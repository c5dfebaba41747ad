"""`wikiweave parse` against wikiextractor: whole processes, on the same cores and the same file.

The limit is the time that decompressing alone would take, with every core doing its share.
"""

import bz2
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import wikiweave
from benchmarks.command import argument_parser
from wikiweave.cli.printing import print_table
from wikiweave.engine.pool import worker_count

REPEATED_BYTES = 50_000_000
UNCLOSED_BYTES = 1_500_000
UNCLOSED_MARKERS = [
    *("{{", "{{a|", "{{{", "}}", "{{nowrap|", "{{#if:a|", "[[", "[[a|", "[[File:a|", "]]", "["),
    *("[http://a ", "{|\n", "\n|}", "<ref>", "<ref ", "<!--", "<nowiki>", "<math>", "<poem>", "<"),
    *("<div>", "<span ", "<table>", "<h2>", "<li>", "''", "'''a", "'", "=", "\n==a", "-{", "-{a:"),
    *("&", "&#", "__", "\n*", "(", "<pre>", "<gallery>", "[[a]", "{{a}", "[[a:", " ", "\n"),
]
SLOWEST_LISTED = 5


def repeated(dump: Path, folder: Path) -> Path:
    """A single-stream archive of the dump's pages, over and over."""
    xml = bz2.decompress(dump.read_bytes())
    start, end = xml.rindex(b"\n", 0, xml.index(b"<page>")) + 1, xml.rindex(b"</mediawiki>")
    pages = xml[start:end] * -(-REPEATED_BYTES // (end - start))
    path = folder / f"{dump.name.partition('-')[0]}-repeated.xml.bz2"
    path.write_bytes(bz2.compress(xml[:start] + pages + xml[end:]))
    return path


def seconds_to_run(arguments: list[object], output: Path) -> float:
    with output.open("wb") as file:
        started = time.perf_counter()
        command = [sys.executable, "-m", *map(str, arguments)]
        subprocess.run(command, stdout=file, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - started


def measure(dump: Path, folder: Path, jobs: int, repeats: int) -> tuple[object, ...]:
    ours = ["wikiweave", "parse", dump, "--jobs", jobs]
    theirs = ["wikiextractor.WikiExtractor", dump, "--json", "--links", "--no-templates"]
    theirs += ["--processes", jobs, "--output", folder / "extracted", "--quiet"]
    rounds = []
    for _ in range(repeats):
        started = time.perf_counter()
        # Cores that decompress at once compete for the cache, so each is given the whole file.
        with ThreadPoolExecutor(jobs) as pool:
            size = max(map(len, pool.map(bz2.decompress, [dump.read_bytes()] * jobs)))
        limit = (time.perf_counter() - started) / jobs
        rounds.append((*(seconds_to_run(c, folder / "stdout") for c in (ours, theirs)), limit))
        shutil.rmtree(folder / "extracted")
    own, peer, limit = map(statistics.median, zip(*rounds, strict=True))
    return dump.name.partition("-")[0], size // 10**6, own, peer, limit, peer / own, peer / limit


def seconds_for_unclosed(marker: str) -> float:
    """On the slowest of a plain wiki, one with link prefixes and one with variants."""
    wikitext, seconds = marker * (UNCLOSED_BYTES // len(marker)), []
    for lang in ("en", "hy", "zh"):
        started = time.perf_counter()
        wikiweave.parse_wikitext(wikitext, lang)
        seconds.append(time.perf_counter() - started)
    return max(seconds)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--jobs", type=int, help="cores for each; by default all")
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many runs")
    arguments = parser.parse_args()
    data, jobs = arguments.data, worker_count(arguments.jobs)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small = (next(data.glob(f"dumps/{w}wiki-2023*.xml.bz2")) for w in ("bn", "hy", "ja"))
        dumps = [*data.glob("slice/enwiki-*"), *(repeated(dump, folder) for dump in small)]
        print_table(
            ("dump", "MB", "wikiweave s", "wikiextractor s", "limit s", "ratio", "at the limit"),
            [measure(dump, folder, jobs, arguments.repeats) for dump in dumps],
        )
    timed = [(repr(marker), seconds_for_unclosed(marker)) for marker in UNCLOSED_MARKERS]
    print()
    print_table(
        (f"1.5 MB of one marker, slowest of {len(timed)}", "seconds"),
        sorted(timed, key=lambda row: -row[1])[:SLOWEST_LISTED],
    )


if __name__ == "__main__":
    main()
