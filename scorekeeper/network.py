"""The address at which other phones can reach this server."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

from .settings import Settings

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "vmware",
    "virtualbox",
    "tun",
    "utun",
)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_address() -> str | None:
    """This computer's likeliest address on the home network, found without sending anything."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not a.address.startswith("192.168."), a.address)
        for name, addresses in psutil.net_if_addrs().items()
        for a in addresses
        if name in up and a.family == socket.AF_INET
        if not a.address.startswith(("127.", "169.254."))
    ]
    return min(found)[-1] if found else None


def server_address(settings: Settings, port: int | None = None) -> str:
    if settings.public_url:
        return settings.public_url
    host = settings.host
    if host in ("0.0.0.0", "::", "*"):
        host = network_address() or "localhost"
    return f"http://{f'[{host}]' if ':' in host else host}:{port or settings.port}"
