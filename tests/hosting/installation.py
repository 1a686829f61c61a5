"""An installation, driven from outside: by its commands, over HTTP, and by reading its database."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import psycopg

from tests.hosting.processes import PATIENCE, Process, free_port

ROOT = Path(__file__).parents[2]
SFCWEB = (sys.executable, ROOT / "manage.py")
SETTINGS = ("SFC_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "PYTHON")
PASSWORD = "seven slow comets"


class Site:
    def __init__(self, folder, sfcweb=SFCWEB, **settings):
        folder.mkdir(exist_ok=True)
        self.folder, self.sfcweb, self.port, self.processes = folder, sfcweb, free_port(), []
        self.data, self.url, self.token = folder / "data", f"http://127.0.0.1:{self.port}", ""
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        self.env |= {"SFC_DATA_DIR": str(self.data), **settings}

    def attempt(self, *arguments):
        command = [str(word) for word in (*self.sfcweb, *arguments)]
        options = {"env": self.env, "cwd": self.folder, "stdin": subprocess.DEVNULL, "timeout": 5 * PATIENCE}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refused(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode != 0, done.stdout
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def spawn(self, *arguments):
        self.processes.append(Process([*self.sfcweb, *arguments], self.folder, env=self.env))
        return self.processes[-1]

    def start(self, *arguments):
        self.server = self.spawn("start", "--port", self.port, *arguments).wait_for("Ctrl-C")
        return self.server

    def start_worker(self):
        self.worker = self.spawn("worker", "--processes", 1).wait_for(" ready.")
        return self.worker

    def gains_jobs(self, state):
        """How many jobs for January gains the worker's log shows as "received" or "succeeded"."""
        return len(re.findall(rf"record_january_gains\S+ {state}", self.worker.output))

    def close(self):
        for process in self.processes:
            process.kill()

    def browser(self, **options):
        return httpx.Client(
            **{"base_url": self.url, "timeout": PATIENCE, "trust_env": False, "verify": False, **options}
        )

    def client(self):
        """For the API, as the GM. Paths start at a campaign's slug."""
        return self.browser(
            base_url=f"{self.url}/api/v1/campaigns", headers={"Authorization": f"Bearer {self.token}"}
        )

    def query(self, sql):
        """Reads the database itself, which is the only way to look without causing a job."""
        url = self.env.get("DATABASE_URL")
        password = self.env.get("PGPASSWORD")
        file = self.data / "sfcweb.sqlite3"
        with closing(psycopg.connect(url, password=password) if url else sqlite3.connect(file)) as db:
            cursor = db.execute(sql)
            rows = cursor.fetchall() if cursor.description else []
            db.commit()
            return rows

    def count(self, rows):
        return self.query(f"SELECT count(*) FROM {rows}")[0][0]


def submit(browser, path, headers=None, **fields):
    """Open a page with a form, and send it."""
    page = browser.get(path)
    assert page.status_code == 200, page.text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return browser.post(path, data={"csrfmiddlewaretoken": token, **fields}, headers=headers)


def sign_in(browser, **options):
    response = submit(browser, "/accounts/login/", username="gm", password=PASSWORD, **options)
    assert response.status_code == 302, response.text
    return response


def become_first_admin(site, browser):
    link = re.search(r"first admin at \w+://[^/]+(\S+)", site.server.output)[1]
    response = submit(browser, link, username="gm", password1=PASSWORD, password2=PASSWORD)
    assert response.status_code == 302, response.text


def check_the_demo(site):
    """The first admin is the demo's GM, and its pages come with every file that they ask for."""
    with site.browser() as browser:
        become_first_admin(site, browser)
        for path in ("/c/demo/", "/c/demo/ships/", "/c/demo/log/", "/admin/", "/api/v1/docs"):
            page = browser.get(path)
            assert page.status_code == 200, path
            files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
            assert files, path
            assert [file for file in files if browser.get(file).status_code != 200] == []
    assert site.query("SELECT role FROM campaigns_membership") == [("gm",)]


def scale(quick, full):
    """A proof's size: SFC_TEST_FULL=1 asks for the figures in docs/reliability.md."""
    return full if os.environ.get("SFC_TEST_FULL") else quick
