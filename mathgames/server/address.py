"""Where the server listens, and the address that people reach it at."""

import errno
import os
import socket
from ipaddress import ip_address

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

LOOPBACK = "127.0.0.1"


def add_host_argument(parser: CommandParser) -> None:
    parser.add_argument("--host", default=LOOPBACK, help=f"default: {LOOPBACK}")


def add_port_argument(parser: CommandParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}; choose one from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use; stop what uses it, or choose another port."
        else:
            reason = (error.strerror or str(error)).partition(" (while")[0]
            message = f"Cannot listen on {host}, port {port} ({reason})."
        raise CommandError(message) from error


def own_url(host: str, port: int) -> str:
    """The address of a bound socket."""
    if ip_address(host).is_unspecified:
        host = socket.gethostname().lower()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_variables(host: str, port: int) -> dict[str, str]:
    """The environment that gives the children their address."""
    if os.environ.get("MATHGAMES_BASE_URL", "").strip():
        return {"MATHGAMES_BASE_URL": settings.BASE_URL}
    variables = {"MATHGAMES_BASE_URL": own_url(host, port)}
    if not ip_address(host).is_loopback and not os.environ.get("MATHGAMES_ALLOWED_HOSTS"):
        # Tablets may know this machine by any name. No link is ever built from the Host header.
        variables["MATHGAMES_ALLOWED_HOSTS"] = "*"
    return variables
