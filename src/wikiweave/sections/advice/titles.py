"""The titles to offer for a section: those that a wiki's customs allow, and those to trust."""

from collections.abc import Sequence

from wikiweave.sections.matching.appendices import appendix_roles, roles_of
from wikiweave.sections.results import CONFIDENT_FROM, Candidate, Lookup
from wikiweave.sections.stages.answers import MOST_PROBABLE
from wikiweave.sections.title_table import TitleTable
from wikiweave.workspace.pairs import Pair

TRUSTED_FROM = 0.25


def trusted(table: TitleTable, pair: Pair, title: str) -> list[Candidate]:
    """cxserver's clients take every title that they get as right, so weak ones are left out."""
    candidates = customary(Lookup.of(title, table.candidates(pair, title)), *pair, table)
    best = candidates[0].probability if candidates else 0
    # A label corrects the guesses, and does not join them.
    least = 1 if best == 1 else max(TRUSTED_FROM, best / 2)
    strong = [candidate for candidate in candidates if candidate.probability >= least]
    is_customary = roles_of(pair[0], title) and all(roles_of(pair[1], c.title) for c in strong)
    return strong if is_customary or sum(c.probability for c in strong) >= CONFIDENT_FROM else []


def customary(found: Lookup, source: str, target: str, table: TitleTable) -> Sequence[Candidate]:
    """An appendix gets a title that serves its purpose, unless editors have said otherwise."""
    roles = roles_of(source, found.title)
    if not (roles and found.candidates) or found.candidates[0].probability == 1:
        return found.candidates
    usages = table.usages(target)
    keys = [key for key, own in appendix_roles(target).items() if own & roles]
    fitting = [usages[key] for key in keys if key in usages]
    if not fitting:
        has_no_such_custom = appendix_roles(target) and not keys
        return [] if has_no_such_custom else found.candidates
    # The wiki's own use of the titles shares out what the table gives to unfitting ones.
    given = {candidate.title: candidate.probability for candidate in found.candidates}
    left = max(MOST_PROBABLE - sum(given.get(usage.title, 0) for usage in fitting), 0)
    uses = sum(usage.articles for usage in fitting)
    shared = (
        Candidate(u.title, round(given.get(u.title, 0) + left * u.articles / uses, 4))
        for u in fitting
    )
    return sorted(shared, key=lambda candidate: -candidate.probability)
