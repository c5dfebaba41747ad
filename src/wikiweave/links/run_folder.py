"""A training run on disk. Reading its record needs no PyTorch."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig
from wikiweave.links.hits import Hits, LinkScores
from wikiweave.storage import read_versioned, write_versioned

RUN_FORMAT = 1


@dataclass(kw_only=True)
class LinkRun:
    folder: Path
    model: str
    """The base model's name or folder. The run stores only the weights that it changed."""
    config: TrainConfig
    inputs: str
    """A fingerprint of the base model and the corpus."""
    concepts: int = 0
    examples: dict[str, int] = field(default_factory=dict)
    """Training windows, by language."""
    links: dict[str, int] = field(default_factory=dict)
    """Training links, by language."""
    unused_links: dict[str, int] = field(default_factory=dict)
    """The training articles' other resolved links, by reason."""
    losses: list[float] = field(default_factory=list)
    """One for each step."""
    held_out: dict[str, LinkScores] = field(default_factory=dict)
    """Figures on a sample of the held-out articles, `before` and `after` training."""
    finished: bool = False

    @property
    def checkpoint_file(self) -> Path:
        return self.folder / "checkpoint.safetensors"

    @property
    def untrained_file(self) -> Path:
        return self.folder / "untrained.safetensors"

    @property
    def vocabulary_file(self) -> Path:
        return self.folder / "vocabulary.parquet"

    def examples_file(self, lang: str) -> Path:
        return self.folder / "examples" / f"{lang}.arrow"

    def vocabulary(self) -> pa.Table:
        """`concept`, `title` and `links`, in the order of the head's rows."""
        try:
            return pq.read_table(self.vocabulary_file)
        except (OSError, pa.ArrowInvalid) as error:
            raise damaged(self.vocabulary_file) from error

    def labels(self) -> dict[str, int]:
        return labels_of(self.vocabulary())

    def save(self) -> None:
        record = {name: value for name, value in asdict(self).items() if name != "folder"}
        write_versioned(self.folder / "run.json", RUN_FORMAT, record)


def labels_of(vocabulary: pa.Table) -> dict[str, int]:
    return {concept: row for row, concept in enumerate(vocabulary["concept"].to_pylist())}


def damaged(file: Path) -> InputError:
    return InputError(
        f"{file}: is missing or damaged. Restore it, or train again into another folder."
    )


def find_run(folder: Path) -> LinkRun | None:
    if not (folder / "run.json").is_file():
        return None
    record = read_versioned(folder / "run.json", RUN_FORMAT)
    config = record.pop("config")
    config["languages"] = tuple(config["languages"])
    record["held_out"] = {
        moment: LinkScores(scores["links"], Hits(**scores["visible"]), Hits(**scores["masked"]))
        for moment, scores in record["held_out"].items()
    }
    return LinkRun(folder=folder, config=TrainConfig(**config), **record)


def open_run(folder: str | Path) -> LinkRun:
    run = find_run(Path(folder))
    if run is None:
        raise InputError(
            f"{folder}: is not a training run, as it has no run.json. "
            "Give the --out folder of `wikiweave links train`."
        )
    return run
