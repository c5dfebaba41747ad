"""An excerpt: a partner wiki of which only some articles were downloaded.

It is an XML dump, and a record beside it that says where it came from and holds its concepts.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from wikiweave.errors import StorageError
from wikiweave.storage import read_versioned, write_versioned
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table

RECORD_FORMAT = 1
DUMP_ENDING, RECORD_ENDING = "-excerpt.xml", "-excerpt.json"


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    source: Literal["dump", "api"]
    url: str
    date: str
    """As YYYYMMDD: of the dump run, or the day on which the API last had a change."""
    wikis: list[str]
    """The wikis whose subjects it covers."""
    articles_on_subjects: int
    sampled_articles: int
    left_out: dict[str, int]
    """Articles of those wikis that have no version in the excerpt, by reason."""


@dataclass(frozen=True)
class ExcerptRecord:
    path: Path
    lang: str
    excerpt: Excerpt
    concepts: Sequence[Sequence[str]]
    """Rows of concept, lang and title."""
    state: str
    """A fingerprint. While it stays the same, so does the excerpt."""

    @property
    def dump(self) -> Path:
        return self.path.with_suffix(".xml")

    @classmethod
    def read(cls, path: Path) -> "ExcerptRecord":
        content = read_versioned(path, RECORD_FORMAT)
        try:
            return cls(path, excerpt=Excerpt(**content.pop("excerpt")), **content)
        except (KeyError, TypeError) as error:
            raise StorageError(
                f"{path}: is not the record of an excerpt. Delete it, and repeat --partners."
            ) from error

    def write(self) -> None:
        content = {name: value for name, value in asdict(self).items() if name != "path"}
        write_versioned(self.path, RECORD_FORMAT, content, indent=None, checksum=True)


def excerpt_of(ws: Workspace, lang: str) -> Excerpt | None:
    """Return where a language's excerpt came from, or None if the wiki is whole."""
    table = ws.find("sitelinks", lang)
    return Excerpt(**table.manifest.recipe.params["excerpt"]) if table else None


def excerpt_tables(ws: Workspace) -> list[Table]:
    """Return the excerpts' concept tables. Those of other sources are named after their files."""
    wikis = {table.shard.partition(".")[0] for table in ws.tables("pages")}
    return [table for table in ws.tables("sitelinks") if table.shard in wikis]
