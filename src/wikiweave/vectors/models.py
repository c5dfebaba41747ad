"""Finding and loading pretrained models, by hub name or folder."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError, has_extra, require_neural_extra
from wikiweave.storage import fingerprint

LABSE = "sentence-transformers/LaBSE"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TRUST_VARIABLE = "WIKIWEAVE_TRUST_REMOTE_CODE"
T5_MODELS = ("t5", "mt5", "umt5")


def model_location(model: str | Path) -> str:
    """Return a name that finds the model from any working directory."""
    return str(Path(model).resolve()) if Path(model).is_dir() else str(model)


def model_identity(model: str) -> str:
    """Return a hub model's name and revision, or a folder's path and a fingerprint of its files."""
    folder = Path(model)
    if not folder.is_dir():
        return f"{model}@{revision}" if (revision := hub_revision(model)) else model
    files = [(file, file.stat()) for file in sorted(folder.rglob("*")) if file.is_file()]
    stamps = [(str(file.relative_to(folder)), s.st_size, s.st_mtime_ns) for file, s in files]
    return f"{folder.resolve()}@{fingerprint(stamps)}"


def hub_revision(model: str) -> str | None:
    """Return the commit of the copy that this machine has, or else of the one that it would get."""
    if Path(model).is_dir() or not has_extra("neural"):
        return None
    from huggingface_hub import hf_hub_download

    # A static encoder has no config.json.
    for is_local, name in product((True, False), ("config.json", "modules.json")):
        with suppress(OSError, ValueError):
            return Path(hf_hub_download(model, name, local_files_only=is_local)).parent.name
    return None


def loading_options(model: str, revision: str | None = None) -> dict[str, Any]:
    """Return the arguments that load the weights of `model_identity`, with the right code.

    Without its own code, such a model may load as another design, with some weights random.
    """
    is_trusted = os.environ.get(TRUST_VARIABLE) == "1"
    if not is_trusted and "AutoModel" in model_config(model).get("auto_map", ()):
        raise InputError(
            f"{model}: comes with Python code of its own, which can do anything on this machine. "
            f"If you have read it and trust it, set {TRUST_VARIABLE}=1."
        )
    return {"revision": revision or hub_revision(model), "trust_remote_code": is_trusted}


@contextmanager
def loading(model: str) -> Iterator[None]:
    """Keep the loaders quiet, and turn their failures into one clear message."""
    require_neural_extra(f"The model {model}")
    if (Path(model) / "run.json").is_file():
        raise InputError(
            f"{model}: is a training run. Run `wikiweave links export` on it, and give that folder."
        )
    # On a GPU it would download and run kernels, which fails without a network.
    os.environ.setdefault("USE_HUB_KERNELS", "0")
    import transformers
    from safetensors import SafetensorError

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    for library in ("sentence_transformers", "huggingface_hub"):
        logging.getLogger(library).setLevel(logging.ERROR)
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"{model}: cannot be loaded as a model ({cause}). Give a Hugging Face name such as "
            f"{MINILM}, or a model's folder. Its weights must be safetensors."
        ) from error


def load_pretrained(model: str, revision: str | None = None) -> tuple[Any, Any]:
    """Return the tokenizer and the encoder."""
    with loading(model):
        import torch
        from transformers import AutoConfig, AutoModel, AutoModelForTextEncoding, AutoTokenizer

        if is_static(model):
            raise InputError(
                f"{model}: is a static encoder, whose vectors ignore the context. "
                "It can be an --encoder for titles. Here, give a model with layers."
            )
        options = loading_options(model, revision)
        is_t5 = AutoConfig.from_pretrained(model, **options).model_type in T5_MODELS
        loader = AutoModelForTextEncoding if is_t5 else AutoModel
        tokenizer = AutoTokenizer.from_pretrained(model, **options)
        encoder = loader.from_pretrained(
            model, use_safetensors=True, dtype=torch.float32, **options
        )
    if hasattr(encoder, "decoder"):
        raise InputError(f"{model}: has a decoder, and only T5's can be left out. Give an encoder.")
    if not len(tokenizer.all_special_ids) < len(tokenizer) <= encoder.config.vocab_size:
        raise InputError(f"{model}: its tokenizer is missing or does not match. Add the right one.")
    return tokenizer, encoder


def model_file(model: str, name: str) -> Path | None:
    """Return the path of one of a model's files, or None if it is missing or cannot be fetched."""
    file = Path(model, name)
    if revision := hub_revision(model):
        from huggingface_hub import hf_hub_download

        with suppress(OSError, ValueError):
            file = Path(hf_hub_download(model, name, revision=revision))
    return file if file.is_file() else None


def model_config(model: str) -> dict[str, Any]:
    """Return its config.json, or nothing if that cannot be read. Loading the model says why."""
    file = model_file(model, "config.json")
    try:
        return dict(json.loads(file.read_bytes())) if file else {}
    except (ValueError, TypeError):
        return {}


def is_static(model: str) -> bool:
    listing = model_file(model, "modules.json")
    return listing is not None and b"StaticEmbedding" in listing.read_bytes()


def max_tokens(config: Any) -> int:
    """Return the longest input, in tokens. Models like RoBERTa reserve two positions."""
    reserved = 2 if config.model_type.endswith(("roberta", "camembert", "mpnet")) else 0
    return int(getattr(config, "max_position_embeddings", 1 << 30)) - reserved


def check_model(model: str) -> None:
    """Fail now, rather than after hours of other work, if there is no such model."""
    with loading(model):
        from transformers import AutoConfig

        if not is_static(model):
            AutoConfig.from_pretrained(model, **loading_options(model))
