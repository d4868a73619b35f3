"""The product's settings in a scratch home. DATABASE_URL and REDIS_URL choose the services, as in production."""

import atexit
import os
import shutil
import tempfile
import uuid

os.environ["RATIFACT_HOME"] = tempfile.mkdtemp(prefix="ratifact-test-")
atexit.register(shutil.rmtree, os.environ["RATIFACT_HOME"], ignore_errors=True)
for _name in ("RATIFACT_URL", "RATIFACT_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
    os.environ.pop(_name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, HOME  # noqa: E402

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file, so that threads share it and the locks are real.
    _database["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_ratifact_{uuid.uuid4().hex[:8]}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client loads the middleware anew, and WhiteNoise would list every static file each time.
WHITENOISE_AUTOREFRESH = True
