"""A loopback stand-in for MediaWiki's Action API, at `/LANG/api.php`."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Wikis(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/{{lang}}/api.php"
        self.pages, self.redirects, self.faults, self.requests = {}, {}, [], []
        self.tokens = []

    def add(self, **versions):
        """Each version is a title and its wikitext."""
        for lang, (title, text) in versions.items():
            others = [{"lang": k, "title": t} for k, (t, _) in versions.items() if k != lang]
            self.pages[lang, title] = text, others

    def answer(self, lang, query):
        """One language link at a time, and the text last, so that every client must continue."""
        if query.get("list") == "random":
            return {"query": {"random": [{"title": t} for code, t in self.pages if code == lang]}}
        turn = int(query.get("llcontinue", 0))
        answer = {"query": {"normalized": [], "redirects": [], "pages": []}}
        for title in query["titles"].split("|"):
            tidied = title[0].upper() + title[1:].replace("_", " ")
            reached = self.redirects.get((lang, tidied), tidied)
            for kind, old, new in (("normalized", title, tidied), ("redirects", tidied, reached)):
                answer["query"][kind] += [{"from": old, "to": new}] * (old != new)
            text, others = self.pages.get((lang, reached), (None, []))
            wanted = "langlinks" in query.get("prop", "")
            others = [o for o in others if wanted and query.get("lllang", o["lang"]) == o["lang"]]
            page = {"ns": 0, "title": reached}
            if text is None:
                page["missing"] = True
            elif turn < len(others):
                page["langlinks"] = [others[turn]]
                answer["continue"] = {"llcontinue": str(turn + 1), "continue": "||"}
            else:
                page["revisions"] = [{"slots": {"main": {"content": text}}}]
            answer["query"]["pages"].append(page)
        return answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.requests.append((query, self.headers["User-Agent"], time.time()))
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.server.tokens.append(self.headers["Authorization"])
        if isinstance(fault, tuple):
            status, headers = fault
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            return self.end_headers()
        if fault == "hang":
            return time.sleep(0.5)
        body = {"lag": '{"error": {"code": "maxlag"}}', "page": "<html>"}.get(fault)
        self.send_response(200)
        self.send_header("Retry-After", "1")
        self.end_headers()
        lang = address.path.split("/")[1]
        return self.wfile.write((body or json.dumps(self.server.answer(lang, query))).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving_wikis():
    with Wikis() as wikis:
        threading.Thread(target=wikis.serve_forever, args=[0.01], daemon=True).start()
        yield wikis
        wikis.shutdown()
