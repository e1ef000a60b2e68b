"""Private PostgreSQL and MariaDB servers, from the system's packages. Each yields its URL.

As a program, it runs a command with one of them in TEST_DATABASE_URL:

    python -m tests.support.databases postgresql ./run test tests/matches/archive
"""

import contextlib
import os
import pwd
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.processes import find_program, free_port, listening, server

PASSWORD = "scorecast"


@contextlib.contextmanager
def postgresql():
    port = str(free_port())
    with _workplace() as (folder, owner):
        data, password = folder / "data", folder / "password"
        password.write_text(PASSWORD)
        password.chmod(0o644)
        _run(
            [_program("initdb"), data, "--no-sync", "--encoding=UTF8", "--locale=C"],
            ["--username=scorecast", f"--pwfile={password}", "--auth=scram-sha-256"],
            owner,
        )
        probe = [_program("pg_isready"), "--quiet", "--host=127.0.0.1", "--port", port]
        with server(
            [_program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"],
            log=folder / "log",
            ready=lambda: subprocess.run(probe).returncode == 0,
            **owner,
        ) as process:
            try:
                yield f"postgres://scorecast:{PASSWORD}@127.0.0.1:{port}/postgres"
            finally:
                process.send_signal(signal.SIGINT)  # on SIGTERM it waits for every client to leave
                process.wait()


@contextlib.contextmanager
def mariadb():
    port = free_port()
    with _workplace() as (folder, owner):
        options = ["--no-defaults", f"--datadir={folder / 'data'}", "--innodb-log-file-size=16M"]
        _run([_program("mariadb-install-db"), *options], ["--skip-test-db"], owner)
        setup = folder / "setup.sql"
        setup.write_text(
            "CREATE DATABASE scorecast;\n"
            f"GRANT ALL ON *.* TO scorecast@'127.0.0.1' IDENTIFIED BY '{PASSWORD}';\n"
        )
        setup.chmod(0o644)
        options += [
            "--bind-address=127.0.0.1",
            f"--port={port}",
            f"--socket={folder / 'socket'}",
            f"--init-file={setup}",
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            "--innodb-flush-log-at-trx-commit=0",
        ]
        log = folder / "log"
        with server(
            [_program("mariadbd"), *options],
            log=log,
            ready=lambda: "ready for connections" in log.read_text() and listening(port),
            **owner,
        ):
            yield f"mysql://scorecast:{PASSWORD}@127.0.0.1:{port}/scorecast"


SERVERS = {"postgresql": postgresql, "mariadb": mariadb}


@contextlib.contextmanager
def _workplace():
    """Yield a folder and the `Popen` options of its owner. Neither server will run as root."""
    with tempfile.TemporaryDirectory(prefix="database-") as folder:
        owner = {"cwd": folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        yield Path(folder), owner


def _program(name):
    if program := find_program(name):
        return program
    raise RuntimeError(f"{name} is not installed: apt-get install postgresql mariadb-server")


def _run(command, options, owner):
    done = subprocess.run([*command, *options], capture_output=True, text=True, **owner)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


if __name__ == "__main__":
    with SERVERS[sys.argv[1]]() as url:
        sys.exit(subprocess.call(sys.argv[2:], env={**os.environ, "TEST_DATABASE_URL": url}))
