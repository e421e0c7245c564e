"""Running the application."""

import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from estate.domain.errors import InputError
from estate.pipeline.estate import Estate
from estate.pipeline.hosting import live_site
from estate.pipeline.watching import Watched
from estate.review.app import LARGEST_REQUEST, create_app
from estate.review.desk import Desk


@contextmanager
def reviewing(estate: Estate, port: int, bind: str = "127.0.0.1", url: str = "") -> Iterator[Desk]:
    """Serve the queue for as long as this lasts. `url` is that of an HTTPS proxy in front."""
    origin = _public_origin(url) if url else ""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(bind, port, proxied=bool(origin)))
        desk = Desk(Watched(estate), origin or f"http://localhost:{listener.getsockname()[1]}")
        # A fault in the map or the ledger is reported now, and the first page is not kept waiting.
        desk.overview.look(estate)
        _ = estate.map
        if not (origin or estate.settings.site.url) and estate.settings.host.kind == "directory":
            desk.local_site = stack.enter_context(live_site(estate)).shown
        channels: dict[int, Any] = {}
        server: Any = create_server(
            create_app(desk),
            channels,
            sockets=[listener],
            threads=8,
            ident="estate",
            max_request_body_size=LARGEST_REQUEST,
        )
        (loop := Thread(target=server.run, daemon=True)).start()
        try:
            yield desk
        finally:
            server.task_dispatcher.shutdown()
            # Only the loop's own thread may close its sockets. With none left, it ends.
            server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
            loop.join()


def _public_origin(url: str) -> str:
    origin = url.lower().rstrip("/").removesuffix(":443")
    if not re.fullmatch(r"https://([a-z0-9-]+\.)*[a-z][a-z0-9-]*(:\d+)?", origin):
        raise InputError(
            f'--url: "{url}" should look like https://review.example.org; passkeys need HTTPS '
            "and a name, and the queue cannot live under a path"
        )
    return origin


def _listen(bind: str, port: int, *, proxied: bool) -> socket.socket:
    if not proxied and bind not in ("127.0.0.1", "localhost"):
        raise InputError(
            f"--bind {bind} would let others read the queue over plain HTTP; put it behind an "
            "HTTPS proxy, and name that with `--url`"
        )
    try:
        family = socket.AF_INET6 if ":" in bind else socket.AF_INET
        return socket.create_server((bind, port), family=family)
    except OSError as error:
        raise InputError(
            f"cannot listen on {bind}:{port}: {error.strerror}; choose another with `--port`"
        ) from error
