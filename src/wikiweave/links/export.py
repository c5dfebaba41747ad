"""The adapted encoder as a Hugging Face folder."""

from pathlib import Path
from tempfile import TemporaryDirectory

from wikiweave.errors import InputError, require_neural_extra
from wikiweave.links.run_folder import open_run
from wikiweave.storage import UNFINISHED


def export_encoder(run: str | Path, out: str | Path) -> Path:
    """Write a folder that `AutoModel.from_pretrained` and `AutoTokenizer` load."""
    require_neural_extra("Exporting an encoder")
    record, folder = open_run(run), Path(out)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not an empty folder. Choose another --out.")
    from wikiweave.links.checkpoints import load_model

    model = load_model(record)
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder.absolute().parent) as scratch:
        written = Path(scratch) / "model"
        model.encoder.save_pretrained(written)
        model.tokenizer.save_pretrained(written)
        # safetensors leaves its files readable by their owner alone.
        for weights in written.glob("*.safetensors"):
            weights.chmod((written / "config.json").stat().st_mode)
        if folder.exists():
            folder.rmdir()
        written.rename(folder)
    return folder
