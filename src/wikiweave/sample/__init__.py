"""A small model-written wiki in four languages, as dump XML with its concept table."""

from pathlib import Path


def sample_inputs() -> list[Path]:
    folder = Path(__file__).parent
    return [*sorted(folder.glob("*.xml")), folder / "concepts.tsv"]
