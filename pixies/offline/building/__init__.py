"""Writes the static files. This runs on a computer, and is no part of what a phone loads."""
