"""Link prediction and link suggestion on the slice's held-out articles, beside baselines.

MiniLM learns 5,000 concepts from en, de, it and ja. It never sees Greek.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.linked_articles import linked_articles
from wikiweave.cli.printing import print_table
from wikiweave.links.config import Head
from wikiweave.links.data.paragraphs import ParagraphReader, Split
from wikiweave.links.hits import HitCounter, LinkScores
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.scoring import predict_links
from wikiweave.links.suggestions.suggest import MIN_PROBABILITY
from wikiweave.vectors.models import MINILM
from wikiweave.workspace.folder import Workspace, open_workspace

TRAINED, UNSEEN = ["en", "de", "it", "ja"], "el"
PARTS = ("prediction", "heads", "suggestion", "cases")
TRAINING, HELD_OUT = Split.training(validation=False), Split.scoring(validation=False)
ARTICLE_CHARACTERS = 8_000
BASELINE_LINK_RATE = 0.5


def figures(by_language: dict[str, LinkScores]) -> list[float]:
    """Visible hit@1 and masked hit@10: pooled over the trained languages, then on Greek."""
    row = []
    for group in TRAINED, [UNSEEN]:
        scores = [by_language[lang] for lang in group]
        links = sum(s.links for s in scores)
        row.append(sum(s.links * s.visible.hit_at_1 for s in scores) / links)
        row.append(sum(s.links * s.masked.hit_at_10 for s in scores) / links)
    return row


def evaluated(run: wikiweave.LinkRun, ws: Workspace, untrained: bool = False) -> list[float]:
    """As `links evaluate`, without the time that it spends on dates and list items."""
    model = load_model(run, untrained=untrained)
    reader = ParagraphReader(ws, HELD_OUT, run.labels())
    counters = {lang: HitCounter() for lang in (*TRAINED, UNSEEN)}
    for lang, counter in counters.items():
        for predicted in predict_links(model, reader.scored(lang, Counter())):
            counter.add(predicted.label, predicted.visible, predicted.masked)
    return figures({lang: counter.scores() for lang, counter in counters.items()})


def commonest_target(run: wikiweave.LinkRun, ws: Workspace) -> dict[str, LinkScores]:
    """Return the scores of predicting each anchor's commonest targets in the training links.

    A masked anchor gets the ten most linked concepts.
    """
    labels, by_anchor, overall = run.labels(), defaultdict(Counter), Counter[int]()

    def links(split: Split, lang: str) -> Iterable[tuple[str, int]]:
        for paragraph in ParagraphReader(ws, split, labels).scored(lang, Counter()):
            yield from (
                (paragraph.text[s:e].casefold(), label) for s, e, label in paragraph.anchors
            )

    for lang in TRAINED:
        for anchor, label in links(TRAINING, lang):
            by_anchor[anchor][label] += 1
            overall[label] += 1
    top, scores = [label for label, _ in overall.most_common(10)], {}
    for lang in *TRAINED, UNSEEN:
        counter = HitCounter()
        for anchor, label in links(HELD_OUT, lang):
            counter.add(
                label, [target for target, _ in by_anchor[anchor].most_common(10)] or top, top
            )
        scores[lang] = counter.scores()
    return scores


def by_anchor_statistics(text: str, wiki: Wiki) -> list[tuple[str, str]]:
    """Return each phrase that at least half of its articles link, with its commonest concept."""
    words = Words(text)
    phrases = [phrase for at in range(len(words)) for phrase in words.phrases_from(at)]
    targets, usage = wiki.concepts_linked(set(phrases)), wiki.usage_of(set(phrases))
    found: dict[str, str] = {}
    for phrase in phrases:
        if phrase in targets and usage[phrase].linked >= BASELINE_LINK_RATE * usage[phrase].seen:
            found.setdefault(max(targets[phrase], key=targets[phrase].__getitem__), phrase)
    return list(found.items())


def print_suggestions(run: wikiweave.LinkRun, ws: Workspace) -> None:
    """A suggestion is right if the editors link the same words to the same concept."""
    suggester, rows = wikiweave.LinkSuggester(run.folder, ws.root), []
    for name, languages in (", ".join(TRAINED), TRAINED), (UNSEEN, [UNSEEN]):
        suggested, right, wanted = Counter[str](), Counter[str](), 0
        for lang in languages:
            wiki = Wiki.of(ws, lang, TRAINING)
            for article in linked_articles(ws, lang, HELD_OUT, ARTICLE_CHARACTERS):
                paragraphs = article.text.replace("\n", "\n\n")
                links = suggester.suggest(paragraphs, lang, title=article.title).links
                systems = {
                    f"links suggest, from {least}": [
                        (k.concept, k.anchor) for k in links if k.probability >= least
                    ]
                    for least in sorted({MIN_PROBABILITY, 0.6, 0.7})
                }
                systems["anchor statistics alone"] = by_anchor_statistics(article.text, wiki)
                wanted += sum(
                    any(map(_has_no_digit, anchors)) for anchors in article.anchors.values()
                )
                for system, found in systems.items():
                    kept = [(c, a) for c, a in found if _has_no_digit(a) and c != article.concept]
                    suggested[system] += len(kept)
                    right[system] += sum(article.has_link(*link) for link in kept)
        for system, count in suggested.items():
            shares = (
                right[system] / count,
                right[system] / wanted,
                2 * right[system] / (count + wanted),
            )
            rows.append((name, system, wanted, count, *shares))
    print_table(("wikis", "system", "editors' links", "offered", "precision", "recall", "F1"), rows)


def _has_no_digit(anchor: str) -> bool:
    return not any(map(str.isdigit, anchor))


def print_cases(run: wikiweave.LinkRun, ws: Workspace, data: Path) -> None:
    suggester, failed = wikiweave.LinkSuggester(run.folder, ws.root), 0
    cases = list(map(json.loads, (data / "rendered/suggestions.jsonl").read_bytes().splitlines()))
    for case in cases:
        links = suggester.suggest(case["wikitext"], case["lang"]).links
        if forbidden := [(k.anchor, k.probability) for k in links if k.anchor in case["never"]]:
            print(f"{case['name']}: {forbidden}")
            failed += 1
    print(f"Cases with a forbidden link: {failed} of {len(cases)}")


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--work", type=Path, default=Path("build/link_quality"), help="resumable")


def trained(work: Path, name: str, **settings: object) -> wikiweave.LinkRun:
    config = wikiweave.TrainConfig.from_preset(concepts=5000, languages=TRAINED, **settings)
    return wikiweave.train_links(work / "ws", MINILM, work / name, config)


def main_run(arguments: argparse.Namespace) -> tuple[wikiweave.LinkRun, Workspace]:
    wikiweave.build_corpus(arguments.data / "slice", arguments.work / "ws")
    run = trained(arguments.work, f"{arguments.steps}-steps", steps=arguments.steps)
    return run, open_workspace(arguments.work / "ws")


def main() -> None:
    parser = argument_parser(__doc__)
    add_run_arguments(parser)
    parser.add_argument("--head-steps", type=int, default=300, help="for each of the three heads")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    arguments = parser.parse_args()
    show_progress()
    run, ws = main_run(arguments)
    header = "", "visible hit@1", "masked hit@10", "el: visible hit@1", "el: masked hit@10"
    if "prediction" in arguments.only:
        baseline = commonest_target(run, ws)
        print("Scored links:", ", ".join(f"{lang} {s.links:,}" for lang, s in baseline.items()))
        rows = [
            (f"trained, {len(run.losses):,} steps", *evaluated(run, ws)),
            ("untrained head", *evaluated(run, ws, untrained=True)),
            ("commonest target", *figures(baseline)),
        ]
        print_table(header, rows)
    if "heads" in arguments.only:
        steps = arguments.head_steps
        runs = {
            head: trained(arguments.work, f"{head}-{steps}", head=head, steps=steps)
            for head in get_args(Head)
        }
        print_table(header, [(f"{h}, {steps} steps", *evaluated(r, ws)) for h, r in runs.items()])
    if "suggestion" in arguments.only:
        print_suggestions(run, ws)
    if "cases" in arguments.only:
        print_cases(run, ws, arguments.data)


if __name__ == "__main__":
    main()
