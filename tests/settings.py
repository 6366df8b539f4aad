import atexit
import os
import shutil
import tempfile

from tests.servers import Postgres

os.environ["RECSITE_HOME"] = tempfile.mkdtemp(prefix="recsite-test-")
atexit.register(shutil.rmtree, os.environ["RECSITE_HOME"], ignore_errors=True)
if os.environ.get("TEST_DATABASE") == "postgres" and "TEST_DATABASE_URL" not in os.environ:
    _postgres = Postgres().__enter__()
    atexit.register(_postgres.__exit__)
    os.environ["TEST_DATABASE_URL"] = _postgres.url()  # xdist's processes inherit it, and each makes a database there
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["RECSITE_MODEL_BUCKET"] = os.environ["RECSITE_MODEL_FOLDER"] = ""

from recsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
