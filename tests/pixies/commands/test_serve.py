import socket
from types import SimpleNamespace

import segno

from pixies.commands import serve


def test_lan_prints_a_qr_code_of_the_home_networks_link(monkeypatch, capsys):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("::1", 0, 0), "192.168.1.5")]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    segno.make("http://192.168.1.5:8501/?key=abc").terminal(compact=True)
    code = capsys.readouterr().out
    serve._announce(8501, "abc")
    printed = capsys.readouterr().out
    assert printed.endswith(code)
    assert "http://172.17.0.1:8501/?key=abc" in printed


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", "--port", taken.getsockname()[1])
    assert run.status == 1
    assert "choose another with --port" in run.err
