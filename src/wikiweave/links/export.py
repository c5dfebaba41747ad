"""The adapted encoder as a Hugging Face folder."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from wikiweave.errors import InputError, require_neural_extra
from wikiweave.links.evaluate import evaluate_links
from wikiweave.links.model_card import model_card
from wikiweave.links.run_folder import open_run
from wikiweave.storage import UNFINISHED
from wikiweave.vectors.models import model_file


def export_encoder(
    run: str | Path, out: str | Path, *, workspace: str | Path | None = None
) -> Path:
    """Write a folder that `AutoModel.from_pretrained` and `AutoTokenizer` load, with a model card.

    With a `workspace`, the card also has the figures of `evaluate_links`.
    """
    require_neural_extra("Exporting an encoder")
    record, folder = open_run(run), Path(out)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not an empty folder. Choose another --out.")
    from wikiweave.links.model.checkpoints import load_model

    scored = evaluate_links(run, workspace) if workspace and record.config.has_link_head else None
    model = load_model(record)
    card = model_card(record, scored, model.encoder.config.num_hidden_layers)
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder.absolute().parent) as scratch:
        written = Path(scratch) / "model"
        model.encoder.save_pretrained(written)
        model.tokenizer.save_pretrained(written)
        _copy_sentence_modules(record.model, written)
        (written / "README.md").write_text(card, encoding="utf-8")
        # safetensors leaves its files readable by their owner alone.
        for weights in written.glob("*.safetensors"):
            weights.chmod((written / "config.json").stat().st_mode)
        if folder.exists():
            folder.rmdir()
        written.rename(folder)
    return folder


def _copy_sentence_modules(base: str, folder: Path) -> None:
    """Copy the base model's pooling modules, so that sentence-transformers pools as before."""
    if (listing := model_file(base, "modules.json")) is None:
        return
    modules = [module["path"] for module in json.loads(listing.read_bytes())]
    names = ["modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"]
    for module in filter(None, modules):
        name = Path(module).name
        (folder / name).mkdir(exist_ok=True)
        names += [f"{name}/config.json", f"{name}/model.safetensors"]
    for name in names:
        if file := model_file(base, name):
            shutil.copyfile(file, folder / name)
