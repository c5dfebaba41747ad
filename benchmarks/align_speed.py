"""How long aligning the slice takes, against the last release, with the titles' vectors cached."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.command import argument_parser
from benchmarks.systems import LAST_RELEASE, Checkout
from wikiweave.cli.printing import print_table
from wikiweave.vectors.models import LABSE


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--encoder", default=LABSE)
    parser.add_argument("--release", default=LAST_RELEASE, help="a git revision")
    parser.add_argument("--runs", type=int, default=3, help="after one that fills the cache")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        checkouts = {
            "ours": Checkout(),
            "release": Checkout.of_release(arguments.release, folder / "old"),
        }
        seconds: dict[str, list[float]] = {name: [] for name in checkouts}
        for name, checkout in checkouts.items():
            checkout.command("build", arguments.data / "slice", "-w", folder / name)
        for _ in range(1 + arguments.runs):
            for name, checkout in checkouts.items():
                copy = shutil.copytree(folder / name, folder / "copy")
                seconds[name].append(
                    checkout.seconds(
                        "sections", "align", "--encoder", arguments.encoder, "-w", copy
                    )
                )
                shutil.rmtree(copy)
    medians = {name: median(times[1:]) for name, times in seconds.items()}
    rows = [(name, round(taken, 1), taken / medians["release"]) for name, taken in medians.items()]
    print_table(("", "seconds", "ratio"), rows)


if __name__ == "__main__":
    main()
