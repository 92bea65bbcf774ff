"""The scorer as a process of its own."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

LOOPBACK = "127.0.0.1"
ROOT = Path(__file__).parent.parent.parent


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as free:
        return int(free.getsockname()[1])


def wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} ended with {process.returncode}.")


class Server:
    """`command` replaces `pixies serve`, and may hold "{port}". The log lies beside `home`."""

    def __init__(
        self,
        home: Path,
        *flags: str,
        port: int | None = None,
        command: Sequence[str] = (sys.executable, "-m", "pixies", "serve", "--port", "{port}"),
        cwd: Path = ROOT,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.home, self.port = home, port or free_port()
        self.log = home.with_name(f"server-{self.port}.log")
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [word.format(port=self.port) for word in (*command, *flags)],
                cwd=cwd,
                env={**os.environ, "PIXIES_HOME": str(home), "PYTHONUNBUFFERED": "1", **(env or {})},
                stdout=log,
                stderr=log,
            )
        wait_for(self.port, self.process)
        with socket.create_connection((LOOPBACK, self.port), timeout=60) as probe:  # answered once it has started
            probe.sendall(b"GET /offline.html HTTP/1.0\r\n\r\n")
            probe.recv(1)
        key = re.search(r"\?key=\w+", self.log.read_text())
        self.url = f"http://{LOOPBACK}:{self.port}/{key[0] if key else ''}"
        #: The query that lets a browser in through a relay.
        self.as_owner = "".join(re.findall(r"\?owner=\w+", self.log.read_text()))

    def _processes(self) -> list[psutil.Process]:
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def megabytes(self) -> float:
        return float(sum(process.memory_info().rss for process in self._processes())) / 1e6

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
