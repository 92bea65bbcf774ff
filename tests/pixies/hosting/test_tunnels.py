"""Real programs of this account, which connect to a real server."""

import os
import shutil
import socket
import subprocess
import sys

import psutil
import pytest

from benchmarks.rig.server import Server
from pixies.hosting import local_programs

#: As `ssh -R` does, it dials out to a far end, and passes on the one request that comes from there.
TUNNEL = """
import socket, sys
kind, far_port, port = sys.argv[1:]
far = socket.socket(type=getattr(socket, kind))
far.connect(("127.0.0.1", int(far_port)))
far.send(b"!")
near = socket.create_connection(("127.0.0.1", int(port)))
near.sendall(far.recv(999))
far.send(near.recv(999))
"""
REQUEST = b"GET /files/everything.zip HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
#: It takes the request from a pipe, as `ssh -J` does.
PIPED = """
import socket, sys
near = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
near.sendall(sys.stdin.buffer.read())
sys.stdout.buffer.write(near.recv(999))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("private") / "home")
    yield server
    server.kill()


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_a_tunnel_that_only_dials_out_is_refused(server, kind):
    with socket.socket(type=getattr(socket, kind)) as far:
        far.settimeout(60)
        far.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            far.listen()
        command = [sys.executable, "-c", TUNNEL, kind, str(far.getsockname()[1]), str(server.port)]
        with subprocess.Popen(command), far.accept()[0] if kind == "SOCK_STREAM" else far as stranger:
            _, tunnel = stranger.recvfrom(1)
            stranger.sendto(REQUEST, tunnel) if tunnel else stranger.send(REQUEST)
            answer = stranger.recv(999)
    assert (answer.split()[1], b"set-cookie" in answer) == (b"403", False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a program that is named after its link")
@pytest.mark.parametrize(("name", "status"), [("script", b"200"), ("ssh", b"403"), ("socat", b"403")])
def test_a_program_with_no_other_connection_gets_in_unless_it_is_a_known_tunnel(server, tmp_path, name, status):
    (tmp_path / name).symlink_to(os.path.realpath(sys.executable))
    answer = subprocess.check_output([tmp_path / name, "-c", PIPED, str(server.port)], input=REQUEST)
    assert answer.split()[1] == status


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl_gets_in(server):
    assert subprocess.check_output(["curl", "--silent", "--noproxy", "*", f"{server.url}health"]) == b"ok"


@pytest.mark.parametrize("is_a_mac", [False, True])
def test_the_program_behind_a_connection_is_found_both_ways(server, monkeypatch, is_a_mac):
    monkeypatch.setattr(psutil, "MACOS", is_a_mac or psutil.MACOS)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        assert local_programs._program_behind(connection.getsockname(), connection.getpeername()).pid == os.getpid()
