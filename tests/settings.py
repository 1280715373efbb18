"""The product's settings, with a data folder of their own: tests never touch a user's catalog."""

import atexit
import os
import shutil
import tempfile

os.environ["CLAIMBOOK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="claimbook-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("CLAIMBOOK_DEBUG", "CLAIMBOOK_PUBLIC", "CLAIMBOOK_ALLOWED_HOSTS", "CLAIMBOOK_SECRET_KEY"):
    os.environ.pop(_name, None)
for _name in ("CLAIMBOOK_PDFS", "CLAIMBOOK_PUBLIC_PDFS"):
    os.environ.pop(_name, None)
os.environ["CLAIMBOOK_EMBEDDING_MODEL"] = "off"  # also for the processes that tests start. See tests/embedding/

from project.settings import *  # noqa: E402, F403
from project.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, so that WAL and locking are real

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow by design

WHITENOISE_AUTOREFRESH = True  # else each new client lists all static files. Servers in processes of their own do

ARXIV_API = ARXIV_PDF = OPENALEX_API = ""  # a test that looks papers up points them at a server of its own
