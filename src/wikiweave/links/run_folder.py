"""A training run on disk. Reading its record needs no PyTorch."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wikiweave.errors import InputError, first_few
from wikiweave.links.config import CHANGEABLE_ON_RESUME, WITHOUT_ADDITIONS, TrainConfig
from wikiweave.links.data.vocabulary import rows_by_concept
from wikiweave.links.hits import Check, LinkScores
from wikiweave.storage import damaged, fingerprint, read_versioned, replacing, write_versioned

RUN_FORMAT = 2
VOCABULARY_COLUMNS = ["concept", "title", "links"]
PARQUET_ERRORS = (OSError, pa.ArrowException, UnicodeError)


@dataclass(kw_only=True)
class LinkRun:
    folder: Path
    model: str
    """The base model's name or folder. The run stores only the weights that it changed."""
    config: TrainConfig
    inputs: str
    """A fingerprint of the base model and the corpus."""
    revision: str | None = None
    """The commit of a base model from the Hub. The run always loads that one."""
    base_checksum: int | None = None
    """A checksum of the base model's weights, which stays the same if the model is moved."""
    concepts: int = 0
    examples: dict[str, int] = field(default_factory=dict)
    """Training windows, by language."""
    links: dict[str, int] = field(default_factory=dict)
    """Training links, by language."""
    dumps: dict[str, list[str]] = field(default_factory=dict)
    """The names of the files that each language was built from."""
    unused_links: dict[str, int] = field(default_factory=dict)
    """The training articles' other resolved links, by reason."""
    overlapping: dict[str, int] = field(default_factory=dict)
    """Paragraphs that overlap `leave_out` and are not trained on, by language."""
    section_pairs: int = 0
    """The matched sections that are trained on."""
    unused_section_pairs: dict[str, int] = field(default_factory=dict)
    """The pairs that were left out, by reason."""
    losses: list[float] = field(default_factory=list)
    """The loss at each step."""
    checks: list[Check] = field(default_factory=list)
    """Accuracy checks, from before the first step to after the last."""
    seconds: float = 0.0
    finished: bool = False

    @property
    def held_out(self) -> dict[str, LinkScores]:
        """The link scores of the first and last check, as `before` and `after`."""
        scores = [check.links for check in self.checks if check.links]
        return {"before": scores[0], "after": scores[-1]} if scores else {}

    def require_link_head(self) -> None:
        if not self.config.has_link_head:
            raise InputError(
                f"{self.folder}: was trained on masked words alone, so it predicts no links. "
                "Give a run whose --objective is links or links+mlm."
            )

    @property
    def checkpoint_file(self) -> Path:
        return self.folder / "checkpoint.safetensors"

    @property
    def untrained_file(self) -> Path:
        return self.folder / "untrained.safetensors"

    @property
    def vocabulary_file(self) -> Path:
        return self.folder / "vocabulary.parquet"

    @property
    def sections_file(self) -> Path:
        return self.folder / "sections.arrow"

    def examples_file(self, lang: str) -> Path:
        return self.folder / "examples" / f"{lang}.arrow"

    def vocabulary(self) -> pa.Table:
        """Return `concept`, `title` and `links`, in the order of the head's rows."""
        try:
            with pq.ParquetFile(self.vocabulary_file, page_checksum_verification=True) as file:
                vocabulary = file.read()
            # Page checksums cover neither the pages' headers nor the footer.
            found = fingerprint(vocabulary.to_pydict()).encode()
        except (*PARQUET_ERRORS, TypeError) as error:
            raise damaged(self.vocabulary_file) from error
        stored = (vocabulary.schema.metadata or {}).get(b"checksum", found)
        shape = vocabulary.column_names, len(vocabulary)
        if stored != found or shape != (VOCABULARY_COLUMNS, self.concepts):
            raise damaged(self.vocabulary_file)
        return vocabulary

    def save_vocabulary(self, vocabulary: pa.Table) -> None:
        stamped = vocabulary.replace_schema_metadata(
            {"checksum": fingerprint(vocabulary.to_pydict())}
        )
        with replacing(self.vocabulary_file) as scratch:
            pq.write_table(stamped, scratch, write_page_checksum=True)

    def labels(self) -> dict[str, int]:
        return rows_by_concept(self.vocabulary())

    def save(self) -> None:
        record = {name: value for name, value in asdict(self).items() if name != "folder"}
        write_versioned(self.folder / "run.json", RUN_FORMAT, record)


def find_run(folder: Path) -> LinkRun | None:
    if not (folder / "run.json").is_file():
        return None
    record = read_versioned(folder / "run.json", RUN_FORMAT)
    try:
        record["config"] = TrainConfig(**WITHOUT_ADDITIONS | record["config"])
        record["checks"] = list(map(Check.from_json, record["checks"]))
        return LinkRun(folder=folder, **record)
    except (KeyError, TypeError, InputError) as error:
        raise damaged(folder / "run.json") from error


def find_same_run(wanted: LinkRun) -> LinkRun | None:
    """Return the run in the folder, if any. One with other settings or inputs is refused."""
    if (earlier := find_run(wanted.folder)) is None:
        return None
    before, now = asdict(earlier.config), asdict(wanted.config)
    differing = (
        name for name in now if before[name] != now[name] and name not in CHANGEABLE_ON_RESUME
    )
    changed = [f"{name} = {json.dumps(before[name])}" for name in differing]
    if earlier.inputs != wanted.inputs:
        changed.append("another model" if earlier.model != wanted.model else "other input files")
    if changed:
        raise InputError(
            f"{earlier.folder}: already holds a run with {first_few(changed, 4)}. "
            "Choose another --out, or repeat that run's command to resume it."
        )
    earlier.config = wanted.config
    return earlier


def open_run(folder: str | Path) -> LinkRun:
    run = find_run(Path(folder))
    if run is None:
        raise InputError(
            f"{folder}: is not a training run, as it has no run.json. "
            "Give the --out folder of `wikiweave links train`."
        )
    return run
