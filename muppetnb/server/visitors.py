"""Who is visiting: a secret in a browser's cookie, which stands for a person in the store."""

import hashlib
import re
import secrets
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tornado.web import RequestHandler

COOKIE = "muppetnb-visitor"
COOKIE_DAYS = 400  # the longest that browsers allow; each visit renews it


def recognise(handler: "RequestHandler", secure: bool = False) -> str:
    """The person behind a request, who is given a cookie if they have none."""
    secret = _secret_of(handler) or secrets.token_hex(16)
    handler.set_cookie(COOKIE, secret, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax", secure=secure)
    return _person(secret)


def returning_visitor(handler: "RequestHandler") -> str | None:
    secret = _secret_of(handler)
    return secret and _person(secret)


def _secret_of(handler: "RequestHandler") -> str | None:
    secret = handler.get_cookie(COOKIE) or ""
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else None


def _person(secret: str) -> str:
    """A hash, so that whoever reads the store's folder can't pose as them."""
    return f"visitor-{hashlib.sha256(secret.encode()).hexdigest()[:24]}"
