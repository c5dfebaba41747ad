"""`wikiweave parse` against its peers: whole processes, on one core and the same file.

Each is timed by the CPU seconds of its processes, as wikiextractor always starts several.
"""

import bz2
import importlib.util
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import wikiweave
from benchmarks.command import argument_parser
from benchmarks.template_fidelity import HELD_OUT, TUNED_ON, small_wiki
from benchmarks.template_peers import wikiextractor_command
from benchmarks.usage import measured
from wikiweave.cli.printing import print_table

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


def seconds_to_run(arguments: Sequence[object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(dump: Path, folder: Path, expands: bool, repeats: int) -> tuple[object, ...]:
    """Our seconds, and how many times as long each peer takes."""
    commands = [
        ["wikiweave", "parse", dump, "--jobs", 1, *["--no-templates"] * (not expands)],
        wikiextractor_command(dump, folder / "extracted", expands),
    ]
    if expands and importlib.util.find_spec("wikitextprocessor"):
        commands.append(["benchmarks.template_peers", dump])
    rounds = []
    for _ in range(repeats):
        rounds.append(list(map(seconds_to_run, commands)))
        shutil.rmtree(folder / "extracted")
    own, *peers = map(statistics.median, zip(*rounds, strict=True))
    ratios = [seconds / own for seconds in peers]
    return dump.name.partition("-")[0], own, *ratios, *[""] * (expands and len(peers) == 1)


def peak_megabytes(dump: Path, times: int, folder: Path) -> float:
    """With the articles many times over, under other titles, and the templates once."""
    xml = bz2.decompress(dump.read_bytes())
    articles = b"".join(p for p in re.findall(rb"<page>.*?</page>", xml, re.S) if b"<ns>0<" in p)
    with (path := folder / f"{dump.name.partition('-')[0]}-{times}.xml").open("wb") as file:
        file.write(xml[: xml.rindex(b"</mediawiki>")])
        file.writelines(articles.replace(b"</title>", b" %d</title>" % n) for n in range(1, times))
        file.write(b"</mediawiki>")
    return measured("parse", path, "--jobs", 1).peak_bytes / 1e6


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
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many runs")
    arguments = parser.parse_args()
    data, repeats = arguments.data, arguments.repeats
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small = (next(data.glob(f"dumps/{w}wiki-2023*.xml.bz2")) for w in ("bn", "hy", "ja"))
        dumps = [*data.glob("slice/enwiki-*"), *(repeated(dump, folder) for dump in small)]
        rows = [measure(dump, folder, False, repeats) for dump in dumps]
        print_table(("without templates", "wikiweave s", "× wikiextractor"), rows, digits=1)
        wikis = [small_wiki(data, lang) for lang in (*TUNED_ON, *HELD_OUT)]
        rows = [measure(dump, folder, True, repeats) for dump in wikis]
        header = "with templates", "wikiweave s", "× wikiextractor", "× wikitextprocessor"
        print_table(header, rows, digits=1)
        rows = [(times, peak_megabytes(wikis[1], times, folder)) for times in (3, 30)]
        print_table((f"{TUNED_ON[1]}'s articles, times", "peak MB"), rows, digits=0)
    timed = [(repr(marker), seconds_for_unclosed(marker)) for marker in UNCLOSED_MARKERS]
    print()
    print_table(
        (f"1.5 MB of one marker, slowest of {len(timed)}", "seconds"),
        sorted(timed, key=lambda row: -row[1])[:SLOWEST_LISTED],
    )


if __name__ == "__main__":
    main()
