"""The results of `sections …`, for people to read."""

from collections.abc import Iterable, Iterator

import wikiweave
from wikiweave.cli.printing import counted, print_json, print_table


def print_lookups(results: Iterable["wikiweave.Lookup"], as_json: bool) -> None:
    for result in results:
        if as_json:
            print_json(result)
            continue
        doubt = "no confident match" if result.candidates else "no candidates"
        print(result.title + ("" if result.confident else f"  ({doubt})"))
        for candidate in result.candidates:
            # Only a label shows as certain.
            shown = min(candidate.probability, 1 if candidate.origin == "label" else 0.99)
            origin = "" if candidate.origin == "model" else f"  ({candidate.origin})"
            print(f"  {shown:.2f}  {candidate.title}{origin}")
            # Naming the class would import all that explaining needs.
            if hasattr(candidate, "pivots") and isinstance(candidate, wikiweave.ExplainedCandidate):
                for line in _evidence(candidate):
                    print(" " * 8 + line)


def _evidence(candidate: "wikiweave.ExplainedCandidate") -> Iterator[str]:
    if candidate.origin == "rule":
        yield "it was labelled in the other direction"
    if candidate.origin == "label":
        yield "given in your labels"
    examples = "; ".join(a if a == b else f"{a} / {b}" for a, b in candidate.examples)
    yield f"shared articles: {candidate.shared_articles:,}" + (examples and f", such as {examples}")
    if candidate.features:
        yield "features: " + ", ".join(f"{f.name} {f.effect:+.2f}" for f in candidate.features)
    if candidate.pivots:
        yield "through: " + ", ".join(
            f"{p.lang} {p.title} ({p.strength})" for p in candidate.pivots
        )


def print_evaluation(result: "wikiweave.SectionEvaluation") -> None:
    _print_scores(result)
    if result.other:
        print("\nThe other system, on the same queries:")
        _print_scores(result.other)
    print("", *(f"Ranker for {lang}: {how}" for lang, how in result.rankers.items()), sep="\n")
    served = result.served.overall.hit_at_1
    print(f"Hit@1 of `lookup` as it is, with the workspace's own ranker and labels: {served:.3f}")
    if result.unscored:
        print(f"Not scored: {counted(result.unscored)}")


def _print_scores(scores: "wikiweave.SystemScores") -> None:
    print_table(
        ("pair", "queries", "hit@1", "95% interval", "hit@3", "hit@5", "MRR", "coverage", "ECE"),
        (
            (
                *(pair, s.queries, s.hit_at_1, "{:.2f} to {:.2f}".format(*s.intervals["hit@1"])),
                *(s.hit_at_3, s.hit_at_5, s.mrr, s.coverage, s.calibration_error),
            )
            for pair, s in {**scores.pairs, "all": scores.overall}.items()
        ),
    )
