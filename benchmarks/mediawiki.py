"""Real MediaWiki on loopback: a family of wikis in SQLite, each at `/LANG/api.php`."""

import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

INSTALLED = Path("/usr/share/mediawiki")
SETTINGS = Path(__file__).with_name("mediawiki.php")
EXTENSIONS = {"pdo_sqlite", "luasandbox", "intl", "mbstring", "xml"}


def why_unavailable() -> str | None:
    if not (shutil.which("php") and (INSTALLED / "api.php").exists()):
        return "MediaWiki is not installed; run `make system`"
    loaded = subprocess.run(["php", "-m"], capture_output=True, text=True).stdout.split()
    if missing := EXTENSIONS - set(loaded):
        return f"PHP lacks {', '.join(sorted(missing))}; run `make system`"
    return None


class MediaWiki:
    """Each wiki has ParserFunctions, Cite and Scribunto, and anyone may edit it."""

    def __init__(self, folder: Path, port: int) -> None:
        self.folder, self.root = folder, f"http://127.0.0.1:{port}"
        self.api_url = f"{self.root}/{{lang}}/api.php"
        self.environment = os.environ | {"WIKIS_FOLDER": str(folder), "WIKIS_ROOT": self.root}
        self._items = {}

    def link(self, rows: Iterable[Sequence[str]]) -> None:
        """Stand in for Wikidata, with rows of concept, lang and title.

        A page gets its language links and its concept when it is next imported or saved.
        """
        for concept, lang, title in rows:
            self._items.setdefault(concept, {})[lang] = title
        (self.folder / "items.json").write_text(json.dumps(self._items))

    def import_dump(self, lang: str, dump: Path, *flags: str) -> None:
        """Add the dump's pages to a wiki, which is created if need be."""
        if not (database := self.folder / f"{lang}wiki.sqlite").exists():
            shutil.copy(self.folder / "empty.sqlite", database)
        self.maintain("importDump", "--conf", SETTINGS, *flags, dump, lang=lang)

    def maintain(self, script: str, *arguments: str | Path, lang: str = "en") -> None:
        command = ["php", INSTALLED / "maintenance" / f"{script}.php", *arguments]
        environment = self.environment | {"WIKI_LANG": lang}
        ended = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stdout + ended.stderr

    def ask(self, lang: str, **query: object) -> dict[str, Any]:
        query |= {"format": "json", "formatversion": 2}
        url = self.api_url.format(lang=lang)
        answer = httpx.post(url, data=query, timeout=120, trust_env=False).json()
        assert "error" not in answer, answer
        return answer

    def save(self, lang: str, title: str, wikitext: str) -> None:
        self.ask(lang, action="edit", title=title, text=wikitext, token="+\\")

    def rendered(self, lang: str, title: str) -> dict[str, Any]:
        """The page's `text` in HTML, and its `sections`, each with a `level` and a `line`."""
        return self.ask(lang, action="parse", page=title, prop="text|sections")["parse"]

    def requests(self) -> list[dict[str, str]]:
        """The query of every GET request so far."""
        log = self.folder / "requests.jsonl"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []


@contextmanager
def serving_mediawiki(folder: Path) -> Iterator[MediaWiki]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    wikis = MediaWiki(folder, port)
    wikis.link([])
    database = ["--dbtype=sqlite", "--dbname=empty", f"--dbpath={folder}"]
    password = f"--pass={os.urandom(12).hex()}"
    wikis.maintain("install", *database, f"--confpath={folder}", password, "Wikipedia", "Admin")
    router = folder / "router.php"
    router.write_text(f"<?php chdir('{INSTALLED}'); require 'api.php';")
    command = ["php", "-S", f"127.0.0.1:{port}", router]
    environment = wikis.environment | {"MW_CONFIG_FILE": str(SETTINGS)}
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            while not _is_listening(port):
                assert server.poll() is None, Path(log.name).read_text()
                time.sleep(0.02)
            yield wikis
        finally:
            server.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
