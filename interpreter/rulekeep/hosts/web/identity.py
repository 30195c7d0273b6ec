"""What lets a page tell its own saves from those of other games on the same host."""

from __future__ import annotations

import platform
from hashlib import sha256
from pathlib import Path

from rulekeep import loading
from rulekeep.hosts.web.views import Json
from rulekeep.play.setup import Playable
from rulekeep_dsl.packs.locate import PackFiles


def identity(game: Playable, packs: list[PackFiles], folder: Path | None) -> Json:
    """A name is not enough, as two authors may choose the same; nor an address, which can change.

    `marks` stand for where the author keeps the game, which outlasts versions and added mods. A
    bundled game is everyone's, so it is known by its mods and by the `folder` that it is written
    to. `texts` stands for the packs' very words.
    """
    manifest = game.manifest
    assert manifest is not None
    own = {
        pack.manifest.name: pack.manifest.folder
        for pack in packs
        if not loading.is_bundled(pack.manifest)
    }
    places = [own[manifest.name]] if manifest.name in own else [*own.values(), folder]
    start = game.setup.start
    texts = [(pack.manifest.data.span.source, *pack.sources) for pack in packs]
    return {
        "name": manifest.name,
        "title": _digest(manifest.text("title"), start),
        "packs": [pack.manifest.name for pack in packs],
        "marks": [_digest(platform.node(), str(at.resolve()), start) for at in places if at],
        "texts": _digest(start, *(source.text for sources in texts for source in sources)),
    }


def _digest(*texts: str) -> str:
    return sha256(ascii(texts).encode()).hexdigest()[:16]
