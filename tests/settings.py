"""The real settings, kept away from real data."""

import atexit
import os
import shutil
import tempfile

os.environ["SFC_DATA_DIR"] = tempfile.mkdtemp(prefix="sfcweb-test-")
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("SFC_TEST_DATABASE_URL", "")
# Playwright runs an event loop in the thread that the tests use.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
atexit.register(shutil.rmtree, os.environ["SFC_DATA_DIR"], ignore_errors=True)

from sfcweb.settings import *  # noqa: F403
from sfcweb.settings import DATA_DIR, DATABASES

# SQLite's is a file, since a database in memory has no WAL and no second connection.
on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {
    "NAME": str(DATA_DIR / "test.sqlite3") if on_sqlite else f"test_sfcweb_{os.getpid()}"
}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
