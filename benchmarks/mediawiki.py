"""Real MediaWiki on loopback: a family of wikis in SQLite, each at `/LANG/api.php`."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

INSTALLED = Path("/usr/share/mediawiki")
SETTINGS = Path(__file__).with_name("mediawiki.php")
EXTENSIONS = {"pdo_sqlite", "luasandbox", "intl", "mbstring", "xml"}


def why_unavailable():
    if not (shutil.which("php") and (INSTALLED / "api.php").exists()):
        return "MediaWiki is not installed; run `make system`"
    loaded = subprocess.run(["php", "-m"], capture_output=True, text=True).stdout.split()
    if missing := EXTENSIONS - set(loaded):
        return f"PHP lacks {', '.join(sorted(missing))}; run `make system`"
    return None


class MediaWiki:
    """Each wiki has ParserFunctions, Cite and Scribunto, and anyone may edit it."""

    def __init__(self, folder, port):
        self.folder, self.root = folder, f"http://127.0.0.1:{port}"
        self.api_url = f"{self.root}/{{lang}}/api.php"
        self.environment = os.environ | {"WIKIS_FOLDER": str(folder), "WIKIS_ROOT": self.root}
        self._items = {}

    def link(self, rows):
        """Stand in for Wikidata, with rows of concept, lang and title.

        A page gets its language links and its concept when it is next imported or saved.
        """
        for concept, lang, title in rows:
            self._items.setdefault(concept, {})[lang] = title
        (self.folder / "items.json").write_text(json.dumps(self._items))

    def import_dump(self, lang, dump, *flags):
        """Add the dump's pages to a wiki, which is created if need be."""
        if not (database := self.folder / f"{lang}wiki.sqlite").exists():
            shutil.copy(self.folder / "empty.sqlite", database)
        self.maintain("importDump", "--conf", SETTINGS, *flags, dump, lang=lang)

    def maintain(self, script, *arguments, lang="en"):
        command = ["php", INSTALLED / "maintenance" / f"{script}.php", *arguments]
        environment = self.environment | {"WIKI_LANG": lang}
        ended = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stdout + ended.stderr

    def ask(self, lang, **query):
        query |= {"format": "json", "formatversion": 2}
        url = self.api_url.format(lang=lang)
        answer = httpx.post(url, data=query, timeout=120, trust_env=False).json()
        assert "error" not in answer, answer
        return answer

    def save(self, lang, title, wikitext):
        self.ask(lang, action="edit", title=title, text=wikitext, token="+\\")

    def rendered(self, lang, title):
        """The page's `text` in HTML, and its `sections`, each with a `level` and a `line`."""
        return self.ask(lang, action="parse", page=title, prop="text|sections")["parse"]

    def requests(self):
        """The query of every GET request so far."""
        log = self.folder / "requests.jsonl"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []


@contextmanager
def serving_mediawiki(folder):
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


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
