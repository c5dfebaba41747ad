"""The one step in which rules and labels override the ranker's guesses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wikiweave.languages import title_key
from wikiweave.sections.alignment.guesses import MAX_GUESS_PROBABILITY
from wikiweave.sections.labels.consensus import NO_EQUIVALENT
from wikiweave.sections.labels.files import Label
from wikiweave.sections.titles.answers import Candidate, TitleUsage
from wikiweave.sections.titles.appendices import appendix_roles, roles_of
from wikiweave.workspace.pairs import Pair


@dataclass
class TitleLabels:
    """What people have said of one title, for one target wiki."""

    title: str = ""
    accepted: list[str] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)
    """The keys of titles. `NO_EQUIVALENT` rejects them all."""


def labels_by_title(
    accepted: Iterable[Label], rejected: Iterable[Label]
) -> dict[Pair, dict[str, TitleLabels]]:
    """By pair of languages, and then by the key of the source title."""
    found: dict[Pair, dict[str, TitleLabels]] = defaultdict(dict)

    def about(label: Label) -> TitleLabels:
        title = label.source_title
        return found[label.pair].setdefault(title_key(title), TitleLabels(title))

    for label in accepted:
        about(label).accepted.append(label.target_title)
    for label in rejected:
        about(label).rejected.add(title_key(label.target_title))
    return dict(found)


def apply_overrides(
    pair: Pair,
    title: str,
    guesses: Sequence[Candidate],
    target_usages: Mapping[str, TitleUsage],
    labels: TitleLabels | None = None,
) -> list[Candidate]:
    """A title's final candidates, best first. A rule beats the model, and a label beats both."""
    candidates = _by_appendix_rule(pair, title, guesses, target_usages)
    if labels is None:
        return candidates
    accepted = {title_key(answer): answer for answer in labels.accepted}
    first = [
        Candidate(target_usages[key].title if key in target_usages else typed, 1.0, "label")
        for key, typed in accepted.items()
    ]
    if NO_EQUIVALENT in labels.rejected:
        return first
    return first + [
        c for c in candidates if title_key(c.title) not in {*accepted, *labels.rejected}
    ]


def _by_appendix_rule(
    pair: Pair, title: str, guesses: Sequence[Candidate], usages: Mapping[str, TitleUsage]
) -> list[Candidate]:
    """An appendix is named for its role, which is a wiki's convention and not a translation."""
    if not (guesses and (roles := roles_of(pair[0], title))):
        return list(guesses)
    listed = appendix_roles(pair[1])
    same_role = [key for key, own in listed.items() if own & roles]
    by_key = {title_key(guess.title): guess for guess in guesses}
    if pair[0] == pair[1]:
        wrong, named = listed.keys() - same_role, {}
    else:
        named = _rule_candidates({key: usages[key] for key in same_role if key in usages}, by_key)
        has_no_such_appendix = listed and not same_role
        wrong = set(by_key) if named or has_no_such_appendix else set()
    kept = {k: Candidate(g.title, 0.0, "rule") if k in wrong else g for k, g in by_key.items()}
    return sorted((kept | named).values(), key=lambda candidate: -candidate.probability)


def _rule_candidates(
    same_role: Mapping[str, TitleUsage], guesses: Mapping[str, Candidate]
) -> dict[str, Candidate]:
    """Those with the role keep their probabilities, and share all the rest by their frequency."""
    own = {key: guesses[key].probability if key in guesses else 0 for key in same_role}
    rest = max(MAX_GUESS_PROBABILITY - sum(own.values()), 0)
    uses = sum(usage.articles for usage in same_role.values())
    return {
        key: Candidate(usage.title, round(own[key] + rest * usage.articles / uses, 4), "rule")
        for key, usage in same_role.items()
    }
