"""A program with a token."""

import secrets

from poker.operations import api
from poker.services.api import tokens
from poker.services.staff.roles import Scope


class Caller:
    def __init__(self, site, *scopes, by=None):
        self.site, self.secret = site, tokens.fresh_secret()
        name = f"Bot {len(site.sql('SELECT 1 FROM api_tokens')) + 1}"
        self.id = api.make_token(site.live, by, name, scopes or list(Scope), self.secret).id

    def open(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.secret}"} | (headers or {})
        client = self.site.app.test_client()
        return client.open(f"/api/v1{path}", method=method, headers=headers, **options)

    def get(self, path, **query):
        return self.open("GET", path, query_string=query)

    def post(self, path, key=None, **body):
        headers = {"Idempotency-Key": key or secrets.token_hex()}
        return self.open("POST", path, headers, json=body or None)

    def read(self, path, **query):
        return ok(self.get(path, **query))

    def do(self, path, key=None, **body):
        return ok(self.post(path, key, **body))

    def every(self, path, **query):
        """The items of all its pages."""
        page = self.read(path, **query)
        more = (
            self.every(path, **query | {"cursor": page["next_cursor"]})
            if page["next_cursor"]
            else []
        )
        return page["items"] + more


def ok(answer):
    assert answer.status_code in (200, 201), answer.text
    return answer.json


def error(answer):
    """Its status and its code, once it is seen to have the one shape."""
    assert answer.json.keys() == {"error"}, answer.text
    assert answer.json["error"].keys() == {"code", "message", "fields"}
    return answer.status_code, answer.json["error"]["code"]
