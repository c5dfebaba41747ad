"""Real MariaDB, on a folder and a socket of its own. It listens on no port."""

import getpass
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PROGRAMS = {
    name: shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    for name in ("mariadbd", "mariadb", "mariadb-install-db")
}


def why_unavailable():
    return None if all(PROGRAMS.values()) else "MariaDB is not installed; run `make system`"


class MariaDB:
    def __init__(self, socket):
        self._client = [PROGRAMS["mariadb"], "--no-defaults", f"--socket={socket}", "--user=root"]

    def run(self, sql, *flags):
        command = [*self._client, "--batch", "--skip-column-names", *flags]
        return subprocess.run(command, input=sql.encode(), capture_output=True, timeout=120)

    def rows(self, sql, *flags):
        """In the database `cx`."""
        done = self.run(sql, *flags, "cx")
        assert done.returncode == 0, done.stderr
        lines = done.stdout.decode().split("\n")[:-1]
        return [tuple(map(_unescaped, line.split("\t"))) for line in lines]


def _unescaped(cell):
    parts = cell.split("\\\\")
    return "\\".join(
        p.replace("\\n", "\n").replace("\\t", "\t").replace("\\0", "\0") for p in parts
    )


@contextmanager
def serving_mariadb():
    # A socket's path must be short, which pytest's folders may not be.
    with TemporaryDirectory() as name:
        folder = Path(name)
        options = [
            "--no-defaults",
            f"--datadir={folder / 'data'}",
            f"--user={getpass.getuser()}",
            "--innodb-log-file-size=8M",
        ]
        install = [PROGRAMS["mariadb-install-db"], *options, "--skip-test-db"]
        subprocess.run(
            [*install, "--auth-root-authentication-method=normal"], check=True, capture_output=True
        )
        socket, log = folder / "socket", folder / "log"
        own = f"--socket={socket}", f"--log-error={log}", f"--pid-file={folder / 'pid'}"
        limits = "--skip-networking", "--max-allowed-packet=1M"
        with subprocess.Popen([PROGRAMS["mariadbd"], *options, *own, *limits]) as server:
            try:
                database, deadline = MariaDB(socket), time.monotonic() + 60
                while database.run("SELECT 1").returncode:
                    assert server.poll() is None, log.read_text()
                    assert time.monotonic() < deadline, log.read_text()
                    time.sleep(0.1)
                yield database
            finally:
                server.kill()
