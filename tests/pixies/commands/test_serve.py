import io
import re
import socket
import sys
from types import SimpleNamespace

import pytest
import segno

from pixies.commands.qr_code import print_qr_code
from pixies.hosting import lan


@pytest.mark.parametrize("routed", ["10.0.0.23", "10.8.0.2", None], ids=["online", "through a VPN", "no router"])
def test_the_wifi_comes_before_virtual_adapters(monkeypatch, routed):
    named = {
        "lo": "127.0.0.1",
        "Ethernet 2": "192.168.56.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "en0": "10.0.0.23",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(lan, "_routed_address", lambda: routed)
    assert (lan.lan_addresses()[0], len(lan.lan_addresses())) == ("10.0.0.23", 4)


def test_the_qr_code_is_black_on_white_in_any_encoding(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    print_qr_code("http://10.0.0.23:8501/?key=abc")
    rows = [
        [int(color == "16") for color, run in re.findall(r"\x1b\[48;5;(16|231)m( +)", line) for _ in run[::2]]
        for line in terminal.buffer.getvalue().decode("ascii").splitlines()
    ]
    assert rows == [list(row) for row in segno.make("http://10.0.0.23:8501/?key=abc", error="l").matrix_iter(border=2)]


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert run.status == 1
    assert "choose another with --port" in run.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public", "http://pixies.example"], "must start with https://"),
        (["--public", "https://pixies.example", "--lan"], "not allowed with"),
        (["--host", "127.0.0.1"], "--host is for --public"),
    ],
)
def test_flags_that_do_not_fit(cli, flags, cause):
    run = cli("serve", *flags)
    assert (run.status, cause in run.err) == (2, True)
