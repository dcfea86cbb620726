"""Who is visiting: a secret in a browser's cookie, which stands for a person in the store."""

import hashlib
import os
import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from muppetnb.storage import Store
from muppetnb.storage.place import Folder

if TYPE_CHECKING:
    from tornado.web import RequestHandler

COOKIE = "muppetnb-visitor"
COOKIE_DAYS = 400  # the longest that browsers allow; each visit renews it
PERSON_VARIABLE = "MUPPETNB_PERSON"
FOLDER_VARIABLE = "MUPPETNB_FOLDER"


def recognise(handler: "RequestHandler", secure: bool = False) -> str:
    """The person behind a request, who is given a cookie if they have none."""
    secret = _secret_of(handler) or secrets.token_hex(16)
    handler.set_cookie(COOKIE, secret, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax", secure=secure)
    return _person(secret)


def returning_visitor(handler: "RequestHandler") -> str | None:
    secret = _secret_of(handler)
    return secret and _person(secret)


def enter_folder() -> Folder:
    """In a page's kernel: go to the server's folder."""
    os.chdir(os.environ[FOLDER_VARIABLE])
    return Folder(Path.cwd())


def use_visitors_store() -> None:
    """In a page's kernel: from now on, keep and find only this visitor's work."""
    Store.use(Store(enter_folder(), os.environ[PERSON_VARIABLE]))


def _secret_of(handler: "RequestHandler") -> str | None:
    secret = handler.get_cookie(COOKIE) or ""
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else None


def _person(secret: str) -> str:
    """A hash, so that whoever reads the store's folder can't pose as them."""
    return f"visitor-{hashlib.sha256(secret.encode()).hexdigest()[:24]}"
