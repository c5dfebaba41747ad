"""A made-up wiki of any size, as a multistream dump and an API, and a small wiki beside it."""

import bz2
import gzip
import hashlib
import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from benchmarks.planted_wikis import zipf
from wikiweave.progress import progress

PARTNER, SMALL, DATE = "en", "ltg", "20261201"
PAGES_PER_STREAM = 100
TOPICS, OUTLINES = 300, 4093
# Random letters hardly compress. So short articles, which are quick to pack, leave the index
# about 1% of the dump, as English's is.
LETTERS_PER_SECTION = 130
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_NAMES, _SHUFFLE = len(_SYLLABLES) ** 4, 9_576_893
_PAGE = (
    "<page><title>{}</title><ns>0</ns><id>{}</id><revision><id>1</id><text>{}</text></revision>"
    "</page>\n"
)


def title_of(number: int, lang: str = PARTNER) -> str:
    code = number * _SHUFFLE % _NAMES
    a, b, c, d = (_SYLLABLES[code // 70**place % 70] for place in range(4))
    return f"{a}{b} {c}{d}{'' if lang == PARTNER else 's'}".capitalize()


def number_of(title: str) -> int:
    letters = title.lower().replace(" ", "")
    code = sum(_SYLLABLES.index(letters[2 * at : 2 * at + 2]) * 70**at for at in range(4))
    return code * pow(_SHUFFLE, -1, _NAMES) % _NAMES


def wikitext_of(number: int, lang: str = PARTNER) -> str:
    """Articles link to older ones. The small wiki leaves out about a third of the sections."""
    letters, outlines, headings = _material(lang)
    at = number * 1009 % (len(letters) - 2_000)
    text = [f"[[{title_of(1 + number // 7, lang)}]], [[{title_of(1 + number % 997, lang)}]]."]
    for place, topic in enumerate(outlines[number % OUTLINES]):
        if lang == PARTNER or (number + topic) % 3:
            prose = letters[at : (at := at + LETTERS_PER_SECTION)]
            text.append(f"== {headings[topic]} ==\nA{prose} {1800 + (number + 37 * place) % 220}.")
    return "\n".join(text)


@cache
def _material(lang: str) -> tuple[str, list[list[int]], list[str]]:
    rows = zipf(np.random.default_rng(0), TOPICS, (OUTLINES, 5)).tolist()
    alphabet = np.frombuffer(b"abcdefghijklmnopqrstuvwxyz     ", np.uint8)
    letters = np.random.default_rng(list(lang.encode())).choice(alphabet, 1 << 22).tobytes()
    first = _NAMES - TOPICS * len(lang)
    headings = [title_of(first + topic, lang) for topic in range(TOPICS)]
    return letters.decode(), [list(dict.fromkeys(row)) for row in rows], headings


def write_partner(root: Path, articles: int) -> int:
    """Write the dump run, unless it is there. Return the size of its articles."""
    run = _Run(root, PARTNER)
    dump = run.file("pages-articles-multistream.xml.bz2")
    if not run.status.exists():
        index = run.file("pages-articles-multistream-index.txt.bz2")
        with (
            dump.open("wb") as file,
            bz2.open(index, "wt") as lines,
            progress("Writing the partner", articles) as advance,
        ):
            file.write(bz2.compress(_header(PARTNER).encode()))
            for first in range(1, articles + 1, PAGES_PER_STREAM):
                numbers = range(first, min(first + PAGES_PER_STREAM, articles + 1))
                titles, offset = {n: title_of(n) for n in numbers}, file.tell()
                lines.write("".join(f"{offset}:{n}:{title}\n" for n, title in titles.items()))
                pages = (_PAGE.format(title, n, wikitext_of(n)) for n, title in titles.items())
                file.write(bz2.compress("".join(pages).encode()))
                advance(len(numbers))
            file.write(bz2.compress(b"</mediawiki>\n"))
        props = run.page_props({n: n for n in range(1, articles + 1)})
        run.publish(articlesmultistreamdump=[dump, index], pagepropstable=[props])
    return dump.stat().st_size


def write_small_wiki(root: Path, subjects: list[int]) -> None:
    run, by_page = _Run(root, SMALL), dict(enumerate(subjects, 1))
    pages = (_PAGE.format(title_of(n, SMALL), p, wikitext_of(n, SMALL)) for p, n in by_page.items())
    dump = run.file("pages-articles.xml.bz2")
    dump.write_bytes(bz2.compress(f"{_header(SMALL)}{''.join(pages)}</mediawiki>\n".encode()))
    rows = [f"({page},'{PARTNER}','{title_of(number)}')" for page, number in by_page.items()]
    links = run.table("langlinks", ["ll_from", "ll_lang", "ll_title"], rows)
    run.publish(
        articlesdump=[dump], pagepropstable=[run.page_props(by_page)], langlinkstable=[links]
    )


def _header(lang: str) -> str:
    return f"<mediawiki>\n<siteinfo><dbname>{lang}wiki</dbname></siteinfo>\n"


def _concept(number: int) -> str:
    return f"Q{number * _SHUFFLE % _NAMES}"


class _Run:
    def __init__(self, root: Path, lang: str) -> None:
        self.root, self.wiki = root, f"{lang}wiki"
        self.status = root / self.wiki / DATE / "dumpstatus.json"
        self.status.parent.mkdir(parents=True, exist_ok=True)

    def file(self, ending: str) -> Path:
        return self.status.with_name(f"{self.wiki}-{DATE}-{ending}")

    def page_props(self, subjects: dict[int, int]) -> Path:
        rows = [f"({page},'wikibase_item','{_concept(n)}')" for page, n in subjects.items()]
        return self.table("page_props", ["pp_page", "pp_propname", "pp_value"], rows)

    def table(self, name: str, columns: list[str], rows: list[str]) -> Path:
        fields, values = ",\n".join(f"  `{c}` blob" for c in columns), ",\n".join(rows)
        sql = f"CREATE TABLE `{name}` (\n{fields}\n);\nINSERT INTO `{name}` VALUES\n{values};\n"
        (path := self.file(f"{name}.sql.gz")).write_bytes(gzip.compress(sql.encode(), 6))
        return path

    def publish(self, **jobs: list[Path]) -> None:
        listed = {
            job: {"status": "done", "files": {file.name: self._entry(file) for file in files}}
            for job, files in jobs.items()
        }
        (self.root / self.wiki / "index.html").write_text(f'<a href="{DATE}/">{DATE}/</a>')
        self.status.write_text(json.dumps({"jobs": listed}))

    def _entry(self, path: Path) -> dict[str, Any]:
        with path.open("rb") as file:
            sha1 = hashlib.file_digest(file, "sha1").hexdigest()
        return {"size": path.stat().st_size, "url": f"/{path.relative_to(self.root)}", "sha1": sha1}


class Server(ThreadingHTTPServer):
    """The mirror, and the partner's API at `/en/api.php`."""

    def __init__(self, root: Path, articles: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.articles = root, articles
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[int] = []
        """The size of each answer's body."""

    def answer(self, query: dict[str, str]) -> dict[str, Any]:
        if query.get("list") == "random":
            drawn = np.random.default_rng(0).integers(1, self.articles, int(query["rnlimit"]))
            return {"random": [{"title": title_of(number)} for number in drawn.tolist()]}
        pages = []
        for title in query["titles"].split("|"):
            number, revision = number_of(title), {"revid": 1}
            if "content" in query["rvprop"]:
                revision["slots"] = {"main": {"content": wikitext_of(number)}}
            props = {"wikibase_item": _concept(number)}
            found = {"pageid": number, "revisions": [revision], "pageprops": props}
            pages.append({"title": title, "ns": 0, **(found if number <= self.articles else {})})
        return {"pages": pages}


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        path = self.server.root / address.path.lstrip("/")
        path = path / "index.html" if path.is_dir() else path
        if path.name == "api.php":
            answer = json.dumps({"query": self.server.answer(dict(parse_qsl(address.query)))})
            self._start(200, len(body := gzip.compress(answer.encode())), "gzip")
            self.wfile.write(body)
        elif ".." in path.parts or not path.is_file():
            self._start(404, 0)
        elif wanted := self.headers["Range"]:
            first, _, last = wanted.removeprefix("bytes=").partition("-")
            with path.open("rb") as file:
                file.seek(int(first))
                body = file.read(int(last) + 1 - int(first) if last else -1)
            self._start(206, len(body))
            self.wfile.write(body)
        else:
            self._start(200, path.stat().st_size)
            with path.open("rb") as file:
                shutil.copyfileobj(file, self.wfile)

    def _start(self, status: int, size: int, encoding: str = "identity") -> None:
        self.server.sent.append(size)
        self.send_response(status)
        self.send_header("Content-Length", str(size))
        self.send_header("Content-Encoding", encoding)
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(root: Path, articles: int) -> Iterator[Server]:
    with Server(root, articles) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
