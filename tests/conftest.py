import os
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from rulekeep.cli import main

pytest_plugins = ["beasts_pack", "foes_pack", "vault_pack"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["RULEKEEP_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def make_pack(tmp_path):
    """Writes a pack from file names and their text or bytes, and gives its folder."""

    def make(files, name="sample", requires=()):
        folder = tmp_path / name
        manifest = f"name: {name}\nversion: 1.0.0\nrequires: {list(requires)}\n"
        for relative, content in {"pack.yaml": manifest, **files}.items():
            path = folder / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return folder

    return make


@pytest.fixture(scope="session")
def rulekeep():
    """Runs the command in this process. A traceback fails the test."""

    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run
