"""Real processes on loopback, each in a process group of its own, so that a test ends only what it began."""

import glob
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

PATIENCE = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def wait_until(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def program(name, missing):
    # Debian keeps PostgreSQL's server programs off PATH.
    debian = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"))  # noqa: PTH207
    return shutil.which(name) or (
        debian[-1] if debian else pytest.skip(f"needs {missing}: no {name} on PATH")
    )


class Process:
    def __init__(self, command, folder, **options):
        handle, log = tempfile.mkstemp(".log", dir=folder)
        self.log = Path(log)
        self.popen = subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=handle,
            stderr=handle,
            start_new_session=True,
            **options,
        )
        os.close(handle)

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, words):
        wait_until(lambda: words in self.output or self.popen.poll() is not None, repr(words))
        assert words in self.output, self.output
        return self

    def signal_all(self, number):
        os.killpg(self.popen.pid, number)

    def kill(self):
        if self.popen.poll() is None:
            self.signal_all(signal.SIGKILL)
        self.popen.wait()

    def stop(self, number=signal.SIGTERM):
        self.popen.send_signal(number)
        return self.popen.wait(PATIENCE)


class Postgres:
    def __init__(self):
        initdb, self.server = program("initdb", "PostgreSQL"), program("postgres", "PostgreSQL")
        self.folder, self.port, self.made = Path(tempfile.mkdtemp(prefix="sfcweb-pg-")), free_port(), 0
        self.owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        if self.owner:
            shutil.chown(self.folder, **self.owner)
        command = [initdb, "data", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.owner)
        rules = "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        (self.folder / "data/pg_hba.conf").write_text(rules)
        self.start()

    def start(self):
        command = [self.server, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        self.process = Process(command, self.folder, **self.owner)
        wait_until(self.answers, "PostgreSQL")

    def answers(self):
        assert self.process.popen.poll() is None, self.process.output
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def crash(self):
        """An immediate shutdown: nothing is flushed, and the next start recovers from the log."""
        self.process.stop(signal.SIGQUIT)

    def url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of="template0"):
        self.made += 1
        self.execute(f"CREATE DATABASE site{self.made} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(f"site{self.made}")

    def execute(self, sql):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)


class Redis:
    """Keeps nothing on disk, so that a restart loses every queued job."""

    def __init__(self, folder):
        self.server, self.folder, self.port = program("redis-server", "Redis"), folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [self.server, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process(command, self.folder).wait_for("Ready to accept connections")

    def stop(self):
        self.process.kill()

    def freeze(self):
        self.process.signal_all(signal.SIGSTOP)

    def thaw(self):
        self.process.signal_all(signal.SIGCONT)

    def holds(self, task):
        with redis.Redis.from_url(self.url) as client:
            return any(task.encode() in message for message in client.lrange("celery", 0, -1))
