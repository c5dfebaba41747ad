"""Who labels: their accounts, invitations and sessions. Only hashes of secrets are stored."""

import hashlib
import secrets
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from wikiweave.errors import InputError, NotFoundError, first_few
from wikiweave.languages import title_key
from wikiweave.sections.labels.database import LabelDatabase, next_revision
from wikiweave.sections.labels.judgements import checked_name, voter_key
from wikiweave.sections.labels.schema import now, timestamp

INVITED, WIKIMEDIA = "invited:", "wikimedia:"
SESSION_DAYS = 90
_EVERYONE = """
SELECT voter, COALESCE(name, typed), is_maintainer, revoked, COALESCE(answers, 0)
FROM (SELECT voter FROM labellers UNION SELECT voter FROM judgements)
LEFT JOIN labellers USING (voter)
LEFT JOIN (
    -- With MAX, SQLite takes the name from the latest row.
    SELECT voter, labeller AS typed, MAX(id), SUM(undone IS NULL AND verdict != 'skip') AS answers
    FROM judgements GROUP BY voter
) USING (voter)
ORDER BY 5 DESC, 2
"""


@dataclass(frozen=True)
class Labeller:
    name: str
    account: str = ""
    """`wikimedia:…` or `invited:…`. Empty for a name that was only typed."""
    is_maintainer: bool = False
    is_revoked: bool = False
    answers: int = 0

    @property
    def voter(self) -> str:
        return voter_key(self.name, self.account)


@dataclass(frozen=True)
class Invitation:
    name: str
    link: str
    adopted: int
    """How many answers that were given under this name now belong to the account."""


class Labellers:
    def __init__(self, database: LabelDatabase) -> None:
        self._database = database

    def everyone(self) -> list[Labeller]:
        """Those with most answers first."""
        with self._database.reading() as database:
            return [_labeller(*row) for row in database.execute(_EVERYONE)]

    def named(self, name: str) -> Labeller:
        """By name, or by `voter` where several have that name."""
        everyone = self.everyone()
        found = [labeller for labeller in everyone if labeller.voter == name]
        found = found or [other for other in everyone if title_key(other.name) == title_key(name)]
        if not found:
            names = first_few([labeller.name for labeller in everyone]) or "none yet"
            raise NotFoundError(f"No labeller is called {name!r}. The labellers are: {names}.")
        if found[1:]:
            voters = ", ".join(repr(labeller.voter) for labeller in found)
            raise InputError(f"{len(found)} labellers are called {name!r}. Give one of {voters}.")
        return found[0]

    def invite(
        self, name: str, url: str, is_maintainer: bool | None = None, key: str | None = None
    ) -> Invitation:
        """A second invitation for a name ends the first and its sessions, and keeps its answers.

        With the `key` that it has already, as when a page is reloaded, nothing changes.
        """
        name, key = checked_name(name), key or new_invitation_key()
        if holder := self.invited(key):
            if title_key(holder.name) == title_key(name):
                return Invitation(name, _invitation_link(url, key), 0)
            key = new_invitation_key()
        with self._database.writing() as database:
            invited = database.execute(
                "SELECT voter, name, revoked FROM labellers WHERE voter LIKE ? OR voter = ?",
                (f"{INVITED}%", voter_key(name)),
            )
            same = {voter: gone for voter, n, gone in invited if title_key(n) == title_key(name)}
            if any(same.values()):
                cause = f"{name} is revoked. Restore them first, or invite another name."
                raise InputError(cause, code="revoked")
            same.pop(voter_key(name), None)
            account = next(iter(same), INVITED + secrets.token_hex(8))
            _register(database, account, name)
            database.execute(
                "UPDATE labellers "
                "SET invitation_hash = ?, is_maintainer = IFNULL(?, is_maintainer) WHERE voter = ?",
                (_hashed(key), is_maintainer, account),
            )
            database.execute("DELETE FROM sessions WHERE voter = ?", [account])
            adopted = database.execute(
                "UPDATE judgements SET account = ?, voter = ?, revision = ? WHERE voter = ?",
                (account, account, next_revision(database), voter_key(name)),
            )
            return Invitation(name, _invitation_link(url, key), adopted.rowcount)

    def invited(self, key: str) -> Labeller | None:
        return self._one("invitation_hash = ?", _hashed(key))

    def start_session(self, name: str, account: str) -> str:
        """The secret for the browser to keep. A renamed account keeps its answers."""
        secret = secrets.token_urlsafe(32)
        expires = timestamp(datetime.now(UTC) + timedelta(SESSION_DAYS))
        with self._database.writing() as database:
            _register(database, account, checked_name(name))
            database.execute("DELETE FROM sessions WHERE expires < ?", [now()])
            row = _hashed(secret), account, expires
            database.execute("INSERT INTO sessions VALUES (?, ?, ?)", row)
        return secret

    def of_session(self, secret: str) -> Labeller | None:
        current = "voter = (SELECT voter FROM sessions WHERE hash = ? AND expires > ?)"
        return self._one(current, _hashed(secret), now())

    def end_session(self, secret: str) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM sessions WHERE hash = ?", [_hashed(secret)])

    def set_revoked(self, labeller: Labeller, is_revoked: bool) -> None:
        """A revoked labeller's answers stay in the file, and count again if they are restored."""
        with self._database.writing() as database:
            _register(database, labeller.voter, labeller.name)
            database.execute(
                "UPDATE labellers SET revoked = ? WHERE voter = ?",
                (now() if is_revoked else None, labeller.voter),
            )
            database.execute(
                "UPDATE judgements SET revision = ? WHERE voter = ?",
                (next_revision(database), labeller.voter),
            )

    def _one(self, where: str, *values: str) -> Labeller | None:
        query = f"SELECT voter, name, is_maintainer, revoked FROM labellers WHERE {where}"
        with self._database.reading() as database:
            row = database.execute(query, values).fetchone()
        return _labeller(*row) if row else None


def new_invitation_key() -> str:
    return secrets.token_urlsafe(24)


def _invitation_link(url: str, key: str) -> str:
    return f"{url}/label/invitation?key={key}"


def _register(database: sqlite3.Connection, voter: str, name: str) -> None:
    database.execute(
        "INSERT INTO labellers (voter, name) VALUES (?, ?) "
        "ON CONFLICT (voter) DO UPDATE SET name = excluded.name",
        (voter, name),
    )


def _labeller(voter: str, name: str, maintains: int, revoked: str, answers: int = 0) -> Labeller:
    account = "" if voter == voter_key(name) else voter
    return Labeller(name, account, bool(maintains), bool(revoked), answers)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
