"""Debian's nginx and Caddy on loopback, with TLS."""

import getpass
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

from benchmarks.rig.server import wait_for
from tests.helpers import ROOT

_CADDY_ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {folder}"""
_NGINX = """
daemon off; master_process off; user {user}; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {lines}
    }}
}}"""
#: The lines that the manual gives.
IN_THE_MANUAL = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)[1]


def _found(program):
    return shutil.which(program) or shutil.which(program, path="/usr/sbin") or pytest.skip(f"needs {program}")


@contextmanager
def _running(command, folder, port, env=None):
    with (folder / "proxy.log").open("wb") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        wait_for(port, process)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def caddy(folder, port, upstream):
    """With the project's Caddyfile."""
    options = _CADDY_ON_LOOPBACK.format(folder=folder / "caddy")
    (folder / "Caddyfile").write_text(options + (ROOT / "Caddyfile").read_text().removeprefix("{"))
    env = {"PIXIES_DOMAIN": f"localhost:{port}", "PIXIES_UPSTREAM": f"127.0.0.1:{upstream}", "HOME": folder}
    with _running([_found("caddy"), "run"], folder, port, env) as process:
        while process.poll() is None and "certificate obtained" not in (folder / "proxy.log").read_text():
            time.sleep(0.05)
        yield


@contextmanager
def nginx(folder, port, upstream, lines=IN_THE_MANUAL):
    """It runs as the server's own account, which is the harder case for the gate."""
    made = ("-x509", "-nodes", "-subj", "/CN=localhost", "-keyout", "key.pem", "-out", "certificate.pem")
    subprocess.run(
        [_found("openssl"), "req", "-newkey", "rsa:2048", *made], cwd=folder, check=True, capture_output=True
    )
    lines = lines.replace("8501", str(upstream))
    (folder / "nginx.conf").write_text(_NGINX.format(user=getpass.getuser(), port=port, lines=lines))
    with _running([_found("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder, port):
        yield
