"""What all tests share: seeded properties, warm caches, and ways to write and run a pack."""

import gc
import json
import os
import signal
import sys
from functools import lru_cache
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from rulekeep.backends.python import statements
from rulekeep.hosts.cli import main
from rulekeep_dsl.syntax import engine

pytest_plugins = ["beasts_pack", "charms_pack", "foes_pack", "vault_pack"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    # Building the grammar's tables takes seconds, so all workers, subprocesses and runs share one
    # cache. What it holds is keyed by the grammar, the checker and the packs, and is never stale.
    os.environ["RULEKEEP_CACHE"] = str(config.rootpath / ".pytest_cache" / "rulekeep")
    # Otherwise each subprocess would compile all of the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Pipes on Windows would otherwise use its local code page.
    os.environ["PYTHONIOENCODING"] = "utf-8"


@pytest.fixture(scope="session", autouse=True)
def do_the_same_work_once():
    """Most of the cost of a test is parsing or compiling a game as the last one did."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "parse", lru_cache(maxsize=20_000)(engine.parse))
        patch.setattr(statements, "compile", lru_cache(maxsize=32)(compile), raising=False)
        yield


@pytest.fixture(scope="module", autouse=True)
def collect_only_what_is_new():
    """What outlives a file's tests, such as those parse trees, is not scanned again."""
    yield
    gc.collect()
    gc.freeze()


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


@pytest.fixture
def result(rulekeep):
    def evaluate(expression, *options):
        ran = rulekeep("run", "--json", *options, expression)
        assert ran.exit_code == 0, ran.output
        return json.loads(ran.stdout)["result"]

    return evaluate
