import resource
import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand

from engine.limits import KB

# Longer than proxies keep an idle connection. Otherwise one may send a request just as we close.
_PATIENCE_SECONDS = 660

# Every connection inherits these from the listening socket.
_SOCKET_OPTIONS = (
    # The kernel drops a client that has vanished, or that takes nothing for so long.
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    (socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 60),
    (socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _PATIENCE_SECONDS * 1000),
    # Or megabytes of a download would be made and queued for each client that is not reading.
    (socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 64 * KB),
)


class Command(BaseCommand):
    help = "One of the web server's processes, as `arena serve` starts it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("descriptor", type=int, help="of a socket that is listening")

    def handle(self, *arguments: Any, **options: Any) -> None:
        listener = socket.socket(fileno=options["descriptor"])
        for option in _SOCKET_OPTIONS:
            listener.setsockopt(*option)
        # A connection takes a descriptor, and systemd starts a service with only 1,024.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        config = uvicorn.Config(
            "arena.asgi:application",
            http="h11",  # httptools would keep headers of any length
            h11_max_incomplete_event_size=64 * KB,
            loop="asyncio",
            ws="none",
            lifespan="off",
            timeout_keep_alive=_PATIENCE_SECONDS,
            proxy_headers=False,  # Django reads them, by the rule in the settings
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",  # its warnings are about clients' mistakes
        )
        uvicorn.Server(config).run([listener])
