"""`links annotate` on Wiki-Fair, beside each anchor's commonest target in the same workspace."""

import json
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.link_quality import add_run_arguments, main_run
from wikiweave.cli.printing import print_table
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.tasks.data_folder import unpacked

Mention = tuple[int, int, str]
Label = Mapping[str, Any]
NOT_CONCEPTS = "DATETIME", "QUANTITY"
LINK_RATES = 0.05, 0.1, 0.2, 0.3, 0.5


def commonest_targets(text: str, wiki: Wiki, min_link_rate: float) -> set[Mention]:
    """Link the longest anchors that enough of their articles link."""
    words = Words(text)
    phrases = [list(words.phrases_from(at)) for at in range(len(words))]
    asked = {phrase for own in phrases for phrase in own}
    targets, usage, found, at = wiki.concepts_linked(asked), wiki.usage_of(asked), set(), 0
    while at < len(words):
        linked = [
            (length, phrase)
            for length, phrase in enumerate(phrases[at], 1)
            if phrase in targets and usage[phrase].linked >= min_link_rate * usage[phrase].seen
        ]
        for _, phrase in linked[-1:]:
            start = words.spans[at][0]
            found.add((start, start + len(phrase), targets[phrase].most_common(1)[0][0]))
        at += linked[-1][0] if linked else 1
    return found


def tally(
    article: Mapping[str, Any], found: set[Mention], known: Collection[str] | None
) -> Counter[str]:
    """A label is found by itself, or by all its parts. Only those of `known` concepts are needed.

    A prediction is wrong if no label has it, even on words whose own concept is unknown.
    """
    first, last = article["evaluation_span"]
    found = {mention for mention in found if first <= mention[0] and mention[1] <= last}
    labels = {label["id"]: label for label in article["labels"]}

    def is_needed(label: Label) -> bool:
        concept = label["entity_id"]
        return (
            concept[0] == "Q"
            and concept not in NOT_CONCEPTS
            and not label.get("optional")
            and (known is None or concept in known)
        )

    def is_found(label: Label) -> bool:
        parts = [labels[n] for n in label.get("children") or () if not labels[n].get("optional")]
        parts = [part for part in parts if part["entity_id"] not in NOT_CONCEPTS]
        return (*label["span"], label["entity_id"]) in found or bool(
            parts and all(map(is_found, parts))
        )

    roots = [k for k in labels.values() if k.get("parent") is None and is_needed(k)]
    allowed = {(*label["span"], label["entity_id"]) for label in labels.values()}
    numbers = [k["span"] for k in labels.values() if k["entity_id"] in NOT_CONCEPTS]
    wrong = [m for m in found - allowed if not any(a <= m[0] and m[1] <= b for a, b in numbers)]
    return Counter(right=sum(map(is_found, roots)), wrong=len(wrong), needed=len(roots))


def figures(
    articles: Sequence[Any], found: Sequence[set[Mention]], known: Collection[str] | None
) -> list[float]:
    total = sum((tally(*pair, known) for pair in zip(articles, found, strict=True)), Counter())
    right, offered, needed = total["right"], total["right"] + total["wrong"], total["needed"]
    return [needed, right / offered, right / needed, 2 * right / (offered + needed)]


def annotated(annotator: wikiweave.LinkAnnotator, texts: Sequence[str]) -> list[set[Mention]]:
    list(annotator.annotate(["The model is loaded."], "en"))
    started, words = time.perf_counter(), sum(len(text.split()) for text in texts)
    found = [
        {(k.start, k.end, k.concept) for k in links} for links in annotator.annotate(texts, "en")
    ]
    print(f"{words:,} words, {words / (time.perf_counter() - started):,.0f} a second")
    return found


def main() -> None:
    parser = argument_parser(__doc__)
    add_run_arguments(parser)
    arguments = parser.parse_args()
    show_progress()
    run, ws = main_run(arguments)
    folder = unpacked(Path(arguments.data) / "outside/wiki-fair.tar.xz")
    lines = next(folder.rglob("wiki-fair-v2-no-coref.benchmark.jsonl")).read_bytes().splitlines()
    articles, annotator = list(map(json.loads, lines)), wikiweave.LinkAnnotator(run.folder, ws.root)
    texts = [article["text"] for article in articles]
    known = set(ws.table("concepts", "en").read(["concept"])["concept"].to_pylist())
    wiki = annotator.finder.wiki("en")
    baselines = {
        rate: [commonest_targets(text, wiki, rate) for text in texts] for rate in LINK_RATES
    }
    # The baseline gets the threshold that is best on the test itself.
    rate = max(baselines, key=lambda rate: figures(articles, baselines[rate], known)[-1])
    systems = {
        "links annotate": annotated(annotator, texts),
        f"commonest target, from {rate}": baselines[rate],
    }
    rows = [
        (name, system, *figures(articles, found, concepts))
        for name, concepts in (("in the workspace", known), ("all", None))
        for system, found in systems.items()
    ]
    print_table(("concepts", "system", "mentions", "precision", "recall", "F1"), rows)


if __name__ == "__main__":
    main()
