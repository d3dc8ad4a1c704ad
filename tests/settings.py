"""The real settings in a throw-away data folder: on SQLite, or on PostgreSQL by DATABASE_URL."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("MATHGAMES_") or name in {"EMAIL_URL", "REDIS_URL"}:
        del os.environ[name]  # they describe the developer's own installation

os.environ["MATHGAMES_DATA_DIR"] = tempfile.mkdtemp(prefix="mathgames-tests-")
atexit.register(shutil.rmtree, os.environ["MATHGAMES_DATA_DIR"], ignore_errors=True)

from mathgames.settings import *  # noqa: E402, F403
from mathgames.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In a file, where threads race for the real lock; Django's default is in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
