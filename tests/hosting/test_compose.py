"""No Docker engine is needed: Compose reads its file, and its commands are run as plain processes."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest
import yaml

from tests.hosting.fleet import Fleet
from tests.hosting.installation import ROOT, become_first_admin
from tests.hosting.processes import program, wait_until

pytestmark = pytest.mark.processes


def config(**variables):
    plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose"], capture_output=True).returncode
    )
    compose = ["docker", "compose"] if plugin else [program("docker-compose", "Docker Compose")]
    # An empty file, in place of any .env in the checkout.
    with tempfile.NamedTemporaryFile() as empty:
        return subprocess.run(
            [*compose, "--env-file", empty.name, "config"],
            cwd=ROOT,
            env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables},
            capture_output=True,
            text=True,
        )


@pytest.fixture(scope="module")
def services():
    done = config(POSTGRES_PASSWORD="p@ss/word")
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_there_is_no_default_password():
    done = config()
    assert done.returncode != 0
    assert "POSTGRES_PASSWORD" in done.stderr


def test_every_service_is_watched_and_keeps_its_data_and_only_the_web_is_published(services):
    assert set(services) == {"web", "worker", "postgres", "redis"}
    assert all(service["healthcheck"]["test"] and service["volumes"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["web"]


def test_its_commands_and_health_checks_work_as_plain_processes(services, new_site, postgres, redis):
    # As PostgreSQL's image does at its first start.
    user, password = (services["postgres"]["environment"][f"POSTGRES_{key}"] for key in ("USER", "PASSWORD"))
    postgres.execute(f"CREATE USER {user} PASSWORD '{password}'")
    postgres.execute(f"CREATE DATABASE {user} OWNER {user}")
    ports = {"postgres:5432": postgres.port, "redis:6379": redis.port}

    def on_loopback(value):
        return re.sub("|".join(ports), lambda found: f"127.0.0.1:{ports[found[0]]}", value)

    assert services["web"]["environment"] == services["worker"]["environment"]
    settings = {name: on_loopback(value) for name, value in services["web"]["environment"].items()}
    assert all("127.0.0.1:" in settings[name] for name in ("DATABASE_URL", "REDIS_URL"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    site = new_site(admin=False, PATH=path, PYTHONPATH=str(ROOT), **settings)

    def local(words):
        return [word.replace("8000", str(site.port)).replace("$$", "$") for word in words]

    def healthy(name):
        form, *words = local(services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if form == "CMD-SHELL" else words
        return subprocess.run(command, env=site.env, cwd=site.folder, capture_output=True).returncode == 0

    for name, ready in (("web", "Ctrl-C"), ("worker", " ready.")):
        assert not healthy(name)
        program_name, *arguments = local(services[name]["command"])
        assert program_name == "sfcweb"
        site.spawn(*arguments).wait_for(ready)
        wait_until(partial(healthy, name), f"{name} to be healthy")

    site.server, site.worker = site.processes
    with site.browser() as browser:
        become_first_admin(site, browser)
    site.token = site.run("token", "gm").strip()
    fleet = Fleet(site, "Reach", ships=1)
    fleet.advance(years=2)
    fleet.get(f"ships/{fleet.ships[0]}")
    wait_until(lambda: site.gains_jobs("succeeded"), "the worker")
    assert fleet.gains_recorded(fleet.ships[0]) == 1
    site.run("backup", "nightly.dump")
    site.run("restore", "nightly.dump", "--replace")
    assert [process.stop() for process in site.processes] == [0, 0]
