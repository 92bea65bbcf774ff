"""A tab has one process."""

import os


def pid_exists(process: int) -> bool:
    return process == os.getpid()
