"""This user's cache. Everything works without it, and a file that is damaged counts as missing."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from rulekeep_dsl.version import VERSION

CHECKER = Path(__file__).parent
_DIGEST_BYTES = sha256().digest_size
_MOST_OF_A_SORT = 64
_LARGE = 100_000


def cache_folder() -> Path | None:
    """The folder, made if need be. None if it cannot be made."""
    folder = Path(os.environ.get("RULEKEEP_CACHE") or user_cache_path("rulekeep", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    return folder


def digest(key: object) -> str:
    """A short text that stands for some plain values."""
    return sha256(ascii(key).encode()).hexdigest()


def name_for(key: object, suffix: str) -> str:
    """A name for what is made from `key`. No other version of Rulekeep or Python uses it."""
    return f"{digest((VERSION, sys.version, key))}.{suffix}"


@lru_cache
def digest_of(package: Path) -> str:
    """The digest of a package's code, which changes between versions too."""
    code = sha256()
    for folder, inner, names in os.walk(package):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        parent = Path(folder)
        for name in sorted(name for name in names if name.endswith((".py", ".lark"))):
            code.update((parent / name).read_bytes())
    return code.hexdigest()


def has(name: str) -> bool:
    return (folder := cache_folder()) is not None and (folder / name).is_file()


def fetch(name: str) -> bytes | None:
    with suppress(OSError):
        if folder := cache_folder():
            with (folder / name).open("rb", buffering=0) as file:
                checksum, content = file.read(_DIGEST_BYTES), file.read()
            with suppress(OSError):  # What is in use is the last to make room.
                os.utime(folder / name)
            return content if sha256(content).digest() == checksum else None
    return None


def store(name: str, content: bytes) -> None:
    with suppress(OSError):
        if folder := cache_folder():
            partial = folder / f"{name}.{os.urandom(4).hex()}"
            partial.write_bytes(sha256(content).digest() + content)
            _make_room(partial.replace(folder / name))


def _make_room(path: Path) -> None:
    """Drops those like it that were used longest ago. Small files never push out a large one."""
    found = {other: other.stat() for other in path.parent.glob(f"*{path.suffix}")}
    is_large = path.stat().st_size > _LARGE
    alike = [other for other in found if (found[other].st_size > _LARGE) == is_large]
    for old in sorted(alike, key=lambda other: found[other].st_mtime)[:-_MOST_OF_A_SORT]:
        old.unlink()
