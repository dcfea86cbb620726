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
PERSON_HEADER = "Muppetnb-Person"
PERSON_VARIABLE = "HTTP_MUPPETNB_PERSON"  # Voilà's name for that header, in a kernel's environment
FOLDER_VARIABLE = "MUPPETNB_FOLDER"


def recognise(handler: "RequestHandler") -> str:
    """The person behind a request. It is a hash, so whoever reads the store's folder can't pose as them."""
    secret = handler.get_cookie(COOKIE) or ""
    if not re.fullmatch("[0-9a-f]{32}", secret):
        secret = secrets.token_hex(16)
    handler.set_cookie(COOKIE, secret, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")
    return f"visitor-{hashlib.sha256(secret.encode()).hexdigest()[:24]}"


def use_visitors_store() -> None:
    """In a page's kernel: from now on, keep and find only this visitor's work."""
    os.chdir(os.environ[FOLDER_VARIABLE])
    Store.use(Store(Folder(Path.cwd()), os.environ[PERSON_VARIABLE]))
