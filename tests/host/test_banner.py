import socket
from types import SimpleNamespace

import click
import psutil
import pytest
import segno

from scorekeeper.host.banner import print_banner, qr_code
from scorekeeper.network import server_address
from scorekeeper.settings import read_settings


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(interfaces, down=()):
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in interfaces.items()
        }
        stats = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return plug_in


@pytest.mark.parametrize(
    ("home", "address"),
    [
        ("Wi-Fi", "10.0.0.23"),
        ("en0", "172.20.10.2"),
        ("wlp3s0", "192.168.178.40"),
        ("Ethernet", "192.168.1.20"),
        ("enp2s0", "192.168.86.20"),
    ],
)
def test_the_home_network_beats_virtual_machines_and_vpns(plug_in, home, address):
    others = {
        "lo": "127.0.0.1",
        "Ethernet 2": "192.168.56.1",  # VirtualBox on Windows
        "Ethernet 3": "10.8.0.6",  # a company's VPN
        "vEthernet (WSL)": "172.17.80.1",
        "NordLynx": "10.5.0.2",
        "bridge100": "192.168.64.1",
        "utun4": "192.168.0.7",
        "wg0": "192.168.2.2",
        "tailscale0": "100.64.0.9",
        "docker0": "172.17.0.1",
        "wlan1": "192.168.0.2",
    }
    plug_in(others | {home: address}, down=["wlan1"])
    assert server_address(read_settings({})) == f"http://{address}:8500"


def test_the_banner_offers_the_other_addresses(plug_in, app, capsys):
    plug_in({"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "en0": "10.0.0.23"})
    print_banner(app, app.config["SETTINGS"])
    banner = capsys.readouterr().out
    assert "On a phone, open http://10.0.0.23:8500\n" in banner
    assert click.unstyle(qr_code("http://10.0.0.23:8500")) in banner
    assert "try http://192.168.64.1:8500\n" in banner
    assert "127.0.0.1:8500" not in banner


def test_without_a_network_the_banner_says_so(plug_in, app, capsys):
    plug_in({"lo0": "127.0.0.1", "en0": "169.254.3.4"})
    print_banner(app, app.config["SETTINGS"])
    assert "for this computer only: http://localhost:8500" in capsys.readouterr().out


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours():
    address, white_on_black = "http://10.0.0.23:8500", "\x1b[38;5;231m\x1b[48;5;16m"
    dark = []
    for line in qr_code(address).splitlines():
        assert line.startswith(white_on_black)
        dark.append([block in " ▄" for block in click.unstyle(line)])
        dark.append([block in " ▀" for block in click.unstyle(line)])
    squares = [list(row) for row in segno.make(address, micro=False).matrix_iter(border=2)]
    assert dark[: len(squares)] == squares


def test_the_banner_says_once_that_the_address_has_changed(plug_in, make_app, capsys):
    app, banners = make_app(), []
    for address in ("10.0.0.23", "10.0.0.23", "10.0.0.57", "10.0.0.57"):
        plug_in({"en0": address})
        print_banner(app, app.config["SETTINGS"])
        banners.append(capsys.readouterr().out)
    assert ["has changed" in banner for banner in banners] == [False, False, True, False]
    assert "last time it was http://10.0.0.23:8500\n" in banners[2]
