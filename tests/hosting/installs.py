"""Installs SFC Web in each of three ways, and starts it outside the checkout.

It needs a package index, so CI runs it and the test suite does not: python -m tests.hosting.installs
"""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.hosting.installation import ROOT, Site, check_the_demo

UV = (sys.executable, "-m", "uv", "--quiet")
PINS = ("--constraint", ROOT / "requirements.txt")


def run(*command):
    subprocess.run(command, check=True)


def from_a_wheel(folder):
    run(*UV, "build", "--out-dir", folder, ROOT)
    run(*UV, "venv", "--python", sys.executable, folder / "venv")
    run(*UV, "pip", "install", "--python", folder / "venv", *PINS, *folder.glob("*.whl"))


def from_a_git_url(folder):
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "-qq", "--no-compile", *PINS, f"git+{ROOT.as_uri()}")


def as_the_dockerfile_does(folder):
    """Its own pip commands, on only the files that .dockerignore lets through."""
    source = folder / "src"
    source.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).exists():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", folder / "venv")
    for line in re.findall(r"^RUN pip (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        run(folder / "venv/bin/pip", *line.replace("/src", str(source)).split(), "-qq", "--no-compile")


def main():
    for install in (from_a_wheel, from_a_git_url, as_the_dockerfile_does):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            install(folder)
            with closing(Site(folder, sfcweb=[folder / "venv/bin/sfcweb"])) as site:
                site.start("--demo")
                check_the_demo(site)
                assert site.server.stop() == 0, site.server.output
        print(f"Installed {install.__name__.replace('_', ' ')}, it serves the demo.")


if __name__ == "__main__":
    main()
