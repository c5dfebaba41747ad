"""One file's download. It resumes, and takes its name only once its checksum is right."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import httpx

from wikiweave.corpus.downloads.mirror import RemoteFile
from wikiweave.corpus.downloads.stored import partial_of, receipt_of
from wikiweave.errors import NetworkError
from wikiweave.http_client import PoliteClient
from wikiweave.progress import Advance, log

ATTEMPTS_AT_CHECKSUM = 3


@dataclass(frozen=True)
class Transfer:
    remote: RemoteFile
    path: Path

    @property
    def _partial(self) -> Path:
        return partial_of(self.path)

    @property
    def _receipt(self) -> Path:
        return receipt_of(self.path)

    def is_done(self) -> bool:
        if not self.path.is_file():
            return False
        if self._receipt.is_file() and self._receipt.read_bytes() == self._stamp():
            return True
        return self._accept(self.path)

    def received(self) -> int:
        return self._partial.stat().st_size if self._partial.is_file() else 0

    def run(self, client: PoliteClient, advance: Advance) -> None:
        for _ in range(ATTEMPTS_AT_CHECKSUM):
            if self.received() < self.remote.size:
                client.request(
                    self.remote.url,
                    lambda response: self._append(response, client, advance),
                    headers=self._headers,
                    received=self.received,
                )
            if self._accept(self._partial):
                return
            log.warning("%s: its checksum is wrong, so it is discarded.", self.remote.url)
            advance(-self.received())
            self._partial.unlink(missing_ok=True)
        raise NetworkError(
            f"{self.remote.url}: its {self.remote.algorithm} checksum was wrong "
            f"{ATTEMPTS_AT_CHECKSUM} times, so the server's copy is damaged. "
            "Try another --mirror or --date."
        )

    def _headers(self) -> dict[str, str]:
        rest = {"Range": f"bytes={self.received()}-"} if self.received() else {}
        return {"Accept-Encoding": "identity", **rest}

    def _append(self, response: httpx.Response, client: PoliteClient, advance: Advance) -> None:
        if response.status_code == 404:
            raise NetworkError(
                f"{self.remote.url}: is listed, but the server lacks it (status 404). "
                "Try another --mirror or --date."
            )
        if response.status_code == 416:
            return
        # A server that ignores ranges sends the whole file.
        resumes = response.status_code == 206
        advance(0 if resumes else -self.received())
        with self._partial.open("ab" if resumes else "wb") as file:
            for chunk in response.iter_raw():
                advance(file.write(chunk))
                if client.stopping.is_set():
                    raise KeyboardInterrupt
                if file.tell() > self.remote.size:
                    return
        if self.received() < self.remote.size:
            raise httpx.ReadError("the connection closed early")

    def _accept(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.remote.size:
            return False
        with path.open("rb") as file:
            if hashlib.file_digest(file, self.remote.algorithm).hexdigest() != self.remote.checksum:
                return False
        path.replace(self.path)
        self._receipt.write_bytes(self._stamp())
        return True

    def _stamp(self) -> bytes:
        status = self.path.stat()
        return f"{self.remote.checksum} {status.st_size} {status.st_mtime_ns}\n".encode()
