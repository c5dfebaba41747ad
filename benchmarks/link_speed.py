"""Labelled links per second in training, against a plain `transformers` loop.

Every system trains the same two layers and head on the same batches, with the paper's masks and
length. They take turns on each batch, so that a busy machine slows them alike.
"""

import resource
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import AutoModel

import wikiweave
from benchmarks.command import argument_parser
from wikiweave.cli.printing import print_table
from wikiweave.engine.local import Engine
from wikiweave.links.data.batches import Batch, Batches
from wikiweave.links.model.head import LinkHead
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.model.reduced import reduced_type
from wikiweave.links.training.launch import start_processes
from wikiweave.links.training.preparation import open_batches, prepare_run
from wikiweave.links.training.updates import Updates
from wikiweave.vectors.devices import chosen_device
from wikiweave.workspace.folder import open_workspace

Step = Callable[[int], object]
LANGUAGES = ["en", "de", "it", "ja"]
PAPER = wikiweave.TrainConfig.from_preset("paper", languages=LANGUAGES, concepts=5000, steps=0)
PLAIN, TUNED = "plain transformers loop", "+ reduced precision * (the tuned path)"


def plain_loop(run: wikiweave.LinkRun, batches: Batches) -> Step:
    """Return a training step written as the `transformers` documentation shows, with padding."""
    encoder = AutoModel.from_pretrained(run.model, add_pooling_layer=False).requires_grad_(False)
    encoder.encoder.layer[-2:].requires_grad_(True)
    head, device = LinkHead(encoder.config.hidden_size, run.concepts, run.config), chosen_device()
    both = torch.nn.ModuleList([encoder, head]).to(device).train()
    trained = [weight for weight in both.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trained, lr=run.config.encoder_rate, weight_decay=0)

    def step(index: int) -> float:
        windows, padding = batches.batch_at(index).windows, encoder.config.pad_token_id
        tokens = [torch.tensor(window.tokens) for window in windows]
        padded = torch.nn.utils.rnn.pad_sequence(tokens, True, padding)
        labels = torch.full_like(padded, -1)
        for row, window in enumerate(windows):
            for start, end, label in window.anchors:
                labels[row, start:end] = label
        padded, labels = padded.to(device), labels.to(device)
        states = encoder(input_ids=padded, attention_mask=padded != padding).last_hidden_state
        states, labels = states[labels >= 0], labels[labels >= 0]
        loss = head.softmax.loss(head.projection(states), labels) / len(labels)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        return loss.item()

    return step


def our_loop(model: LinkModel, batches: Batches, fused: bool = True) -> Step:
    updates = Updates(model, batches, start_processes(model.config))
    for group in updates.optimizer.param_groups:
        group["fused"] = fused
    return lambda index: (updates.find_gradients(index), updates.apply(1))


def without_frozen_dropout(model: LinkModel) -> LinkModel:
    for part in model.encoder.embeddings, *model.encoder.encoder.layer[:-2]:
        part.eval().train = lambda mode=True: None
    return model


def with_whole_last_layer(model: LinkModel) -> LinkModel:
    last_layer = model._last_layer

    def at_every_token(requests: list) -> torch.Tensor:
        whole = [
            request._replace(positions=list(range(len(request.tokens)))) for request in requests
        ]
        parts = last_layer(whole).split([len(request.tokens) for request in requests])
        return torch.cat([part[r.positions] for part, r in zip(parts, requests, strict=True)])

    model._last_layer = at_every_token
    return model


def print_speeds(run: wikiweave.LinkRun, steps: int) -> None:
    def model(**settings: object) -> LinkModel:
        return LinkModel(run.model, run.concepts, replace(run.config, **settings))

    tuned, exact = model(), {"precision": "full"}
    batches = open_batches(run, tuned)
    systems = {
        PLAIN: plain_loop(run, batches),
        "+ no dropout in frozen layers *": our_loop(
            without_frozen_dropout(model(path="plain", **exact)), batches, False
        ),
        "+ no padding, a group of windows on each core": our_loop(
            with_whole_last_layer(model(**exact)), batches, False
        ),
        "+ last layer only at labels": our_loop(model(**exact), batches, False),
        "+ fused optimiser": our_loop(model(**exact), batches),
        TUNED: our_loop(tuned, batches),
    }
    print_drift(model(**exact), tuned, model(path="plain", **exact), batches.batch_at(steps + 1))
    for step in systems.values():
        step(steps)
    systems["the same batches again, warm cache"] = systems[TUNED]
    seconds = Counter[str]()
    for index in range(steps):
        print(f"Batch {index + 1} of {steps}", file=sys.stderr)
        for name, step in systems.items():
            started = time.perf_counter()
            step(index)
            if torch.cuda.is_available():
                torch.cuda.synchronize()
            seconds[name] += time.perf_counter() - started
    windows = [window for index in range(steps) for window in batches.batch_at(index).windows]
    links, tokens = sum(len(w.anchors) for w in windows), sum(len(w.tokens) for w in windows)
    print(f"{run.model} on {tuned.device}: {steps} batches, {links:,} links, {tokens:,} tokens")
    print_table(
        ("* alters the computation", "s/step", "links/s", "tokens/s", "ratio"),
        [
            (n, s / steps, links / s, round(tokens / s), seconds[PLAIN] / s)
            for n, s in seconds.items()
        ],
    )


@torch.no_grad()
def print_drift(exact: LinkModel, reduced: LinkModel, plain: LinkModel, batch: Batch) -> None:
    """Print how far reduced precision and dropout move the states, as a share of their spread."""
    truth = exact.anchor_states(batch.windows)[0]
    moved = [m.anchor_states(batch.windows)[0] - truth for m in (reduced, plain.train())]
    by_precision, by_dropout = (float(d.norm() / (truth - truth.mean(0)).norm()) for d in moved)
    dtype = reduced_type(reduced.device)
    print(f"States move by {by_precision:.0%} in {dtype}, and by {by_dropout:.0%} with dropout.")


def print_paper_size(ws: Path, out: Path, steps: int) -> None:
    config = wikiweave.TrainConfig.from_preset("paper", steps=steps, pad_head=True)
    run = wikiweave.train_links(ws, "FacebookAI/xlm-roberta-large", out, config)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{run.model}, {run.concepts:,} concepts padded to {config.concepts:,}")
    print(f"Losses {run.losses}; {run.seconds / steps:.1f} s a step; peak memory {peak:.1f} GB")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--model", default="FacebookAI/xlm-roberta-base")
    parser.add_argument("--steps", type=int, default=12)
    parser.add_argument("--work", type=Path, default=Path("build/link_quality"))
    parser.add_argument(
        "--paper-size", action="store_true", help="instead, the memory of --preset paper in full"
    )
    arguments = parser.parse_args()
    ws = arguments.work / "ws"
    wikiweave.build_corpus(arguments.data / "slice", ws)
    with TemporaryDirectory(dir=arguments.work) as folder:
        if arguments.paper_size:
            print_paper_size(ws, Path(folder), arguments.steps)
        else:
            run = wikiweave.LinkRun(
                folder=Path(folder), model=arguments.model, config=PAPER, inputs=""
            )
            prepare_run(open_workspace(ws), run, chosen_device(), Engine())
            print_speeds(run, arguments.steps)


if __name__ == "__main__":
    main()
