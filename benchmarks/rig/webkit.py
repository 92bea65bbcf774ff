"""WebKitGTK, Safari's engine, driven by WebDriver. Its window cannot be narrower than 447 pixels."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.file_detector import UselessFileDetector

from benchmarks.rig.server import LOOPBACK, free_port, wait_for

HAS_WEBKIT = all(map(shutil.which, ("WebKitWebDriver", "xvfb-run")))


@contextmanager
def webkit_driver(home: Path) -> Iterator[webdriver.Remote]:
    port = free_port()
    # Its sandbox needs namespaces that a container may not give, and the page is our own.
    env = {**os.environ, "HOME": str(home), "LANG": "C.UTF-8", "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    process = subprocess.Popen(command, env=env, start_new_session=True)
    try:
        wait_for(port, process)
        driver = webdriver.Remote(
            f"http://{LOOPBACK}:{port}", options=webdriver.WebKitGTKOptions(), file_detector=UselessFileDetector()
        )
        driver.set_window_size(450, 800)
        yield driver
        driver.quit()
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
