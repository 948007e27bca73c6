"""A scratch PostgreSQL server on loopback.

`python -m tests.support.postgres COMMAND…` runs a command with TEST_POSTGRES_URL pointing at one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import free_port

_INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
INSTALLED = _INITDB is not None


class Postgres:
    def __init__(self, folder):
        self._folder = folder
        self._port = free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale")

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def _run(self, program, *arguments):
        command = [Path(_INITDB).with_name(program), "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def scratch_postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop("immediate")


if __name__ == "__main__":
    with scratch_postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": postgres.url})
    sys.exit(status)
