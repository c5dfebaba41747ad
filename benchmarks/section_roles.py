"""Does a wiki that was left out of training get its appendices' roles, and only those?"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.command import argument_parser, show_progress
from scripts.role_examples import training_examples
from scripts.role_wikis import LABELS, Wiki, read_wikis
from scripts.train_roles import train_roles
from wikiweave.cli.printing import print_table
from wikiweave.languages import title_key
from wikiweave.sections.roles.features import content_rows, frequency_rows, wording_rows
from wikiweave.sections.roles.model import ROLES, RoleModel, likeliest_roles
from wikiweave.sections.roles.wording import prototype_cosines, title_vectors
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE

FOLDS = 4
SAME_LANGUAGE = {"simple": "en"}
SYSTEMS = ("ours", "ours, title alone", "nearest prototype")
# The baseline calls a title content below this cosine.
MIN_COSINE = {NO_ENCODER: 0.5, LABSE: 0.8}
Customary = dict[tuple[str, str], set[str]]


@dataclass(frozen=True)
class Answers:
    wiki: Wiki
    titles: np.ndarray
    """Places in the wiki's titles: a sample of them, and all the customary ones."""
    stands_for: np.ndarray
    roles: dict[str, np.ndarray]
    """By system, a place in `ROLES` for each title, or -1 for content."""


def read_customary(file: Path) -> Customary:
    """The roles of each wiki's customary titles, by language and key."""
    roles: Customary = defaultdict(set)
    with file.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            roles[row["lang"], title_key(row["title"])].add(row["role"])
    return dict(roles)


def held_out_answers(wikis: Sequence[Wiki], encoder: Encoder, listed: Customary) -> list[Answers]:
    """Each wiki's, from a model that saw neither its sections, its labels nor its prototypes."""
    examples, answers = training_examples(wikis, encoder), []
    by_size = sorted(wikis, key=lambda wiki: -len(wiki.title_of))
    order = [lang for lang in dict.fromkeys(w.lang for w in by_size) if lang in LABELS]
    folds = {lang: order.index(SAME_LANGUAGE.get(lang, lang)) % FOLDS for lang in order}
    for fold in range(FOLDS):
        left_out = [lang for lang in folds if folds[lang] == fold]
        model = train_roles(examples.where(~np.isin(examples.langs, left_out)))
        answers += [_answers(w, model, encoder, listed) for w in by_size if w.lang in left_out]
    return answers


def _answers(wiki: Wiki, model: RoleModel, encoder: Encoder, listed: Customary) -> Answers:
    is_listed = np.array([(wiki.lang, title_key(title)) in listed for title in wiki.titles])
    kept = np.flatnonzero(is_listed | (wiki.steps() > 0))
    vectors = title_vectors([wiki.titles[n] for n in kept], encoder)
    cosines = prototype_cosines(vectors, encoder, SAME_LANGUAGE.get(wiki.lang, wiki.lang))
    of_title = frequency_rows(wiki.uses)[kept], wording_rows(wiki.uses[kept], cosines)
    contents, nearest = content_rows(wiki.uses, wiki.means())[kept], cosines.argmax(axis=1)
    ours = [
        likeliest_roles(model.probabilities(np.column_stack([*of_title, known])))
        for known in (contents, np.full_like(contents, np.nan))
    ]
    is_near = (nearest < len(ROLES)) & (cosines.max(axis=1) >= MIN_COSINE.get(encoder.name, 0.8))
    roles = dict(zip(SYSTEMS, [*ours, np.where(is_near, nearest, -1)], strict=True))
    return Answers(wiki, kept, wiki.steps()[kept], roles)


def given_roles(answers: Sequence[Answers], system: str) -> dict[tuple[str, str], str]:
    """By language and key. A title in several dumps is judged in the one that uses it most."""
    found = [
        (a.wiki.uses[title], (a.wiki.lang, title_key(a.wiki.titles[title])), role)
        for a in answers
        for title, role in zip(a.titles, a.roles[system], strict=True)
    ]
    return {title: (*ROLES, "other")[role] for _, title, role in sorted(found)}


def prose_taken(answers: Sequence[Answers], system: str) -> tuple[float, float]:
    """The share of prose sections that get a role, by two ways to tell a list from prose.

    A dump that lost its markup runs a list's items together as one long line. So the first counts
    sections of long lines whose markup shows no list, and the second all those of long lines
    whose title is not model-labelled as an appendix.
    """
    taken, counts = np.zeros((2, 2))
    for a in answers:
        wiki, is_content = a.wiki, ~a.wiki.labels.any(axis=1)
        kinds = np.array(
            [
                np.bincount(wiki.title_of, (wiki.column("is_prose") == 1) & is_kind)[a.titles]
                * a.stands_for
                for is_kind in (wiki.column("has_items") == 0, is_content[wiki.title_of])
            ]
        )
        taken, counts = taken + kinds @ (a.roles[system] >= 0), counts + kinds.sum(axis=1)
    return tuple(taken / counts)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/roles"), help="a scratch folder")
    parser.add_argument("--encoders", nargs="+", default=[NO_ENCODER, LABSE])
    parser.add_argument("--misses", action="store_true", help="list the titles that we get wrong")
    arguments = parser.parse_args()
    show_progress()
    measure(arguments.data, arguments.work, arguments.encoders, arguments.misses)


def measure(data: Path, work: Path, encoders: list[str], shows_misses: bool) -> None:
    listed = read_customary(data / "outside" / "appendix-titles.tsv")
    wikis, rows = list(read_wikis(data, work)), []
    for encoder in map(Encoder, encoders):
        answers = held_out_answers(wikis, encoder, listed)
        for system in SYSTEMS:
            given = {t: role for t, role in given_roles(answers, system).items() if t in listed}
            right = np.mean([role in listed[title] for title, role in given.items()])
            found = np.mean([role != "other" for role in given.values()])
            rows.append(
                (encoder.name, system, len(given), right, found, *prose_taken(answers, system))
            )
            for title, role in sorted(given.items()):
                if shows_misses and system == SYSTEMS[0] and role not in listed[title]:
                    print(encoder.name, *title, role, ",".join(sorted(listed[title])), sep="\t")
    print_table(
        (
            *("encoder", "system", "titles", "right role", "found as appendix"),
            *("prose taken, by markup", "by labels"),
        ),
        rows,
    )


if __name__ == "__main__":
    main()
