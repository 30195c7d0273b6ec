"""The host inside an exported site, run without a browser."""

import json
import pickle
from zipfile import ZipFile

from rulekeep.hosts.web.bridge import GAME_FILE, PageHost


def archive_of(site):
    [path] = site.glob("*/game.zip")
    return ZipFile(path)


def host_of(site):
    """Gives a function that makes a request, as the page does."""
    with archive_of(site) as archive:
        host = PageHost(pickle.loads(archive.read(GAME_FILE)))

    def asking(*request):
        reply = json.loads(host.handle(json.dumps(request)))
        return reply.get("value", reply)

    return asking
