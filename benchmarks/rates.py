"""What real text costs to build, encode and tokenise: the rates behind the projections."""

import os
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.compute as pc
from transformers import AutoTokenizer

from benchmarks.command import argument_parser
from benchmarks.published_titles import Published
from benchmarks.usage import folder_bytes, measured
from wikiweave.cli.printing import print_table
from wikiweave.links.config import TrainConfig
from wikiweave.links.data.examples import write_shard
from wikiweave.links.data.paragraphs import ParagraphReader, Split
from wikiweave.links.data.vocabulary import choose_vocabulary, labels_of
from wikiweave.links.data.windows import tokenise
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import Workspace, open_workspace

Cost = tuple[float, int]
"""CPU seconds, and bytes on disk."""
TITLES = 4_000
PAPER = TrainConfig.from_preset("paper")


def encoding(titles: list[str], cache: Path) -> Cost:
    os.environ["WIKIWEAVE_CACHE"] = str(cache)
    encoder = Encoder(LABSE)
    encoder.prepare(["Load the model first"])
    started = time.process_time()
    encoder.prepare(titles)
    return time.process_time() - started, folder_bytes(cache)


def tokenising(ws: Workspace, out: Path) -> tuple[Cost, int]:
    """With the links that the examples hold."""
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-large")
    split, started = Split.training(validation=False), time.process_time()
    vocabulary = choose_vocabulary(ws, split, PAPER.concepts)
    reader = ParagraphReader(ws, split, labels_of(vocabulary))
    paragraphs = (
        paragraph
        for table in ws.tables("links")
        for paragraph in reader.with_all_links(table.shard, Counter())
    )
    tokenised = tokenise(paragraphs, tokenizer, PAPER.max_length)
    write_shard(out, (window for _, windows in tokenised for window in windows))
    cost = time.process_time() - started, out.stat().st_size
    return cost, pc.sum(vocabulary["links"]).as_py()


def row(name: str, cost: Cost, units: float) -> tuple[object, ...]:
    return name, f"{cost[0] / units / 3600:.2f}", f"{cost[1] / units / 1e9:.2f}"


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    titles = sorted({row["title"] for row in Published(data / "sections").rows("lexicon.tsv.gz")})
    titles = titles[:: len(titles) // TITLES]
    with TemporaryDirectory() as name:
        folder = Path(name)
        seconds = measured("build", data / "slice", "-w", folder / "ws").cpu_seconds
        ws = open_workspace(folder / "ws")
        dumps = folder_bytes(data / "slice") / 1e9
        tokenised, links = tokenising(ws, folder / "examples.arrow")
        rows = [
            row("Building 1 GB of compressed dumps", (seconds, folder_bytes(ws.root)), dumps),
            row("Encoding a million titles", encoding(titles, folder / "cache"), len(titles) / 1e6),
            row("Tokenising 100 million links", tokenised, links / 1e8),
        ]
    print_table(("", "CPU hours", "GB on disk"), rows)


if __name__ == "__main__":
    main()
