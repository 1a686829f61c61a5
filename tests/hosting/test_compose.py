"""No Docker engine is needed: Compose reads its file, and its commands are run as plain processes."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import yaml

from tests.hosting.fleet import Fleet
from tests.hosting.installation import ROOT
from tests.hosting.processes import program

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


def test_its_commands_and_health_checks_work_as_plain_processes(services, new_site, redis):
    site = new_site("postgresql", REDIS_URL=redis.url)
    # What the file says, but for where the two servers are.
    site.env = services["web"]["environment"] | site.env
    site.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    site.env["PYTHONPATH"] = str(ROOT)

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
        process = site.spawn(*arguments).wait_for(ready)
        assert healthy(name)

    fleet = Fleet(site, "Reach", ships=1)
    fleet.advance(years=2)
    fleet.get(f"ships/{fleet.ships[0]}")
    process.wait_for("succeeded")
    assert fleet.gains_recorded(fleet.ships[0]) == 1
    assert [process.stop() for process in site.processes] == [0, 0]
