import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {
    "requirements.txt": PROJECT["dependencies"],
    "requirements-dev.txt": PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"],
}


def pins(file):
    """Each package's version. A line that is not an exact pin, such as an index or a path, fails here."""
    lines = [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]
    found = {}
    for pin in map(Requirement, lines):
        (exactly,) = pin.specifier
        assert exactly.operator == "=="
        found[canonicalize_name(pin.name)] = exactly.version
    return found


@pytest.mark.parametrize("file", DECLARED)
def test_every_declared_dependency_is_pinned(file):
    pinned = pins(file)
    unmet = [
        str(wanted)
        for wanted in map(Requirement, DECLARED[file])
        if pinned.get(name := canonicalize_name(wanted.name)) is None or pinned[name] not in wanted.specifier
    ]
    assert not unmet, "Regenerate the pins with .ci/pin"


def test_the_tests_run_on_the_versions_that_users_get():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()
