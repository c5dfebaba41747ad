"""From other versions' missing sections to the titles under which this wiki would add them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, mode

from wikiweave.languages import title_key
from wikiweave.sections.advice.gaps import MAX_RARE, MIN_ABSENCE, Gap, support_of
from wikiweave.sections.advice.similar import SimilarUse
from wikiweave.sections.advice.topic_features import FEATURES, ArticleGaps
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Origin
from wikiweave.sections.titles.title_roles import purpose
from wikiweave.trees.model import Trees

RECOMMENDER = Path(__file__).with_name("recommender.json")
MIN_SAME_SECTION = 0.25
MIN_SUPPORT = 0.2
# Most titles below this score are there already, under another heading.
MIN_SCORE = 0.04
MIN_SCORE_IN_DOUBT = 0.3
MIN_CONFIDENT_IF_RARE = 0.75
# The share of similar articles that must have a section, with other versions and without them.
MIN_SHARE, MIN_SHARE_ALONE = 0.35, 0.2
# A closing section is usual if it has this share of the uses of the wiki's commonest one.
USUAL_APPENDIX = 0.25


@dataclass(frozen=True)
class Topic:
    title: str
    gaps: Sequence[Gap]
    """Best first. There are none if only the wiki's own articles suggest it."""
    score: float

    @property
    def origin(self) -> Origin:
        """The strongest that the title has among the gaps' candidates."""
        origins = {c.origin for gap in self.gaps for c in gap.candidates if c.title == self.title}
        return "label" if "label" in origins else "rule" if "rule" in origins else "model"

    @property
    def parent(self) -> int | None:
        """The article's section that would hold it, unless some version makes it a section."""
        parents = [gap.parent for gap in self.gaps]
        return mode(parents) if parents and None not in parents else None


def topics_of(article: ArticleGaps) -> list[Topic]:
    """Best first. Each title takes the gaps that it names, and is added to `article.taken`."""
    titles = article.candidate_titles
    scores = _recommender().probabilities(article.rows()).tolist() if titles else []
    return list(_chosen(article, dict(zip(titles, scores, strict=True))))


def _chosen(article: ArticleGaps, scores: Mapping[str, float]) -> Iterator[Topic]:
    taken, left = article.taken, dict.fromkeys(article.open_gaps)
    closing = _closing_titles(article) if article.is_new else ()
    for title in sorted(scores, key=lambda title: -scores[title]):
        if title in taken or _is_there_under_another_heading(article, title):
            continue
        votes = article.votes.get(title, {})
        unclaimed = {gap: probability for gap, probability in votes.items() if gap in left}
        members = _members({title_key(title), *taken.synonyms_of(title)}, [*left])
        is_named = bool(unclaimed) and support_of(members) >= MIN_SUPPORT
        is_likely = scores[title] >= MIN_SCORE
        if is_named:
            is_missing = fmean(gap.absence for gap in members) >= MIN_ABSENCE
            is_offered = is_missing and (is_likely or _is_plain_case(article, title, members))
            is_offered |= scores[title] >= MIN_SCORE_IN_DOUBT
        else:
            # With support, it would be a second title for sections that a better one took.
            is_offered = is_likely and support_of(votes) < MIN_SUPPORT and _is_usual(article, title)
        if is_offered or title in closing:
            gaps = sorted(members, key=lambda gap: -members[gap]) if is_named else []
            yield Topic(title, gaps, scores[title])
            taken.add(title)
            for gap in gaps:
                del left[gap]


def _is_there_under_another_heading(article: ArticleGaps, title: str) -> bool:
    """Whether the sections that it names are matched twice as often as they are missing."""
    missing, matched = support_of(article.votes.get(title, {})), article.matched_support[title]
    is_appendix = article.index.role(article.lang, title)
    return matched >= max(MIN_CONFIDENT, 2 * missing) and not is_appendix


def _members(keys: set[str], gaps: Sequence[Gap]) -> dict[Gap, float]:
    """The gaps that any of these titles names."""
    probabilities = {gap: gap.probability_of(keys) for gap in gaps}
    least = max(min(MIN_SAME_SECTION, max(probabilities.values(), default=0)), 1e-3)
    best = {gap.lang: gap for gap in sorted(gaps, key=lambda gap: probabilities[gap])}
    # A version's second section is another topic, unless the title surely names it too.
    return {
        gap: probability
        for gap, probability in probabilities.items()
        if probability >= (least if gap is best[gap.lang] else MIN_CONFIDENT)
    }


def _is_plain_case(article: ArticleGaps, title: str, members: Mapping[Gap, float]) -> bool:
    """Whether a whole section is surely called so, usual or not."""
    usage = article.index.usage(article.lang, title)
    least = MIN_CONFIDENT if usage and usage.articles > MAX_RARE else MIN_CONFIDENT_IF_RARE
    return any(
        not gap.is_subsection and probability >= least for gap, probability in members.items()
    )


def _is_usual(article: ArticleGaps, title: str) -> bool:
    """Enough to be offered though no version has it."""
    if article.is_new and article.versions:
        return False
    share = article.uses.get(title_key(title), SimilarUse()).share
    is_appendix = article.index.role(article.lang, title)
    return bool(is_appendix) or share >= (MIN_SHARE if article.versions else MIN_SHARE_ALONE)


def _closing_titles(article: ArticleGaps) -> set[str]:
    """The wiki's commonest title for each kind of appendix that its articles usually have."""
    appendices = list(article.index.roles.appendices(article.lang).values())
    usual = [a for a in appendices if a.articles >= USUAL_APPENDIX * appendices[0].articles]
    return set({purpose(appendix.role): appendix.title for appendix in reversed(usual)}.values())


@cache
def _recommender() -> Trees:
    return Trees.load(RECOMMENDER, FEATURES)
