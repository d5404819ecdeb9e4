"""The addresses at which phones can reach this server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil

from .settings import Settings

# These match the names that Linux, macOS and Windows give to network interfaces.
_WIFI = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_WIRED = re.compile(r"en|eth", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vm|vbox|virtualbox|u?tun|tap|ppp|wg|tailscale|zt|.*vpn",
    re.IGNORECASE,
)
# Each way to listen on every interface has the loopback address that reaches it.
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "*": "127.0.0.1"}


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_addresses() -> list[str]:
    """This computer's addresses, found without sending anything. The Wi-Fi's comes first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not entry.address.startswith(("127.", "169.254."))
    ]
    found.sort(key=lambda interface: _likelihood(*interface), reverse=True)
    return [address for _name, address in found]


def _likelihood(name: str, address: str) -> tuple[bool, ...]:
    """Returns a sort key for how likely phones are to share this network."""
    return (
        not _VIRTUAL.match(name),
        bool(_WIFI.match(name)),
        # At home, .1 is the router. On this computer, it means a network for virtual machines.
        not address.endswith(".1"),
        bool(_WIRED.match(name)),
        address.startswith("192.168."),
        ipaddress.ip_address(address).is_private,
    )


def local_name() -> str:
    """The name by which this computer may announce itself on a home network, or a blank."""
    name = socket.gethostname().partition(".")[0].lower()
    return f"{name}.local" if re.fullmatch("[a-z0-9-]+", name) else ""


def server_addresses(settings: Settings, port: int | None = None) -> list[str]:
    """Returns at least one address for this server, with the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    if settings.host in _EVERY_INTERFACE:
        hosts = network_addresses() or ["localhost"]
    elif ":" in settings.host:
        hosts = [f"[{settings.host.strip('[]')}]"]
    else:
        hosts = [settings.host]
    return [f"http://{host}:{port or settings.port}" for host in hosts]


def server_address(settings: Settings, port: int | None = None) -> str:
    return server_addresses(settings, port)[0]


def own_address(settings: Settings) -> str:
    """Returns the address for this computer's browser, which stays off the Wi-Fi if it can."""
    loopback = _EVERY_INTERFACE.get(settings.host)
    return f"http://{loopback}:{settings.port}" if loopback else server_address(settings)
