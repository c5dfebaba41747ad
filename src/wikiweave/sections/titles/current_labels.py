"""What people have said of each title, up to this moment."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from wikiweave.languages import title_key
from wikiweave.sections.labels.current import CurrentOpinions
from wikiweave.sections.labels.files import Label
from wikiweave.sections.labels.snapshot import (
    ACCEPTED,
    FROM_EDITORS,
    FROM_FILE,
    REJECTED,
    labels_in,
)
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.titles.overrides import TitleLabels, labels_by_title
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair

_Question = tuple[Pair, str]
_Title = tuple[Pair, str]


class _Outcome(NamedTuple):
    accepted: list[Label]
    rejected: list[Label]

    def titles(self) -> set[_Title]:
        """Those whose answers it bears on, in both directions."""
        reverse = {(label.pair[::-1], title_key(label.target_title)) for label in self.accepted}
        return reverse | {
            (x.pair, title_key(x.source_title)) for x in self.accepted + self.rejected
        }


class _TwoWikis:
    """The labels of both directions. A changed question costs only the titles that it names."""

    def __init__(self, pair: Pair) -> None:
        self.by_title: dict[Pair, dict[str, TitleLabels]] = {pair: {}, pair[::-1]: {}}
        self._outcomes: dict[_Question, _Outcome] = {}
        self._bearing_on: dict[_Title, set[_Question]] = {}

    def update(self, outcomes: Mapping[_Question, _Outcome]) -> None:
        changed: set[_Title] = set()
        for question, outcome in outcomes.items():
            before = self._outcomes[question].titles() if question in self._outcomes else set()
            for title in before:
                self._bearing_on[title].remove(question)
            for title in (after := outcome.titles()):
                self._bearing_on.setdefault(title, set()).add(question)
            self._outcomes[question] = outcome
            changed |= before | after
        for pair, key in changed:
            own = [self._outcomes[question] for question in sorted(self._bearing_on[pair, key])]
            accepted = (x for outcome in own for x in outcome.accepted if _names(x, pair, key))
            found = labels_by_title(accepted, (x for outcome in own for x in outcome.rejected))
            if labels := found.get(pair, {}).get(key):
                self.by_title[pair][key] = labels
            else:
                self.by_title[pair].pop(key, None)


class CurrentLabels:
    """The label file's consensus, and a build's `--labels`. Threads may share it.

    A question that the file lacks, as it was lost or damaged, keeps the build's copy of its labels.
    """

    def __init__(self, ws: Workspace) -> None:
        self._ws, self.store = ws, LabelStore(ws.root)
        self.opinions = CurrentOpinions(self.store, self._follow)
        self._loaded: dict[frozenset[str], _TwoWikis] = {}
        self._resets, self._changes = 0, Counter[str]()

    def of(self, pair: Pair) -> Mapping[str, TitleLabels]:
        """By the key of a source title."""
        if (wikis := self._loaded.get(frozenset(pair))) is None:
            with self.opinions.lock:
                wikis = self._loaded.get(frozenset(pair)) or self._load(pair)
        return wikis.by_title[pair]

    def is_loaded(self, pair: Pair) -> bool:
        return frozenset(pair) in self._loaded

    def version(self, lang: str) -> tuple[int, int]:
        """Changes whenever a label of this wiki does."""
        return self._resets, self._changes[lang]

    def _load(self, pair: Pair) -> _TwoWikis:
        wikis = _TwoWikis(pair)
        wikis.update(
            self._outcomes(
                (direction, question)
                for direction in wikis.by_title
                for question in {*self.opinions.of(direction), *self._stored.get(direction, ())}
            )
        )
        self._loaded[frozenset(pair)] = wikis
        return wikis

    def _follow(self, changed: list[_Question] | None) -> None:
        if changed is None:
            self._resets += bool(self._loaded)
            self._loaded = {}
        for question, outcome in self._outcomes(changed or ()).items():
            if wikis := self._loaded.get(frozenset(question[0])):
                wikis.update({question: outcome})
            self._changes.update(question[0])

    def _outcomes(self, questions: Iterable[_Question]) -> dict[_Question, _Outcome]:
        outcomes = {}
        for pair, question in questions:
            from_file, accepted, rejected = self._stored.get(pair, {}).get(question, ([], [], []))
            if state := self.opinions.of(pair).get(question):
                accepted, rejected = state.opinions.accepted, state.opinions.rejected
            # Editors have seen the file's labels, so their answer is a correction.
            outcomes[pair, question] = _Outcome(
                accepted if accepted or rejected else from_file, rejected
            )
        return outcomes

    @cached_property
    def _stored(self) -> dict[Pair, dict[str, tuple[list[Label], ...]]]:
        """By question: the file's labels, and the build's copy of those accepted and rejected."""
        stored: dict[Pair, dict[str, tuple[list[Label], ...]]] = {}
        tables = (ACCEPTED, FROM_FILE), (ACCEPTED, FROM_EDITORS), (REJECTED, FROM_EDITORS)
        for place, name in enumerate(tables):
            for label in labels_in(filter(None, [self._ws.find(*name)])):
                of_pair = stored.setdefault(label.pair, {})
                of_pair.setdefault(label.question, ([], [], []))[place].append(label)
        return stored


def _names(label: Label, pair: Pair, key: str) -> bool:
    forward = label.pair == pair and title_key(label.source_title) == key
    return forward or (label.pair == pair[::-1] and title_key(label.target_title) == key)
