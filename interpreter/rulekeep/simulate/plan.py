"""How some sampling is to be done."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple


class Engine(StrEnum):
    AUTO = auto()
    NATIVE = auto()
    PYTHON = auto()


class Plan(NamedTuple):
    """How many runs to make, on which dice, and where. No `jobs` means every core."""

    runs: int
    seed: int
    engine: Engine = Engine.AUTO
    jobs: int | None = None
    cluster: str | None = None
