"""What a small wiki's worklist downloads of a large partner, beside that partner's whole dump.

Both wikis are made up, and are served on loopback. Every byte of every answer's body counts.
"""

import argparse
import os
import shutil
from pathlib import Path

import numpy as np

from benchmarks.command import show_progress
from benchmarks.million_articles import PARTNER, SMALL, serving, write_partner, write_small_wiki
from benchmarks.usage import Usage, measured


def draw_subjects(count: int, articles: int, skew: float) -> list[int]:
    """Return page ids. A small wiki's subjects tend to be those that a large one covered early."""
    random, drawn = np.random.default_rng(0), set[int]()
    while len(drawn) < count:
        drawn.add(1 + int(articles * random.random() ** skew))
    return sorted(drawn)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_000_000, help="of the partner")
    parser.add_argument("--subjects", type=int, default=1_000, help="articles of the small wiki")
    parser.add_argument(
        "--skew",
        type=float,
        default=3,
        help="1 scatters the subjects evenly; 3 puts 46%% of them in the partner's oldest tenth",
    )
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--scratch", type=Path, default=Path("build/partner-download"))
    options = parser.parse_args()
    if not 0 < options.subjects <= options.articles // 2:
        parser.error("--subjects must be from 1 to half of --articles")
    show_progress()
    os.environ["no_proxy"] = "127.0.0.1"
    root = options.scratch / f"mirror-{options.articles}"
    dump_bytes = write_partner(root, options.articles)
    write_small_wiki(root, draw_subjects(options.subjects, options.articles, options.skew))
    print(f"The partner's dump: {options.articles:,} articles in {dump_bytes / 1e6:.1f} MB")
    print(f"{'':32}{'MB':>8}{'of dump':>9}{'requests':>10}{'seconds':>9}{'CPU s':>7}{'peak MB':>9}")

    with serving(root, options.articles) as server:

        def report(name: str, usage: Usage) -> None:
            sent, requests = sum(server.sent), len(server.sent)
            server.sent.clear()
            print(
                f"{name:32}{sent / 1e6:8.2f}{sent / dump_bytes:9.2%}{requests:10,}"
                f"{usage.seconds:9.1f}{usage.cpu_seconds:7.1f}{usage.peak_bytes / 1e6:9.0f}",
                flush=True,
            )

        routes = {"mirror": [], "mirror and API": ["--api-url", f"{server.url}/{{lang}}/api.php"]}
        workspaces = {route: options.scratch / route.replace(" ", "-") for route in routes}
        for route, flags in routes.items():
            shutil.rmtree(workspaces[route], ignore_errors=True)
            command = ["run", "--wikis", SMALL, "--partners", PARTNER, "--mirror", server.url]
            command += [*flags, "--encoder", "none", "--jobs", options.jobs]
            for name in ("run", "run again"):
                report(f"{route}: {name}", measured(*command, "-w", workspaces[route]))
        for route, workspace in workspaces.items():
            worklist = measured("sections", "worklist", "--lang", SMALL, "-w", workspace, "--json")
            report(f"{route}: worklist", worklist)


if __name__ == "__main__":
    main()
