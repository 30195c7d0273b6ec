"""The seed of a game or a run that nobody has given one."""

from random import SystemRandom


def seed_or_any(seed: int | None = None) -> int:
    return SystemRandom().randrange(10**9) if seed is None else seed
