"""Choosing one mention to link for each concept."""

from collections import defaultdict

from wikiweave.links.mentions.candidates import LinkCandidate


def choose(scored: dict[LinkCandidate, float]) -> dict[LinkCandidate, float]:
    """The spans to link. The likeliest concepts go first, each at its earliest free mention."""
    by_concept = defaultdict(list)
    for span in sorted(scored, key=lambda span: (span.first, -scored[span])):
        by_concept[span.concept].append(span)
    chosen, taken = {}, set[int]()
    for spans in sorted(by_concept.values(), key=lambda spans: -max(scored[s] for s in spans)):
        for span in spans:
            if taken.isdisjoint(range(span.first, span.end)):
                # Of overlapping wordings at that mention, the likeliest.
                rivals = (s for s in spans if s.first < span.end)
                free = (s for s in rivals if taken.isdisjoint(range(s.first, s.end)))
                best = max(free, key=scored.__getitem__)
                chosen[best] = scored[best]
                taken.update(range(best.first, best.end))
                break
    return dict(sorted(chosen.items()))
