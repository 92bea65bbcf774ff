import subprocess
import sys

import pytest

from tests.helpers import ROOT

FORKING = """
import os, signal, threading, time, pixies

def keep_reading():
    while True:
        pixies.recognize("pixies/sample.jpg")

threading.Thread(target=keep_reading, daemon=True).start()
for pause in (0.02, 0.03, 0.09):  # the first falls among the imports
    time.sleep(pause)
    if not os.fork():
        signal.alarm(60)
        os._exit(len(pixies.recognize("pixies/sample.jpg").board.validated))
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a fork that native libraries survive")
def test_a_process_that_was_forked_during_a_reading_can_read():
    assert subprocess.check_output([sys.executable, "-c", FORKING], cwd=ROOT, timeout=100).split() == [b"3"] * 3
