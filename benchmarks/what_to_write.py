"""Hide a real section: does `recommend` list the concepts that it linked?"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.matched_pairs import without
from benchmarks.resampling import interval, resamples
from wikiweave.cli.printing import print_table
from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.languages import title_key
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.concepts import UnlinkedConcepts
from wikiweave.workspace.folder import Workspace, open_workspace

SYSTEMS = ("linked in that section", "linked anywhere")
TOP = 10


def linked_versions(ws: Workspace) -> dict[str, dict[str, str]]:
    """By subject, its titles in the wikis where it has links. There are two or more."""
    subjects: dict[str, dict[str, str]] = {}
    for lang in ws.languages:
        linking = set(ws.table("links", lang).read(["article"])["article"].to_pylist())
        for row in ws.table("articles", lang).read().to_pylist():
            if row["concept"] and row["title"] in linking:
                subjects.setdefault(row["concept"], {})[lang] = row["title"]
    return {subject: titles for subject, titles in subjects.items() if len(titles) > 1}


def cases(advisor: Advisor, lang: str, title: str) -> Iterator[np.ndarray]:
    """For each system, the concepts that are right, that are listed and that were hidden."""
    own, others, _ = advisor.versions(title, lang)
    whole, wiki = Outline(own), WikiTitles.of(advisor.ws, lang)
    linked = advisor.encoder.encode(own).content.concepts_in
    readings = [advisor.encoder.encode(other) for other in others]
    for top in whole.tops:
        family, cut = whole.subtree(top), without(own, whole.subtree(top))
        elsewhere = {*linked(range(family.start)), *linked(range(family.stop, len(own.sections)))}
        if not (hidden := {*linked(family)} - elsewhere):
            continue
        ours = [
            listed.concept
            for section in advisor.recommend_for(cut, others, top=TOP).sections
            if title_key(section.title) == title_key(whole.heading(top))
            for listed in section.concepts
        ]
        unlinked = UnlinkedConcepts(advisor.encoder.encode(cut), readings, wiki)
        anywhere = [c for c, _ in unlinked.versions.most_common() if c in unlinked.titles]
        lists = ours, anywhere[: len(ours)]
        yield np.array([[len(hidden & set(c)), len(c), len(hidden)] for c in lists])


def print_scores(by_subject: list[list[np.ndarray]]) -> None:
    """Subjects are resampled, since one subject's cases are alike."""
    totals = np.array([sum(own) for own in by_subject if own])
    right, listed, hidden = totals.sum(axis=0).T
    drawn = totals[resamples(len(totals))].sum(axis=1)
    precisions = drawn[..., 0] / drawn[..., 1]
    print(
        f"{sum(map(len, by_subject))} sections, of {len(totals)} subjects, came back with a list."
    )
    print_table(
        ("concepts", "listed", "precision", "95% interval", "our lead", "recall"),
        [
            (
                *(system, int(listed[n]), right[n] / listed[n], interval(precisions[:, n])),
                interval(precisions[:, 0] - precisions[:, n]) if n else "",
                right[n] / hidden[n],
            )
            for n, system in enumerate(SYSTEMS)
        ],
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/section-matching"))
    parser.add_argument("--encoder", help="by default LaBSE")
    arguments = parser.parse_args()
    show_progress()
    wikiweave.run(arguments.data / "slice", arguments.work, encoder=arguments.encoder)
    advisor = Advisor(open_workspace(arguments.work))
    subjects, found = linked_versions(advisor.ws), []
    with progress("Hiding sections", len(subjects)) as advance:
        for titles in subjects.values():
            found.append([case for version in titles.items() for case in cases(advisor, *version)])
            advance(1)
    print(f"{sum(map(len, found)):,} sections were hidden, of {sum(map(bool, found))} subjects.")
    print_scores([[case for case in own if case[0, 1]] for own in found])


if __name__ == "__main__":
    main()
