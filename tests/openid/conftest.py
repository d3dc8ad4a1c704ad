"""An OpenID Connect provider on loopback, which signs in whoever the test says."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import requests
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLIENT_ID, CLIENT_SECRET = "mathgames", "shared-secret"


class Provider(HTTPServer):
    def __init__(self, key):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/{secrets.token_hex(4)}"
        self.issuer = self.url
        self.published_key = self.signing_key = key
        self.claims = {}
        self.grants = {}

    def discovery(self):
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["RS256"],
        }

    def authorize(self, asked):
        code = secrets.token_hex()
        self.grants[code] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def token(self, form, authorization):
        if base64.b64decode(authorization.split()[-1]).decode() != f"{CLIENT_ID}:{CLIENT_SECRET}":
            return {"error": "invalid_client"}
        asked = self.grants.pop(form.get("code"), {})
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        if asked.get("code_challenge") != base64.urlsafe_b64encode(digest).decode().rstrip("="):
            return {"error": "invalid_grant"}
        now = int(time.time())
        usual = {"iss": self.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 300}
        claims = usual | {"nonce": asked["nonce"]} | self.claims
        header = {"alg": "RS256", "kid": self.published_key.kid}
        id_token = jwt.encode(header, claims, self.signing_key)
        return {"access_token": "unused", "token_type": "Bearer", "id_token": id_token}

    def visit(self, client, start="/staff/openid/", **claims):
        """Goes from our button to the provider, and gives the address that leads back."""
        self.claims = claims
        with requests.Session() as browser:
            browser.trust_env = False
            there = browser.get(client.get(start).url, allow_redirects=False, timeout=60)
        return there.headers["Location"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        if address.path.endswith("/authorize"):
            self.send_response(302)
            self.send_header("Location", self.server.authorize(dict(parse_qsl(address.query))))
            self.end_headers()
        elif address.path.endswith("/keys"):
            self.reply(KeySet([self.server.published_key]).as_dict(private=False))
        else:
            self.reply(self.server.discovery())

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.reply(self.server.token(form, self.headers["Authorization"]))

    def reply(self, body):
        self.send_response(400 if "error" in body else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def keys():
    return [RSAKey.generate_key(2048, auto_kid=True) for _ in range(2)]


@pytest.fixture
def provider(db, settings, keys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider(keys[0]) as provider:
        threading.Thread(target=provider.serve_forever, args=[0.01]).start()
        settings.OPENID_PROVIDER = {
            "issuer": provider.url,
            "name": "Oak Trust",
            "client_id": CLIENT_ID,
            "client_secret": CLIENT_SECRET,
        }
        yield provider
        provider.shutdown()
