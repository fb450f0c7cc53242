"""The real settings, in a data folder of their own, with the slow safeguards made quick."""

import atexit
import os
import shutil
import tempfile

from jinja2 import FileSystemBytecodeCache

for name in [name for name in os.environ if name.startswith("EMBERWATCH_")]:
    del os.environ[name]
os.environ["EMBERWATCH_DATA_DIR"] = tempfile.mkdtemp(prefix="emberwatch-tests-")
atexit.register(shutil.rmtree, os.environ["EMBERWATCH_DATA_DIR"], ignore_errors=True)
# Playwright keeps an event loop running in the thread where the tests use the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from emberwatch_site.settings import *  # noqa: E402, F403
from emberwatch_site.settings import DATA_DIR, DATABASES, TEMPLATES  # noqa: E402

# No address at all, so that only the `discord` fixture's mock is ever called.
DISCORD_API = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TEMPLATES[0]["OPTIONS"]["environment"] = "tests.fixtures.templates.CheckedEnvironment"
# CI names a folder, so that its many processes compile each template once between them.
if _folder := os.environ.get("COMPILED_TEMPLATES"):
    TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(_folder)

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file and not memory, so that the server's threads meet the same locks as in use.
    _database["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_emberwatch_{os.getpid()}"}
