"""File names as CI services want them."""

from __future__ import annotations

import os
from pathlib import Path


def portable(path: str, root: Path | None = None) -> str:
    """With forward slashes, and relative to `root`, or else the current folder, if beneath it."""
    whole, root = Path(os.path.normpath(Path(path).absolute())), root or Path.cwd()
    return (whole.relative_to(root) if whole.is_relative_to(root) else whole).as_posix()
