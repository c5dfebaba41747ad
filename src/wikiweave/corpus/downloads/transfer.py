"""Downloading files. Each resumes, and takes its name only once its checksum is right."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx
from rich.filesize import decimal

from wikiweave.corpus.downloads.mirror import RemoteFile
from wikiweave.corpus.downloads.stored import partial_of, receipt_for, receipt_of, write_receipt
from wikiweave.errors import InputError, NetworkError
from wikiweave.http_client import PoliteClient
from wikiweave.progress import Advance, log, progress

ATTEMPTS_AT_CHECKSUM = 3


@dataclass(frozen=True)
class Transfer:
    remote: RemoteFile
    path: Path

    @property
    def _partial(self) -> Path:
        return partial_of(self.path)

    def is_done(self) -> bool:
        if not self.path.is_file():
            return False
        receipt, expected = receipt_of(self.path), receipt_for(self.path, self.remote.checksum)
        if receipt.is_file() and receipt.read_bytes() == expected:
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
        write_receipt(self.path, self.remote.checksum)
        return True


def download_files(client: PoliteClient, files: Sequence[RemoteFile], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    transfers = [Transfer(file, folder / file.name) for file in files]
    pending = [transfer for transfer in transfers if not transfer.is_done()]
    size = sum(max(transfer.remote.size - transfer.received(), 0) for transfer in pending)
    if not pending:
        log.info("Nothing to download: all %d files are in %s.", len(files), folder)
        return
    log.info("%s to download, in %d of %d files.", decimal(size), len(pending), len(files))
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(
            f"{folder}: has {decimal(free)} free, and the download needs {decimal(size)}. "
            "Make room, or choose another folder."
        )
    with progress("Downloading", size) as advance:
        list(client.each(lambda transfer: transfer.run(client, advance), pending))
