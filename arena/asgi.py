"""The site as `run_web` serves it: Django on a few threads, none of which waits for a client.

The server's event loop does all the waiting. A thread is used only to answer a request that has
wholly arrived, or to make the next piece of a download once the last has been taken.

Django's own ASGI handler would not do. It keeps a body of any size, reads a download whole into
memory, and starts a thread and a database connection for each request, without limit.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.dispatch import receiver
from django.http import FileResponse
from django.urls import reverse

from arena.config import DOWNLOAD_THREADS, PAGE_THREADS
from arena.services.common.refusals import RefusalError
from arena.services.games import availability
from arena.web.common import request_bodies
from arena.web.common.middleware import REFUSAL
from engine.limits import KB

Scope = Mapping[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_ADDRESS_BYTES = 4 * KB
_SMALL_FILE_BYTES = 128 * KB  # a static file up to this is sent whole
_PIECE_BYTES, _PIECE_SECONDS = 64 * KB, 0.05  # a download's turn ends at either

_django: Callable[..., Any] = get_wsgi_application()
_pages = ThreadPoolExecutor(PAGE_THREADS)
_downloads = ThreadPoolExecutor(DOWNLOAD_THREADS)  # apart, so that no page queues behind them
_pieces_under_way = 0

_GAMES_SECONDS = 5.0  # between two looks at whether another web server has changed the games
_next_look = 0.0


@receiver(request_started)
def _follow_the_games(**_: object) -> None:
    global _next_look
    if time.monotonic() >= _next_look:
        if _next_look:  # until the first look is done, every request must wait for one
            _next_look = time.monotonic() + _GAMES_SECONDS
        with suppress(DatabaseError):  # which the request itself will meet
            availability.refresh()
            _next_look = time.monotonic() + _GAMES_SECONDS


# Loads every view now, while the other process can take the visitors, and keeps the garbage
# collector from looking through them again. Either would hold up a thread that is writing.
reverse("home")
gc.freeze()


async def application(scope: Scope, receive: request_bodies.Receive, send: Send) -> None:
    environ = _environ(scope)
    with request_bodies.new_body(scope["path"]) as body:
        environ["wsgi.input"] = body.file
        try:
            if len(scope["raw_path"]) + len(scope["query_string"]) > _ADDRESS_BYTES:
                raise RefusalError("The address is too long.", status=414)
            if not await body.read(request_bodies.announced_size(environ), receive):
                return
        except RefusalError as refusal:
            environ[REFUSAL] = refusal
        start, response = await asyncio.wrap_future(_pages.submit(_respond, environ))
    await send(start)
    if isinstance(response, bytes):
        await send({"type": "http.response.body", "body": response})
    else:
        await _stream(response, receive, send)


def _environ(scope: Scope) -> dict[str, Any]:
    """The request as WSGI describes it."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": (scope["client"] or [""])[0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # or `X_Forwarded_For` would pass for the proxy's `X-Forwarded-For`
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    # A tunnel on this machine is believed even when no proxy is set up, so that forms work in it.
    is_local = environ["REMOTE_ADDR"] in ("127.0.0.1", "::1")
    is_secure = is_local and environ.get("HTTP_X_FORWARDED_PROTO") == "https"
    return environ | {"wsgi.url_scheme": "https" if is_secure else "http"}


def _respond(environ: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    """Runs Django. Returns the message that starts the answer, and its bytes or its stream."""
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [(k.encode(), v.strip().encode("latin-1")) for k, v in headers]

    response = _django(environ, start_response)
    is_wanted = environ["REQUEST_METHOD"] != "HEAD"
    is_small = int(response.get("Content-Length", sys.maxsize)) <= _SMALL_FILE_BYTES
    if response.streaming and is_wanted and not is_small:
        return start, response
    with closing(response):
        return start, response.getvalue() if is_wanted else b""


async def _stream(response: Any, receive: request_bodies.Receive, send: Send) -> None:
    """Sends a streamed response as fast as the client takes it, until it ends or they leave."""
    pool = _pages if isinstance(response, FileResponse) else _downloads
    chunks = iter(response)
    has_left = asyncio.create_task(_until_disconnected(receive))
    try:
        while piece := await _make_piece(pool, chunks):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            if has_left.done():
                return
        await send({"type": "http.response.body"})
    finally:
        has_left.cancel()
        _pages.submit(response.close)


async def _make_piece(pool: ThreadPoolExecutor, chunks: Iterator[bytes]) -> bytes:
    """Makes a download's next piece on a thread.

    Threads swap more often meanwhile, or a page would wait 5 ms after each of its queries.
    """
    global _pieces_under_way
    _pieces_under_way += 1
    sys.setswitchinterval(0.0005)
    try:
        return await asyncio.wrap_future(pool.submit(_next_piece, chunks))
    finally:
        _pieces_under_way -= 1
        if not _pieces_under_way:
            sys.setswitchinterval(0.005)


def _next_piece(chunks: Iterator[bytes]) -> bytes:
    """Joins the next few chunks of a download. The piece is empty only at the end."""
    close_old_connections()  # as at the start of a request, for this may be on another thread
    piece, ends = bytearray(), time.monotonic() + _PIECE_SECONDS
    for chunk in chunks:
        piece += chunk
        if len(piece) >= _PIECE_BYTES or (piece and time.monotonic() > ends):
            break
    return bytes(piece)


async def _until_disconnected(receive: request_bodies.Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
