"""A strict stand-in for MediaWiki's OAuth 2.0 endpoints. Its login page takes a name."""

import base64
import hashlib
import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

CLIENT_ID, SECRET = "client", "secret"
ACCOUNTS = {"Ana": 1, "Ben": 2, "Mia": 3, "Blocked": 4, "Ana Renamed": 1}
LOGIN = (
    b'<form method="post"><input name="user" aria-label="Username"><button>Allow</button></form>'
)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/oauth2/authorize"):
            return self._answer(200, LOGIN, {"Content-Type": "text/html"})
        user = self.server.tokens.get(self.headers.get("Authorization", "").removeprefix("Bearer "))
        if self.path != "/oauth2/resource/profile" or user is None:
            return self._json(401, error="invalid_token")
        return self._json(200, sub=str(ACCOUNTS[user]), username=user, blocked=user == "Blocked")

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path.startswith("/oauth2/authorize"):
            asked, code = dict(parse_qsl(urlsplit(self.path).query)), secrets.token_hex()
            self.server.codes[code] = asked | form
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            return self._answer(303, b"", {"Location": back})
        grant = self.server.codes.pop(form.get("code"), {})
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        given = (
            *map(form.get, ("grant_type", "client_id", "client_secret", "redirect_uri")),
            challenge,
        )
        agreed = map(grant.get, ("redirect_uri", "code_challenge"))
        if given != ("authorization_code", CLIENT_ID, SECRET, *agreed):
            return self._json(400, error="invalid_grant")
        self.server.tokens[token := secrets.token_hex()] = grant["user"]
        return self._json(200, access_token=token, token_type="Bearer", expires_in=3600)

    def _json(self, status, **content):
        self._answer(status, json.dumps(content).encode(), {"Content-Type": "application/json"})

    def _answer(self, status, body, headers):
        self.send_response(status)
        for header in (*headers.items(), ("Content-Length", len(body))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving_oauth():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.codes, server.tokens = {}, {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/oauth2"
        server.shutdown()
