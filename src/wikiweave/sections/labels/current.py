"""The label file's consensus as it is now, kept in step with the file one question at a time."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.sections.labels.consensus import Opinions
from wikiweave.sections.labels.store import LabelStore, Record
from wikiweave.workspace.pairs import Pair

# After a larger change, such as an import, pairs are read again as they are asked for.
MAX_FOLLOWED_CHANGES = 2000
# A file's time of change is coarse, so an unchanged one does not prove that nothing was written.
TRUSTED_SECONDS = 0.5


@dataclass(frozen=True)
class QuestionState:
    opinions: Opinions
    seen_by: frozenset[str]
    """The voters who have answered or skipped it."""


class CurrentOpinions:
    """Threads may share it. `on_change` is told each changed question, or None for all."""

    def __init__(
        self, store: LabelStore, on_change: Callable[[list[tuple[Pair, str]] | None], None]
    ) -> None:
        self._store, self._on_change = store, on_change
        self._pairs: dict[Pair, dict[str, QuestionState]] = {}
        self._revision: int | None = None
        self._stamp, self._checked_at = self._file_stamp(), time.monotonic()
        self._fault = ""
        self.lock = threading.RLock()

    def of(self, pair: Pair) -> Mapping[str, QuestionState]:
        """By question, with those whose answers are all undone. It changes under `lock`."""
        with self.lock:
            if pair not in self._pairs:
                self._pairs[pair] = self._read(pair)
            return self._pairs[pair]

    def claim_refresh(self) -> bool:
        """Whether the caller should `refresh`. It is quick, and tells one caller of each change."""
        stamp, moment = self._file_stamp(), time.monotonic()
        is_due = stamp != self._stamp or (
            bool(stamp) and moment > self._checked_at + TRUSTED_SECONDS
        )
        if is_due:
            if stamp and stamp[:1] != self._stamp[:1]:
                self._revision = None
            self._stamp, self._checked_at = stamp, moment
        return is_due

    def refresh(self) -> None:
        with self.lock:
            since, records = self._revision, None
            try:
                if since is not None:
                    revision, records = self._store.changes(since, MAX_FOLLOWED_CHANGES)
            except InputError as error:
                return self._report(error)
            if records is None or self._revision is None:
                self._pairs, self._revision = {}, None
                return self._on_change(None)
            self._revision = revision
            changed = {key: s for key, s in _states(records).items() if key[0] in self._pairs}
            for (pair, question), state in changed.items():
                self._pairs[pair][question] = state
            return self._on_change(list(changed))

    def _read(self, pair: Pair) -> dict[str, QuestionState]:
        try:
            if self._revision is None:
                self._revision = self._store.revision()
            records = self._store.records(pair)
        except InputError as error:
            self._report(error)
            self._revision, records = None, []
        return {question: state for (_, question), state in _states(records).items()}

    def _report(self, error: InputError) -> None:
        if self._fault != str(error):
            log.warning("Going on without the latest labels. %s", error)
        self._fault = str(error)

    def _file_stamp(self) -> tuple[int, ...]:
        try:
            status = self._store.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size


def _states(records: Iterable[Record]) -> dict[tuple[Pair, str], QuestionState]:
    standing: dict[tuple[Pair, str], list[Record]] = {}
    for record in records:
        of_question = standing.setdefault((record.judgement.pair, record.judgement.question), [])
        of_question += [record] * record.stands
    return {
        key: QuestionState(
            Opinions.of(record.judgement for record in own),
            frozenset(record.judgement.voter for record in own),
        )
        for key, own in standing.items()
    }
