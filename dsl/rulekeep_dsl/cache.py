"""Where this user's caches live."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path | None:
    """The folder, made if need be. None if it cannot be made: everything works without it."""
    folder = Path(os.environ.get("RULEKEEP_CACHE") or user_cache_path("rulekeep", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    return folder
