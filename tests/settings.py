import atexit
import os
import shutil
import tempfile

os.environ["RECSITE_HOME"] = tempfile.mkdtemp(prefix="recsite-test-")
atexit.register(shutil.rmtree, os.environ["RECSITE_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""

from recsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
